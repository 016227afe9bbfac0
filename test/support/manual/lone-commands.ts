/** A command that the help or a page shows without its output, and what must come of it. */
interface Step {
  /** Sets the scene. The id that starts its output, or the first in its JSON, stands for `7k2m` from then on. */
  before?: string;
  line: string;
  /** Where `line` and `after` run, if not in the shop. */
  folder?: string;
  prints?: RegExp;
  exit?: number;
  /** A command that must then succeed. A shell heeds a `!` only on the last of several commands. */
  after?: string;
}

export const LONE_FILES = {
  'qgate.yaml': `
gates: { test: "! grep -q bug *.js" }
score: { checkers: [{ use: lint, maxErrors: 0 }] }
`,
  'answer.md': 'Use a token bucket. Refunds take 14 days.\n',
  'policy.md': 'Refunds take 14 days.\n',
  'answers.jsonl': '{"id": "a", "prompt": "Name a colour", "answer": "Blue."}\n',
  'result.json': '{ "errorCount": 0, "totalCount": 4 }',
  'junit.xml':
    '<testsuite><testcase name="a"><failure message="no"/></testcase><testcase name="b"/></testsuite>',
  'tasks.md': '- Add count()\n- Add cheapest()\n- Fix the parser\n',
  'my-agent.sh': '#!/bin/sh\necho fixed > by-script.js\n',
};

const RED_RUN = "qgate run --json -- sh -c 'echo bug > red.js' || true";
const PARKED_RUN = 'qgate run --json -- skip-test || true';
const subjectIs = (subject: string) => `test "$(git log -1 --format=%s)" = "${subject}"`;
const HOOKS = 'grep -q qgate .claude/settings.json';

