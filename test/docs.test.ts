import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../src/cli/examples.ts';
import { parseConfig } from '../src/config/parse-config.ts';
import { PACKAGE } from './support/consumer.ts';
import { followPage } from './support/manual/follow-page.ts';
import { STORIES } from './support/manual/lone-commands.ts';
import { blocksOf, codeOf, commandsIn, examples, PAGES, read, spansOf } from './support/manual/pages.ts';
import { createParser } from './support/parser.ts';

// test/day/guides.test.ts follows every other page that has a `console` block.
test('the first hour works as written', () => followPage('docs/first-hour.md', {}));

test('the README shows what qgate prints for a cheat', () => followPage('README.md'));

test('the Chinese README has the same commands and output', () => {
  const shown = (page) =>
    blocksOf(page).map(({ language, code }) => (language === 'sh' ? commandsIn(code) : code));
  expect(shown('README.zh-CN.md')).toEqual(shown('README.md'));
});

/** The blocks that tests take from the pages to run. */
const RUN_BLOCKS = new Set(
  readdirSync(`${PACKAGE}/test`, { recursive: true })
    .filter((file) => file.endsWith('.test.ts'))
    .flatMap((file) => [
      ...read(`test/${file}`).matchAll(/\bexamples\(\s*'(.+?)',\s*'(\w+)'(?:,\s*'(.+?)')?/g),
    ])
    .flatMap(([, page, language, text]) => examples(page, language, text)),
);

const RUN_COMMANDS = new Set([
  ...Object.values(STORIES).flatMap((steps) => steps.map(({ line }) => line)),
  ...commandsIn(read('.ci/run')).flatMap(
    (line) => line.match(/npm ci|npm test|npm run [\w:]+(?: -- [\w -]+)?|\S+\/install\.sh/g) ?? [],
  ),
  // test/demo.test.ts runs this one.
  'npm run demo',
]);

/** What is in these is output or data. A `console` block is followed, and a `yaml` one is parsed. */
const NO_PROGRAM = ['', 'text', 'markdown', 'json', 'console', 'yaml'];

test('every example in the help is run', () => {
  const lines = Object.values(EXAMPLES).flatMap(Object.keys);
  expect(lines.filter((line) => !RUN_COMMANDS.has(line))).toEqual([]);
});

const { scripts, files } = JSON.parse(read('package.json'));
// npm adds the READMEs and the licence by itself.
const isShipped = (path: string) =>
  /^(?:README|LICENSE)/.test(path) || files.some((each) => `${path}/`.startsWith(`${each}/`));
const { properties: SETTINGS } = JSON.parse(read('schema.json'));
const GATE_SETTINGS = SETTINGS.gates.additionalProperties.anyOf.at(-1).properties;
const { program, commands } = await createParser();

/** The first word of a command line that qgate would not know. Prose leaves out arguments, so none is demanded. */
function findUnknownWord(words: string[], command: Command = program, argumentsSeen = 0): string | undefined {
  const [word, ...rest] = words;
  if (word === undefined || ['--', '--help', 'COMMAND', '…', '|'].includes(word)) return undefined;
  const below = command.commands.find((each) => each.name() === word);
  if (below) return findUnknownWord(rest, below);
  if (/^-./.test(word)) {
    const option = command.options.find(({ long, short }) => [long, short].includes(word));
    return option ? findUnknownWord(rest.slice(Number(option.required)), command, argumentsSeen) : word;
  }
  const { registeredArguments: places } = command;
  const isExpected = argumentsSeen < places.length || places.at(-1)?.variadic;
  return isExpected ? findUnknownWord(rest, command, argumentsSeen + 1) : word;
}

/** The flags that pages name alone, and that belong to other programs. */
const OTHER_FLAGS = `
  --bail --changed --coverage.reportOnFailure --deselect --filter --frozen-lockfile --immutable --locked
  --no-cov-on-fail --no-fail-fast --passWithNoTests --quiet --token --workspace --yes-always`;
const EVAL_FLAGS = /USAGE = `(.*?)`/s.exec(read('eval/main.mjs'))[1].match(/--\w+/g);
const FLAGS = new Set([
  ...[program, ...commands].flatMap(({ options }) => options.map(({ long }) => long)),
  ...EVAL_FLAGS,
  ...OTHER_FLAGS.match(/\S+/g),
  '--help',
]);

describe.each(PAGES)('%s', (page) => {
  const spans = spansOf(page);

  test('has no command or program that no test runs', () => {
    const unrun = blocksOf(page)
      .filter(({ language, code }) => !NO_PROGRAM.includes(language) && !RUN_BLOCKS.has(code))
      .flatMap(({ language, code }) => (language === 'sh' ? commandsIn(code.replaceAll(' && ', '\n')) : code))
      .filter((command) => !RUN_COMMANDS.has(command));
    // The Chinese README is compared with the English one, and a block of integrity.md shows a cheat.
    const exempt = { 'README.zh-CN.md': unrun, 'docs/reference/integrity.md': codeOf(page, 'js') }[page];
    expect(unrun, 'Show it in a `console` block, add it to STORIES, or run it through `examples`').toEqual(
      exempt ?? [],
    );
    // The page of commands is made from the help.
    const asText = page.endsWith('/commands.md') ? [] : [...codeOf(page, ''), ...codeOf(page, 'text')];
    expect(asText.filter((code) => /^(?:\$ |qgate |npm )/m.test(code))).toEqual([]);
  });

  test('names real commands and flags', () => {
    const isCommandWithFlag = (span) =>
      commands.some((each) => span.startsWith(`${each.name()} `)) && / --/.test(span);
    const lines = spans.flatMap((span) =>
      isCommandWithFlag(span) ? span : (/^qgate (.*)/.exec(span)?.[1] ?? []),
    );
    // The launcher takes this flag, and starts no qgate for it.
    const wordsOf = (line) => line.replace(' --note-tool', '').match(/"[^"]*"|\S+/g);
    expect(lines.filter((line) => findUnknownWord(wordsOf(line)))).toEqual([]);
    const flags = spans.filter((span) => /^--\w/.test(span)).flatMap((span) => span.match(/--[\w.-]+/g));
    expect(
      flags.filter((flag) => !FLAGS.has(flag)),
      "Add another program's flag to OTHER_FLAGS",
    ).toEqual([]);
  });

  test("names the package's real scripts", () => {
    // Elsewhere a script may be one of the reader's own.
    const name = /^docs\/(?!maintainers)/.test(page) ? /test:[\w:]+|demo|bench|eval/ : /[\w:]+/;
    const named = read(page).match(new RegExp(`(?<=npm run )(?:${name.source})`, 'g')) ?? [];
    expect(named.filter((each) => !(each in scripts))).toEqual([]);
    const flags = read(page).match(/(?<=npm run (?:eval|test:corpus) -- [^`#\n]*)--[\w-]+/g) ?? [];
    expect(flags.filter((flag) => !EVAL_FLAGS.includes(flag))).toEqual([]);
  });

  test('shows valid settings', () => {
    const inline = spans.flatMap((span) => {
      // Single quotes mark an option of the library.
      const [, key] = /^(\w+): [^…']+$/.exec(span) ?? [];
      if (key in SETTINGS) return span;
      return key in GATE_SETTINGS && key !== 'cmd'
        ? `gates: { a: { cmd: a, ${span} } }`.replace('onFail: autofix', '$&, autofixCmd: b')
        : [];
    });
    for (const text of [...codeOf(page, 'yaml').filter((code) => !RUN_BLOCKS.has(code)), ...inline])
      expect(() => parseConfig([{ path: page, text }]), text).not.toThrow();
  });

  test('links to what exists, in the package too', () => {
    const links = Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g));
    const isBroken = ([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(join(PACKAGE, target)) || (isShipped(page) && !isShipped(target))) return true;
      const slugs =
        anchor &&
        read(target)
          .match(/(?<=^#+ ).*/gm)
          .map((title) =>
            title
              .toLowerCase()
              .replace(/[^\w -]/g, '')
              .replaceAll(' ', '-'),
          );
      return anchor && !slugs.includes(anchor);
    };
    expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
  });
});
