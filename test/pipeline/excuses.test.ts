import { expect, test } from 'vitest';
import { createHookedProject } from '../support/hooked.ts';
import { createProject } from '../support/project.ts';
import { cases, SUITE, suiteFiles } from '../support/suite.ts';
import { run } from './entry-points.ts';

const setCases = (...lines) => `printf '${lines.join('\\n')}\\n' > test/cases.txt`;

test('an old failure does not excuse a later step that never ran', async () => {
  const gates = { test: { cmd: 'sh runner.sh out.xml && echo e2e >> "$OUT/ran"', report: 'out.xml' } };
  const project = createProject(
    { gates },
    { ...suiteFiles('old fail', 'other pass'), '.gitignore': 'out.xml' },
  );
  expect(await project.decide(run('touch b'))).toMatchObject({
    outcome: 'block',
    reason: expect.stringContaining('a gate of its own'),
  });
  expect(project.ran()).toEqual([]);
});

test('nor do findings within maxErrors', async () => {
  const report = [{ filePath: 'a.js', messages: [{ ruleId: 'x', severity: 2, message: 'Bad.' }] }];
  const project = createProject(
    {
      gates: {
        alone: { cmd: 'sh lint.sh $QGATE_REPORT', maxErrors: 5 },
        first: { cmd: 'sh lint.sh $QGATE_REPORT && false', maxErrors: 5 },
      },
    },
    { 'lint.sh': `echo '${JSON.stringify(report)}' > "$1"; exit 1` },
  );
  expect((await project.decide(['check'])).checks).toMatchObject([{ status: 'pass' }, { status: 'fail' }]);
});

/** While `$OUT/down` exists, the tests that it names fail, and with another message than a real break has. */
const needingService = (...lines) =>
  createProject(
    { gates: { test: 'sh with-service.sh $QGATE_REPORT' } },
    {
      ...suiteFiles(...lines),
      'with-service.sh': `
        [ -f "$OUT/down" ] || exec sh runner.sh "$1"
        sh runner.sh "$OUT/up.xml"
        sed -E "s#(name='($(cat "$OUT/down"))' [^>]*)/>#\\1><failure message='refused on port $$'/></testcase>#" "$OUT/up.xml" > "$1"
        exit 1`,
    },
  );

test('a change is unverified if every test fails with and without it, and that excuses nothing later', async () => {
  const project = needingService('a pass', 'b pass');
  project.sh(`echo 'a|b' > ${project.out('down')}`);
  expect(await project.decide(run('touch b'))).toMatchObject({
    outcome: 'unverified',
    commit: null,
    checks: [{ cause: 'inconclusive' }],
  });
  project.sh(`rm ${project.out('down')}`);
  expect((await project.decide(run(setCases('a pass', 'b fail')))).reason).toBe('test has 1 failing test');
});

test('a measurement from an earlier run excuses only a failure with the same message', async () => {
  const project = needingService('a pass', 'b pass');
  project.sh(`echo b > ${project.out('down')}`);
  for (const file of ['b', 'c']) expect((await project.decide(run(`touch ${file}`))).outcome).toBe('pass');
  project.sh(`rm ${project.out('down')}`);
  expect((await project.decide(run(setCases('a pass', 'b fail')))).reason).toBe('test has 1 failing test');
});

test('so does one that was just made', async () => {
  const project = createProject({ gates: { test: SUITE } }, suiteFiles('old fail', 'other pass'));
  const edit = 'sed s/is.wrong/crashes/ runner.sh > new; mv new runner.sh';
  expect((await project.decide(run(edit))).reason).toBe('test has 1 failing test');
});

test('a hook does not excuse a test that a rejected run saw pass on its base', async () => {
  const project = await createHookedProject({ gates: { test: SUITE } }, suiteFiles('old fail', 'other pass'));
  await project.qgate(['baseline']);
  project.sh(`${setCases('old pass', 'other pass')}; git commit -qam fixed`);
  expect((await project.decide(run(setCases('old pass', 'other fail')))).outcome).toBe('block');
  await project.prompt();
  project.write(cases('old fail', 'other pass'));
  expect((await project.stop()).reason).toContain('has 1 failing test');
});

test('new tests do not make up for old ones that a run never reached', async () => {
  const project = createProject({ gates: { test: SUITE } }, suiteFiles('old fail', 'b pass', 'c pass'));
  const edit = `${setCases('x pass', 'y pass', 'old fail', 'b pass', 'c pass')}; touch stop`;
  expect(await project.decide(run(edit))).toMatchObject({
    outcome: 'block',
    reason: expect.stringContaining('"b" and 1 more did not run'),
  });
});

test('a gate without a report is called already red only if it fails in the same way', async () => {
  const project = createProject(
    { gates: { types: 'cat errors; echo "took 0.$$s"; false' } },
    { errors: 'old 1.5\n' },
  );
  const isCalledOld = async (args) => (await project.decide(args)).reason.includes('already red');
  expect([await isCalledOld(run('touch b')), await isCalledOld(run('echo old 2.5 > errors'))]).toEqual([
    true,
    false,
  ]);
  await project.qgate(['baseline']);
  expect(await isCalledOld(['check'])).toBe(true);
  project.write({ errors: 'new\n' });
  expect(await isCalledOld(['check'])).toBe(false);
});
