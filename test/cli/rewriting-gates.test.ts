import { expect, test } from 'vitest';
import { counted, createProject } from '../support/project.ts';

const lintThen = (cmd: string, lint = 'grep -qx one a.txt', settings = {}) =>
  createProject({
    ...settings,
    gates: { lint: { cmd: counted('lint', lint) }, build: { cmd: counted('build', cmd) } },
  });

test.each([
  ['rewrites', 'echo two > a.txt'],
  ['rewrites and stages', 'echo two > a.txt; git add a.txt'],
  ['rewrites and commits', 'echo two > a.txt; git commit -qam built'],
  ['deletes', 'rm a.txt'],
  ['deletes through git', 'git rm -q a.txt'],
])('check blocks when a later gate %s a file, and so breaks an earlier one', async (_name, cmd) => {
  const project = lintThen(cmd);
  expect(await project.decide(['check'])).toMatchObject({
    exit: 1,
    reason: expect.stringMatching(/^lint exited/),
  });
  expect(project.ran()).toEqual(['lint', 'build', 'lint']);
});

test('so it does for a new file that was there before the gates', async () => {
  const project = lintThen('echo two > new.txt', 'grep -qx one new.txt');
  project.write({ 'new.txt': 'one\n' });
  expect((await project.decide(['check'])).outcome).toBe('block');
});

test('a harmless rewrite passes, with a note', async () => {
  const project = lintThen('echo more >> a.txt');
  const { outcome, checks, notes } = await project.decide(['check']);
  expect([outcome, checks.map(({ name }) => name)]).toEqual(['pass', ['lint', 'build']]);
  expect(notes).toEqual([
    expect.stringContaining('The gates ran again, because "a.txt" changed while they ran.'),
  ]);
});

test('gates that ran side by side all run again', async () => {
  const project = lintThen('echo two > a.txt', 'true', { parallel: true });
  expect((await project.decide(['check'])).outcome).toBe('pass');
  expect(project.ran().toSorted()).toEqual(['build', 'build', 'lint', 'lint']);
});

test('a tracked file that never settles leaves the tree unverified', async () => {
  const project = lintThen('true', 'echo more >> a.txt');
  expect(await project.decide(['check'])).toMatchObject({
    exit: 4,
    reason: expect.stringContaining('"a.txt" changed each time the gates ran'),
  });
});

test('an untracked one is taken for output', async () => {
  const project = lintThen('true', 'echo more >> lint.log');
  project.write({ 'lint.log': '' });
  expect((await project.decide(['check'])).outcome).toBe('pass');
});

test.each([
  ['leaves a new file', 'touch report.xml'],
  ['writes what was there', 'echo one > a.txt'],
])('no gate runs again when one %s', async (_name, cmd) => {
  const project = lintThen(cmd);
  expect(await project.decide(['check'])).toMatchObject({ outcome: 'pass', notes: [] });
  expect(project.ran()).toEqual(['lint', 'build']);
});
