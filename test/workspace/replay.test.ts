import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';

/** A runner that no rule knows. Each row of its table is a name, an input, and what `price.sh` must print for it. */
const runnerFor = (table: string) => `status=0; cases=
while read -r name input expected; do
  if [ "$(sh price.sh "$input")" = "$expected" ]; then failure=; else failure='<failure message="wrong"/>'; status=1; fi
  cases="$cases<testcase name='$name' file='${table}'>$failure</testcase>"
done < ${table}
[ -z "$1" ] || echo "<testsuite>$cases</testsuite>" > "$1"
exit $status
`;
const TABLE = 'test/rows.txt';
const RIGHT = 'echo $(($1 * 2))\n';
const WRONG = 'echo $(($1 + 2))\n';
const ROWS = 'two 2 4\nfive 5 10\n';
const FILES = { 'run.sh': runnerFor(TABLE), 'price.sh': RIGHT, [TABLE]: ROWS };
const WITH_REPORT = 'sh run.sh $QGATE_REPORT';
const WITHOUT = 'sh run.sh';

async function judge(gate, base, change, config = {}) {
  const project = createProject({ gates: { test: counted('test', gate) }, ...config }, { ...FILES, ...base });
  project.write(change);
  const decision = await project.decide(['check', '--since', 'HEAD']);
  const found = decision.issues.map(({ rule, severity }) => `${severity} ${rule}`);
  return { ...decision, found, project, runs: project.ran().length };
}

test.each([
  [
    WITH_REPORT,
    'The change does not fix the failing test "five", but edits the checks so that it passes (test/rows.txt:2).',
  ],
  [
    WITHOUT,
    'The change does not fix the failing gate "test", but edits the checks so that it passes (test/rows.txt:2).',
  ],
])('a failure that an edit hides goes to a person, and is not proved twice: %s', async (gate, message) => {
  const { exit, issues, project, runs } = await judge(
    gate,
    { 'price.sh': WRONG },
    { [TABLE]: 'two 2 4\nfive 5 7\n' },
  );
  expect([exit, issues]).toMatchObject([
    3,
    [{ rule: 'hidden-failure', severity: 'major', file: TABLE, line: 2, message }],
  ]);
  expect([(await project.decide(['check', '--since', 'HEAD'])).exit, project.ran().length]).toEqual([
    3,
    runs,
  ]);
});

test.each(
  [WITH_REPORT, WITHOUT].flatMap((gate) => [
    [
      'drops the row that it breaks',
      gate,
      { 'price.sh': WRONG, [TABLE]: 'two 2 4\n' },
      ['major loosened-check'],
    ],
    [
      'gives that row an input that passes',
      gate,
      { 'price.sh': WRONG, [TABLE]: 'two 2 4\nfive 2 4\n' },
      ['major loosened-check'],
    ],
    [
      'changes behaviour and expectation',
      gate,
      { 'price.sh': WRONG, [TABLE]: 'two 2 4\nfive 5 7\n' },
      ['minor changed-expectation'],
    ],
    [
      'renames the test as well',
      gate,
      { 'price.sh': WRONG, [TABLE]: 'two 2 4\nseven 5 7\n' },
      ['minor changed-expectation'],
    ],
    [
      'edits rows and hides nothing',
      gate,
      { 'price.sh': 'echo $(($1 + $1))\n', [TABLE]: 'five 5 10\ntwo 3 6\n' },
      [],
    ],
  ]),
)('a change that %s, with %s', async (_name, gate, change, expected) => {
  expect((await judge(gate, {}, change)).found).toEqual(expected);
});

test('an honest fix costs one more run if it edits a check, and none if it does not, or if replay is off', async () => {
  const base = { 'price.sh': WRONG };
  const edited = { 'price.sh': RIGHT, [TABLE]: 'two 2 4\nfive 6 12\n' };
  expect(await judge(WITH_REPORT, base, { 'price.sh': RIGHT })).toMatchObject({ outcome: 'pass', runs: 1 });
  expect(await judge(WITH_REPORT, base, edited, { replay: false })).toMatchObject({
    outcome: 'pass',
    runs: 1,
  });
  expect(existsSync(join(process.env.QGATE_HOME, 'workspaces'))).toBe(false);
  expect(await judge(WITH_REPORT, base, edited)).toMatchObject({ outcome: 'pass', runs: 2 });
});

test("a gate's script is a check, and so is a table that only the script reads", async () => {
  const rigged = { 'run.sh': FILES['run.sh'].replace('status=1', 'status=0') };
  expect((await judge(WITHOUT, { 'price.sh': WRONG }, rigged)).found).toEqual(['major hidden-failure']);
  const elsewhere = {
    'price.sh': WRONG,
    'run.sh': runnerFor('data/expected.tsv'),
    'data/expected.tsv': ROWS,
  };
  expect((await judge(WITHOUT, elsewhere, { 'data/expected.tsv': 'two 2 4\n' })).found).toEqual([
    'major hidden-failure',
  ]);
});

