import { expect, test } from 'vitest';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';
import { SUITE, suiteFiles } from '../support/suite.ts';
import { run } from './entry-points.ts';

/** Stands in for a person who edits once, while a gate runs and after it has read the files. */
const once = (edit) => `{ [ -f "$OUT/edited" ] || { touch "$OUT/edited"; ${edit}; }; }`;

test('a tracked file that is edited while the last gate runs is judged at the same stop', async () => {
  const project = await createHookedProject({
    gates: { test: `grep -qx one a.txt && ${once('echo two > a.txt')}` },
  });
  await project.prompt();
  project.write({ b: '' });
  expect((await project.stop()).decision).toBe('block');
});

test.each([
  ['with a prompt between', true],
  ['without one', false],
])('a new file is judged at the next stop, %s', async (_name, hasPrompt) => {
  const project = await createHookedProject({
    gates: { test: `test ! -f broken && ${once('touch broken')}` },
  });
  await project.prompt();
  project.write({ b: '' });
  expect(await project.stop()).toEqual({});
  if (hasPrompt) await project.prompt();
  expect((await project.stop()).decision).toBe('block');
});

test("a gate's own output costs one more run, and then none", async () => {
  const project = await createHookedProject({ gates: { test: counted('test', 'echo $$ > out.log') } });
  for (const edits of [{ b: '' }, {}, { c: '' }, {}]) {
    await project.prompt();
    project.write(edits);
    await project.stop();
  }
  expect(project.ran()).toHaveLength(3);
});

test('edits that are made while a run measures its start are named, and can be restored', async () => {
  const gates = { test: `${once('echo mine > a.txt; echo new > notes.txt')}; ${SUITE}` };
  const project = createProject({ gates }, suiteFiles('a pass'));
  const notes = (await project.decide(run('touch b'))).notes.join('\n');
  expect(notes).toContain('"notes.txt"');
  await project.qgate(/`qgate (attempts restore \w+)`/.exec(notes)[1].split(' '));
  expect(project.read('a.txt')).toBe('mine\n');
});