/** The steps of each story run in order, in a shop of their own that holds `LONE_FILES`. */
export const STORIES: Record<string, Step[]> = {
  'setting up': [
    { before: 'rm qgate.yaml', line: 'qgate init', after: 'grep -q "npm\\|node" qgate.yaml' },
    { line: 'qgate init --host claude', after: HOOKS },
    {
      before: `echo 'gates: { test: "false" }' > qgate.yaml`,
      line: 'qgate doctor',
      prints: /has changed.*qgate trust/s,
      exit: 1,
    },
    { line: 'qgate trust', after: 'qgate doctor | grep -q "valid and trusted"' },
    { line: 'qgate pause', prints: /paused/i },
    { line: 'qgate pause 20m', after: 'qgate doctor | grep -qi paused' },
    { line: 'qgate resume', after: '! qgate doctor | grep -qi paused' },
    { line: 'qgate uninstall', after: `! ${HOOKS}` },
    {
      before: `qgate init --host claude --global; cd; ${HOOKS}`,
      line: 'qgate uninstall --host claude --global',
      after: `cd; ! ${HOOKS}`,
    },
  ],
  checking: [
    { line: 'qgate check --only test', prints: /✓ test/ },
    {
      before: 'git switch -qc topic; skip-test; git commit -qam skip',
      line: 'qgate check --since main',
      prints: /an empty cart costs nothing.*skipped/,
      exit: 3,
    },
    {
      before: `echo 'gates: { test: cp junit.xml "$QGATE_REPORT"; false }' > qgate.yaml; ! qgate check`,
      line: 'qgate baseline',
      after: 'qgate check',
    },
  ],
  runs: [
    {
      before: 'chmod +x my-agent.sh; git commit -qam executable',
      line: 'qgate run -m "Fix the parser" -- ./my-agent.sh',
      after: `${subjectIs('Fix the parser')}; git cat-file -e HEAD:by-script.js`,
    },
    { line: 'qgate run --agent claude "Fix the parser"', after: 'git cat-file -e HEAD:parser.js' },
    { before: RED_RUN, line: 'qgate attempts', prints: /7k2m/ },
    { line: 'qgate attempts list', prints: /7k2m/ },
    { line: 'qgate attempts show', prints: /^\+bug$/m },
    { line: 'qgate attempts show 7k2m', prints: /^\+bug$/m },
    { line: 'qgate attempts show 7k2m --stat', prints: /red\.js +\| 1/ },
    { line: 'qgate attempts restore 7k2m', after: 'grep -q bug red.js; git clean -qf; git reset -q --hard' },
    { line: 'qgate attempts prune --older-than 7d', after: 'git rev-parse refs/qgate/attempts/7k2m --' },
    {
      before: 'git clone -q . ../clone',
      folder: 'clone',
      line: "git fetch origin 'refs/qgate/attempts/*:refs/qgate/attempts/*'",
      after: 'qgate attempts show | grep -q "^+bug"',
    },
    { line: 'qgate attempts prune 7k2m', after: '! git rev-parse refs/qgate/attempts/7k2m --' },
    {
      before: "qgate run -- sh -c 'echo half > half.js; kill -9 $PPID' || true",
      line: 'qgate recover',
      after: 'test ! -e half.js; qgate attempts show | grep -q "^+half"',
    },
  ],
  requests: [
    { before: PARKED_RUN, line: 'qgate approvals', prints: /7k2m/ },
    { line: 'qgate approvals 7k2m', prints: /an empty cart costs nothing/ },
    {
      line: 'qgate reject 7k2m --note "Keep that test"',
      after: 'qgate approvals 7k2m | grep -q "Keep that test"; ! grep -q skip cart.test.js',
    },
    {
      before: PARKED_RUN,
      line: 'qgate approve 7k2m --note "That test is obsolete"',
      after: 'git show HEAD:cart.test.js | grep -q skip',
    },
    { before: RED_RUN, line: 'qgate log --outcome block --since 7d', prints: /^(?!.*\bpass\b).* block /s },
  ],
  'a night': [
    { line: 'qgate run --tasks tasks.md --jobs 3 --agent claude', prints: /3 tasks: 3 pass/ },
    { line: 'qgate merge', prints: /qgate\/add-count/, after: subjectIs('start') },
    {
      before: "qgate merge | awk '/qgate.add-count/ { print $3 }'",
      line: 'qgate merge 7k2m qgate/fix-the-parser',
      after: 'ls count.js parser.js; test ! -e cheapest.js',
    },
    { line: 'qgate merge --all', after: 'git cat-file -e HEAD:cheapest.js' },
  ],
  'answers and history': [
    {
      line: 'qgate review --prompt "Design a rate limiter" --answer-file answer.md',
      prints: /token bucket.*pass:/s,
    },
    {
      line: 'qgate review --prompt "Can I get a refund?" --answer-file answer.md --sources policy.md',
      prints: /14 days.*pass:/s,
    },
    {
      line: 'qgate review --session chat-1 --prompt "Design a rate limiter for our API" --answer-file answer.md',
      after: 'qgate log --session chat-1 | grep -q pass',
    },
    { line: 'qgate review --batch answers.jsonl --json', prints: /"outcome":"pass"/ },
    { line: 'qgate score result.json', prints: /^pass:/m },
    { line: 'qgate score junit.xml', prints: /^block:/m, exit: 1 },
    { before: 'qgate check --json', line: 'qgate log', prints: /7k2m.* pass /s },
    { line: 'qgate log 7k2m', prints: /✓ test/ },
    { line: 'qgate stats --since 30d', prints: /^7 decisions in .*shop$/m },
    { line: 'qgate stats --all', prints: /^7 decisions in (?!.*shop)/m },
    { line: 'qgate label 7k2m good', prints: /7k2m.* good/ },
    { line: 'qgate label 7k2m bad', prints: /7k2m.* bad/ },
    { line: 'qgate tune', prints: /^1 labelled decision/ },
    { line: 'qgate tune --since 90d', prints: /^1 labelled decision/ },
    {
      before:
        'mv "$QGATE_HOME"/audit_wal.jsonl ~/log; rm -r "$QGATE_HOME"; mkdir -p ~/.qgate; cp ~/log ~/.qgate/audit_wal.jsonl',
      line: 'qgate log --import ~/.qgate/audit_wal*',
      prints: /7 new decisions/,
    },
    {
      line: 'ssh builder cat .qgate/audit_wal.jsonl | qgate log --import -',
      prints: /0 new decisions, 7 already known/,
    },
    { line: 'qgate serve --port 8080', prints: /http:\/\/127\.0\.0\.1:\d+\/#token=/ },
  ],
};
