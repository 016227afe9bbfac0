import { alternatives, code, GENERATED, page, sentence, table } from './markdown.mjs';

/** The sections of the page: their commands, each with the page that explains it. */
const GROUPS = {
  'Setting up': {
    init: 'init.md',
    doctor: 'hooks.md#qgate-doctor',
    trust: 'hooks.md#trust',
    pause: 'hooks.md#pausing',
    resume: 'hooks.md#pausing',
    uninstall: 'hosts.md',
    hook: 'hosts.md#qgate-hook-host',
  },
  'Checking a tree': { check: 'check.md', baseline: 'known-failures.md' },
  'Running agents': {
    run: 'run.md',
    merge: 'merge.md',
    attempts: 'run.md#attempts',
    recover: 'run.md#after-a-crash',
  },
  'Answering requests': { approvals: 'requests.md', approve: 'requests.md', reject: 'requests.md' },
  'Judging answers and results': { review: 'review.md', score: 'scoring.md' },
  'Looking back': {
    log: 'insight.md',
    stats: 'insight.md',
    label: 'insight.md',
    tune: 'insight.md',
    serve: 'dashboard.md',
  },
};

const INTRODUCTION = `Every command, with its options. \`qgate COMMAND --help\` prints the same. See also the [exit codes](decisions.md#outcomes-and-exit-codes), the [settings](settings.md) and the [environment variables](configuration.md#environment-variables).

- Every command but \`hook\` takes \`--json\`, and then prints only JSON on stdout. Progress goes to stderr.
- A file named \`-\` is stdin.
- The start of an id will do. The examples use \`7k2m\`.
- A \`<time>\` needs a unit: \`500ms\`, \`90s\`, \`10m\`, \`1h30m\` or \`30d\`.
- A \`<when>\` is a date, an ISO time, or a \`<time>\` ago.`;

/** The introduction covers these once. */
const COMMON = ['--json', '-h, --help', 'help [command]'];

/** Writes docs/reference/commands.md. `helpOf(words)` resolves to what `qgate WORDS --help` prints. */
export async function commandsPage(helpOf) {
  const placed = Object.values(GROUPS).flatMap(Object.keys);
  const unplaced = subcommandsIn(await helpOf([])).filter((name) => !placed.includes(name));
  if (unplaced.length > 0) throw new Error(`Add ${unplaced.join(', ')} to GROUPS in ${import.meta.url}.`);

  const sections = [];
  for (const [title, commands] of Object.entries(GROUPS)) {
    const described = Object.entries(commands).map(([name, topic]) => describe([name], topic, helpOf));
    sections.push(`## ${title}`, await Promise.all(described));
  }
  const contents = Object.entries(GROUPS).map(([title, commands]) => [
    title,
    Object.keys(commands)
      .map((name) => `[${code(name)}](#qgate-${name})`)
      .join(', '),
  ]);
  return page('# Commands', GENERATED, INTRODUCTION, table(['Task', 'Commands'], contents), sections);
}

async function describe(words, topic, helpOf) {
  const help = await helpOf(words);
  const [usage, description] = help.split('\n\n');
  const rows = [...entriesUnder('Arguments', help), ...entriesUnder('Options', help)].map(rowOf);
  const examples = /^Examples?:\n(.*)/ms.exec(help)[1];
  return [
    `${'#'.repeat(words.length + 2)} ${code(['qgate', ...words].join(' '))}`,
    `${sentence(unwrap(description))}${topic ? ` More: [${topic.split('.')[0].replace('-', ' ')}](${topic}).` : ''}`,
    block(usage.replace('Usage:', '')),
    table(['Argument or option', 'Meaning', 'Default'], rows),
    /\n./.test(examples) ? 'Examples:' : 'Example:',
    block(examples),
    await Promise.all(subcommandsIn(help).map((name) => describe([...words, name], undefined, helpOf))),
  ];
}

/** The `[term, description]` pairs of one list in a command's help. */
function entriesUnder(heading, help) {
  const list = help.split('\n\n').find((part) => part.startsWith(`${heading}:\n`)) ?? '';
  return list
    .split(/\n {2}(?=\S)/)
    .slice(1)
    .map((entry) => /^(.+?) {2,}(.*)/s.exec(entry).slice(1).map(unwrap))
    .filter(([term]) => !COMMON.includes(term));
}

function subcommandsIn(help) {
  return entriesUnder('Commands', help).map(([term]) => term.split(' ')[0]);
}

function rowOf([term, description]) {
  const [, meaning, choices, fallback = ''] = /^(.*?)(?: \(choices: (.*?)\))?(?: \(default: (.*)\))?$/.exec(
    description,
  );
  if (/^\w+(, \w+)+$/.test(meaning)) return [code(term), `One of ${alternatives(meaning.split(', '))}.`];
  const oneOf = choices ? ` One of ${alternatives(JSON.parse(`[${choices}]`))}.` : '';
  const value = fallback.replaceAll('"', '');
  return [code(term), sentence(meaning) + oneOf, /^\S+$/.test(value) ? code(value) : value];
}

const unwrap = (text) => text.replace(/\s+/g, ' ').trim();

const block = (text) => `\`\`\`text\n${text.replace(/^ +/gm, '').trim()}\n\`\`\``;
