import { expect, test } from 'vitest';
import { createProject } from '../support/project.ts';

const FILES = { 'a.test.js': "test('adds', () => {});\n", 'a.txt': 'one\n' };
const SKIP = `echo "test.skip('adds', () => {});" > a.test.js`;

/** A project in which a change that skips a test is parked. */
async function park(edit: string, gate = 'true') {
  const project = createProject({ gates: { test: gate } }, FILES);
  const { id, outcome } = await project.decide([
    'run',
    '-m',
    'The task',
    '--',
    'sh',
    '-c',
    `${SKIP}; ${edit}`,
  ]);
  expect(outcome).toBe('approval');
  const json = async (...args: string[]) => (await project.qgate([...args, '--json'])).json();
  const shown = async (...args: string[]) => (await project.qgate(args)).stdout;
  const ids = async (command: string) => (await json(command)).map((each) => each.id);
  return { project, id, json, shown, ids };
}

test('a huge file hides neither the totals nor the other files', async () => {
  const { id, shown } = await park(
    `seq -f 'line %.0f of a file that a program wrote' 60000 > 0.txt; echo new > z.js`,
  );
  const text = await shown('approvals', id);
  for (const part of [
    "+test.skip('adds'",
    '+new',
    '3 files, +60002 -1',
    'Left out for its size: 0.txt (+60000 -0)',
  ])
    expect(text.includes(part), part).toBe(true);
});

test('a conflict is recorded once, and resolving it by hand closes the request', async () => {
  const { project, id, json, shown, ids } = await park('echo two > a.txt');
  project.sh('echo three > a.txt; git commit -qam later');
  const reason = 'the change conflicts with HEAD in "a.txt"';
  const first = await project.decide(['approve', id, '-m', 'Fine']);
  expect(first).toMatchObject({ exit: 1, reason });
  expect(await project.decide(['approve', id])).toMatchObject({ exit: 1, reason });
  expect([await ids('attempts'), await ids('log')]).toEqual([[id], [first.id, id]]);
  expect(await shown('approvals')).toContain(`could not be applied: ${reason}`);

  await project.qgate(['attempts', 'restore', id]);
  expect(await ids('approvals')).toEqual([id]);
  project.sh('echo two and three > a.txt; git commit -qam resolved');
  const commit = project.head();
  project.sh('echo more > a.txt; git commit -qam after');
  expect(await ids('approvals')).toEqual([]);
  expect(await json('approvals', id)).toMatchObject({ status: 'approved', note: 'Fine', commit });
  expect(await shown('log', id)).toContain(`committed by hand as ${commit.slice(0, 10)}`);
});

test('a conflicted restore that was thrown away is not taken for applied when its files change again', async () => {
  const { project, id, ids } = await park('echo two apples > a.txt');
  project.sh(`echo three apples > a.txt; echo "test('sums', () => {});" > a.test.js; git commit -qam later`);
  expect((await project.qgate(['attempts', 'restore', id, '--json'])).json().conflicts).toHaveLength(2);
  project.sh('git checkout -q .; echo pears >> a.txt; echo "// More." >> a.test.js; git commit -qam other');
  expect(await ids('approvals')).toEqual([id]);
});

test('a test that the change deleted is not taken for deleted when a person reformats it', async () => {
  const { project, id, ids } = await park(': > a.test.js');
  await project.qgate(['attempts', 'restore', id]);
  project.sh(`echo 'test("adds", () => {})' > a.test.js; git commit -qam format`);
  expect(await ids('approvals')).toEqual([id]);
  project.sh('echo "// None" > a.test.js; git commit -qam deleted');
  expect(await ids('approvals')).toEqual([]);
});

test('a red change leaves no copy of its attempt, and a rejection has only its own note', async () => {
  const { project, id, json, ids } = await park('true', '! grep -qs skip a.test.js || test ! -f red');
  project.sh('touch red; git add red; git commit -qm later');
  const red = await project.decide(['approve', id, '-m', 'Fine']);
  expect(red).toMatchObject({ exit: 1, attempt: id });
  expect(await ids('attempts')).toEqual([id]);
  expect((await json('approvals', id)).failure).toMatchObject({ decision: red.id, reason: red.reason });
  expect(await json('reject', id)).toMatchObject({ status: 'rejected', note: null });
});

test('a restore that was thrown away, or that an agent made, approves nothing', async () => {
  const { project, id, ids } = await park('echo two > a.txt');
  await project.qgate(['attempts', 'restore', id]);
  project.sh('git checkout -q .; echo other > a.txt; echo "// none" > a.test.js; git commit -qam other');
  expect(await ids('approvals')).toEqual([id]);

  project.sh('git reset -q --hard HEAD^');
  await project.qgate(['attempts', 'restore', id], { env: { CODEX_THREAD_ID: 'one' } });
  project.sh('git commit -qam "by an agent"');
  expect(await ids('approvals')).toEqual([id]);
  expect(await project.decide(['approve', id])).toMatchObject({
    exit: 0,
    status: 'approved',
    commit: project.head(),
  });
});