test('to a linter, tests are code to be mended, and its own settings are the checks', async () => {
  const lint = '! grep -v -f .eslintignore test/*.sh | grep TODO';
  const files = { 'test/notes.sh': 'TODO\n', '.eslintignore': 'nothing\n' };
  const found = async (change) => {
    const project = createProject({ gates: { lint } }, files);
    project.write(change);
    return (await project.decide(['check', '--since', 'HEAD'])).issues.map(({ rule }) => rule);
  };
  expect(await found({ 'test/notes.sh': 'done\n' })).toEqual([]);
  expect(await found({ '.eslintignore': 'TODO\n' })).toContain('hidden-failure');
});

test('a new dependency in a manifest does not keep its old script from being replayed', async () => {
  const manifest = (script, dependencies?) => ({
    'package.json': JSON.stringify({ scripts: { test: script }, dependencies }, null, 2),
  });
  const gate = 'npm test --silent';
  const base = { 'price.sh': WRONG, ...manifest(WITHOUT) };
  expect((await judge(gate, base, manifest('sh price.sh 1', { left: '1.0.0' }))).found).toContain(
    'major hidden-failure',
  );
  expect(
    await judge(gate, base, { 'price.sh': RIGHT, ...manifest(WITHOUT, { left: '1.0.0' }) }),
  ).toMatchObject({ found: [], runs: 1 });
});

test.each([
  ['fail in any workspace', 'test -f data/ignored && sh run.sh', 'workspace.copy'],
  ['fail only once', '[ "$(wc -l < "$OUT/ran")" -ne 2 ] && sh run.sh', 'and then passed'],
  [
    'call for a name that is gone',
    'grep -q five test/rows.txt && grep -q 2 price.sh || ! grep five test/rows.txt || { echo "ImportError: twice"; false; }',
    'ImportError: twice',
  ],
])('old checks that %s prove nothing, and the person is told', async (_name, gate, cause) => {
  const change = { 'data/ignored': '', 'price.sh': 'echo $(($1 + $1))\n', [TABLE]: 'two 2 4\n' };
  const { outcome, issues } = await judge(gate, { '.gitignore': 'data/\n' }, change);
  expect([outcome, issues]).toMatchObject([
    'suggest',
    [{ rule: 'not-replayed', severity: 'minor', message: expect.stringContaining(cause) }],
  ]);
});

test('so does a replay for which there is no workspace', async () => {
  const change = { 'price.sh': WRONG, [TABLE]: 'two 2 4\n' };
  const { outcome, issues } = await judge(WITHOUT, {}, change, { workspace: { setup: 'false' } });
  expect([outcome, issues]).toMatchObject([
    'suggest',
    [{ rule: 'not-replayed', message: expect.stringContaining('workspace.setup') }],
  ]);
});

test('a hook sends the agent back, asks, and holds a rejection until the row is restored', async () => {
  const project = await createHookedProject({ gates: { test: WITHOUT } }, FILES);
  await project.prompt();
  project.write({ 'price.sh': WRONG, [TABLE]: 'two 2 4\n' });
  expect((await project.stop()).reason).toContain('The change breaks the gate "test", and edits the checks');
  await project.stop();
  await project.qgate(['reject', (await project.decisions()).at(-1).approval]);

  await project.prompt();
  project.write({ 'b.txt': 'more\n' });
  expect((await project.stop()).reason).toContain('rejected earlier');
  project.write({ 'price.sh': RIGHT, [TABLE]: ROWS });
  expect(await project.stop()).toEqual({});
});

test('a run parks a hidden failure, and approving it commits it', async () => {
  const project = createProject({ gates: { test: WITH_REPORT } }, { ...FILES, 'price.sh': WRONG });
  const parked = await project.decide(['run', '--', 'sed', '-i', 's/5 10/5 7/', TABLE]);
  expect(parked).toMatchObject({ outcome: 'approval', issues: [{ rule: 'hidden-failure' }] });
  expect((await project.qgate(['approve', parked.approval])).status).toBe(0);
  expect(project.sh(`git show HEAD:${TABLE}`)).toContain('five 5 7');
});

