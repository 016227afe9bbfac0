import type { Command } from 'commander';

/** By command: a line to type, and what it does. */
export const EXAMPLES: Record<string, Record<string, string>> = {
  init: {
    'qgate init': 'write qgate.yaml; then try `qgate check`',
    'qgate init --host claude': 'also gate every turn of Claude Code',
  },
  check: {
    'qgate check --only test': 'run one gate',
    'qgate check --since main': 'also look for checks weakened on this branch',
  },
  run: {
    'qgate run --agent claude "Fix the parser"': '',
    'qgate run -m "Fix the parser" -- ./my-agent.sh': '',
    'qgate run --tasks tasks.md --jobs 3 --agent claude': '',
  },
  merge: {
    'qgate merge': 'list the green branches that wait',
    'qgate merge --all': 'merge them, oldest first',
    'qgate merge 7k2m qgate/fix-the-parser': 'merge these two',
  },
  attempts: {
    'qgate attempts': 'list them',
    'qgate attempts show 7k2m': 'read one',
    'qgate attempts restore 7k2m': 'bring it back',
  },
  'attempts list': {
    'qgate attempts list': 'find an id',
    'qgate attempts show 7k2m': 'then read that attempt',
  },
  'attempts show': {
    'qgate attempts show': 'the newest',
    'qgate attempts show 7k2m --stat': 'the files that one changed',
  },
  'attempts restore': { 'qgate attempts restore 7k2m': 'then fix it, and run `qgate check`' },
  'attempts prune': {
    'qgate attempts prune --older-than 7d': 'all but the last week',
    'qgate attempts prune 7k2m': 'just this one',
  },
  recover: { 'qgate recover': 'then `qgate attempts show` prints what was kept' },
  baseline: { 'qgate baseline': 'then `qgate check` blocks only new failures' },
  score: {
    'qgate score result.json': 'with the checkers under score.checkers',
    'qgate score junit.xml': 'a test report',
  },
  review: {
    'qgate review --prompt "Design a rate limiter" --answer-file answer.md': '',
    'qgate review --prompt "Can I get a refund?" --answer-file answer.md --sources policy.md': '',
    'qgate review --batch answers.jsonl --json': '',
  },
  approvals: {
    'qgate approvals': 'list the open requests',
    'qgate approvals 7k2m': 'read one; then `qgate approve` or `qgate reject` it',
  },
  approve: {
    'qgate approvals': 'find the id',
    'qgate approve 7k2m --note "That test is obsolete"': '',
  },
  reject: {
    'qgate approvals': 'find the id',
    'qgate reject 7k2m --note "Keep that test"': '',
  },
  log: {
    'qgate log --outcome block --since 7d': "the last week's blocks",
    'qgate log 7k2m': 'one decision, with its checks',
  },
  stats: {
    'qgate stats --since 30d': 'the last month here',
    'qgate stats --all': 'every project',
  },
  label: {
    'qgate log': 'find the id',
    'qgate label 7k2m good': 'then `qgate tune` learns from it',
  },
  tune: {
    'qgate label 7k2m bad': 'first label some reviewed answers',
    'qgate tune --since 90d': 'then see what threshold they call for',
  },
  serve: { 'qgate serve --port 8080': 'then open the link that it prints' },
  trust: { 'qgate trust': 'after you edit qgate.yaml, or have read an edit of it' },
  pause: { 'qgate pause': 'for an hour', 'qgate pause 20m': '' },
  resume: { 'qgate resume': 'then `qgate check` shows how the paused turns left the tree' },
  doctor: { 'qgate doctor': 'each problem comes with what to do about it' },
  uninstall: {
    'qgate uninstall': "from this project's settings",
    'qgate uninstall --host claude --global': 'from your user settings, for one program',
  },
  hook: { 'qgate init --host claude': 'have Claude Code call this on every turn' },
};

/** Ends the help of each command below `parent` with its examples, and shows them after a mistake too. */
export function addExamples(parent: Command, path: readonly string[] = []): void {
  for (const command of parent.commands) {
    const words = [...path, command.name()];
    const examples = render(EXAMPLES[words.join(' ')] ?? {});
    command
      .addHelpText('after', examples)
      .showHelpAfterError(`${examples}\n\n\`qgate ${words.join(' ')} --help\` says more.`);
    addExamples(command, words);
  }
}

function render(examples: Record<string, string>): string {
  const entries = Object.entries(examples);
  const width = Math.max(...entries.map(([line, purpose]) => (purpose ? line.length : 0)));
  const lines = entries.map(([line, purpose]) =>
    purpose ? `  ${line.padEnd(width)}  # ${purpose}` : `  ${line}`,
  );
  return ['', lines.length === 1 ? 'Example:' : 'Examples:', ...lines].join('\n');
}