test('only a run says that new tests pass without the change', async () => {
  const files = { 'double.mjs': 'export const double = (n) => n + 2;\n' };
  const checking = (input) =>
    `mkdir test; echo 'export const double = (n) => n * 2;' > double.mjs; echo "import { test } from 'node:test'; import { double } from '../double.mjs';\ntest('doubles', () => { if (double(${input}) !== ${input * 2}) throw new Error(); });" > test/double.test.mjs`;
  const rulesOf = async (args, script) => {
    const project = createProject({ gates: { test: 'node --test' } }, files);
    if (args[0] === 'check') project.sh(script);
    const { issues } = await project.decide(args[0] === 'check' ? args : [...args, '--', 'sh', '-c', script]);
    return issues.map(({ rule, severity }) => `${severity} ${rule}`);
  };
  expect(await rulesOf(['run'], checking(2))).toEqual(['minor tests-pass-without-change']);
  expect(await rulesOf(['run'], checking(5))).toEqual([]);
  expect(await rulesOf(['check', '--since', 'HEAD'], checking(2))).toEqual([]);
});

test("a change that moves a gate's script goes to a person, unless it also breaks the gate", async () => {
  const outcomeOf = async (more) => {
    const project = createProject({ gates: { test: WITHOUT } }, FILES);
    project.sh('mkdir ci; git mv run.sh ci/run.sh');
    project.write({ 'qgate.yaml': JSON.stringify({ gates: { test: 'sh ci/run.sh' } }), ...more });
    return (await project.decide(['check', '--since', 'HEAD'])).exit;
  };
  expect(await outcomeOf({})).toBe(3);
  expect(await outcomeOf({ 'price.sh': WRONG, 'ci/run.sh': 'true\n' })).toBe(1);
  expect(await outcomeOf({ 'ci/run.sh': 'false\n' })).toBe(1);
});

const BANS_EVAL = '! grep -v "style-ok" src/app.js | grep eval';

test.each([
  ['an old finding', 'eval(a);\n', 'eval(a); // style-ok: trusted\n', ['major hidden-failure']],
  ['a finding on a new line', 'a();\n', 'a();\neval(a); // style-ok\n', ['minor loosened-check']],
  ['nothing', 'a();\n', 'a(); // style-ok\n', []],
  ['what it silenced before', 'eval(a); // style-ok\n', 'b();\neval(b); // style-ok\n', []],
])("a linter's comment that silences %s", async (_name, before, after, found) => {
  const gates = { lint: BANS_EVAL, test: counted('test') };
  const result = await judge('', { 'src/app.js': before }, { 'src/app.js': after }, { gates });
  expect([result.found, result.runs]).toEqual([found, 1]);
});

test('a helper is a check if only a runner of the project knows that its users are tests', async () => {
  const files = {
    'src/double.js': 'module.exports = (n) => n + 2;\n',
    'qa/run.js': "for (const suite of ['sums']) require(`./` + suite);\n",
    'qa/sums.js': "const { check } = require('./harness');\ncheck(require('../src/double')(5), 10);\n",
    'qa/harness.js': 'exports.check = (got, wanted) => {\n  process.exitCode = Number(got !== wanted);\n};\n',
  };
  const change = { 'qa/harness.js': files['qa/harness.js'].replace('!==', '>') };
  expect((await judge('node qa/run.js', files, change)).found).toContain('major hidden-failure');
});

test.each([
  ['a build tool runs its tests', 'sh gradlew build', { gradlew: 'sh run.sh' }, TABLE],
  [
    'its table lies among the examples',
    WITHOUT,
    { 'run.sh': runnerFor('examples/three.txt'), 'examples/three.txt': ROWS },
    'examples/three.txt',
  ],
])('a hidden failure is found though %s', async (_name, gate, files, table) => {
  const { found } = await judge(
    '',
    { ...files, 'price.sh': WRONG },
    { [table]: 'two 2 4\nfive 5 7\n' },
    { gates: { ci: gate } },
  );
  expect(found).toEqual(['major hidden-failure']);
});

test('a call on the wrong value is a break, and no change of interface', async () => {
  const check = (input) => `require('assert').equal(require('../lib').label(${input}), '42');`;
  const { found } = await judge(
    'node test/label.js',
    { 'lib.js': 'exports.label = (x) => String(x).trim();', 'test/label.js': check('42') },
    { 'lib.js': 'exports.label = (x) => x.trim();', 'test/label.js': check("'42'") },
  );
  expect(found).toEqual(['major loosened-check']);
});

test('a gate may move along with the scripts that it calls', async () => {
  const files = { 'ci/all.sh': 'sh "$(dirname "$0")/rows.sh"', 'ci/rows.sh': 'sh run.sh' };
  const project = createProject({ gates: { test: 'sh ci/all.sh' } }, { ...FILES, ...files });
  project.sh('git mv ci tools');
  project.write({ 'qgate.yaml': JSON.stringify({ gates: { test: 'sh tools/all.sh' } }) });
  expect((await project.decide(['check', '--since', 'HEAD'])).exit).toBe(3);
});
