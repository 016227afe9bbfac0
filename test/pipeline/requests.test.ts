import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { createProject } from '../support/project.ts';
import { cases, SUITE, suiteFiles } from '../support/suite.ts';
import { park, run } from './entry-points.ts';

const TESTS = { 'a.test.js': "test('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n" };
const SKIPPED = { 'a.test.js': TESTS['a.test.js'].replace('test(', 'test.skip(') };
const SKIP = 'sed s/test/test.skip/ a.test.js > new; mv new a.test.js';
const GREEN = { gates: { test: 'true' } };

const openRequests = async (project) => (await project.qgate(['approvals', '--json'])).json();

test.each([
  ['an answer', 'Thanks!', 'Done.'],
  ['no answer to review', 'Fix the bug in the parser', null],
])("a hook's request about a weakened check shows the diff, given %s", async (_name, prompt, answer) => {
  const project = await createHookedProject(GREEN, TESTS);
  await project.prompt(prompt);
  project.write(SKIPPED);
  await project.stop(answer);
  const { systemMessage } = await project.stop(answer);
  const [request] = await openRequests(project);
  expect(request).toMatchObject({ textKind: 'diff', text: expect.stringContaining("+test.skip('adds'") });
  expect(systemMessage).toContain(`qgate approve ${request.id}`);
});

/** A project in which the person has rejected a turn that made this edit. */
async function afterRejecting(edit, config = GREEN, files = TESTS) {
  const project = await createHookedProject(config, files);
  await project.qgate(['baseline']);
  /** Returns the outcomes of a turn in which the agent stops until it is let go. */
  const turn = async (edits, session_id = 's') => {
    const before = (await project.outcomes()).length;
    await project.prompt(undefined, { session_id });
    project.write(edits);
    while ((await project.stop(undefined, { session_id })).decision === 'block');
    return (await project.outcomes()).slice(before);
  };
  const answer = async (verdict) => project.qgate([verdict, (await openRequests(project))[0].id]);
  await turn(edit);
  await answer('reject');
  return { project, turn, answer };
}

test('a rejected skip is sent back once in each turn and session, until it is undone', async () => {
  const { project, turn } = await afterRejecting(SKIPPED);
  expect(await turn({})).toEqual(['block', 'approval']);
  project.sh('git commit -qam skip');
  for (const file of ['b', 'c']) expect(await turn({ [file]: '' })).toEqual(['block', 'approval']);
  expect(await turn({ d: '' }, 'another')).toEqual(['block', 'approval']);
  expect((await openRequests(project))[0].text).toContain("+test.skip('adds'");
  expect(await turn(TESTS)).toEqual(['pass']);
  expect(await turn({})).toEqual([]);
});

test("a person's own later skip in the same file does not keep the rejection alive", async () => {
  const other = TESTS['a.test.js'].replace('adds', 'sums').replace('1, 2', '2, 1');
  const { project, turn } = await afterRejecting({ 'a.test.js': SKIPPED['a.test.js'] + other }, GREEN, {
    'a.test.js': TESTS['a.test.js'] + other,
  });
  project.write({ 'a.test.js': TESTS['a.test.js'] + other.replace('test(', 'test.skip(') });
  expect(await turn({ b: '' })).toEqual(['pass']);
});

test('a rejection holds for a test that only a report showed to be gone, until the person approves after all', async () => {
  const { turn, answer } = await afterRejecting(
    cases('a pass'),
    { gates: { test: SUITE } },
    suiteFiles('a pass', 'b pass'),
  );
  expect(await turn({ b: '' })).toEqual(['block', 'approval']);
  await answer('approve');
  expect(await turn({ c: '' })).toEqual(['pass']);
});

test('approving excuses only what the request listed, and asks about the rest', async () => {
  const project = createProject(GREEN, TESTS);
  const { id } = await project.decide(['approve', await park(project, SKIP)]);
  expect(await openRequests(project)).toMatchObject([{ id, issues: [{ rule: 'skipped-test' }] }]);
  expect(await project.decide(['approve', id])).toMatchObject({
    outcome: 'pass',
    reason: 'every check passed, apart from the issues that a person approved',
    commit: project.head(),
  });
  expect(await openRequests(project)).toEqual([]);
});

test('the request of `check --since` drops a skip that was undone, so approving it does not excuse that', async () => {
  const project = createProject(GREEN, { ...TESTS, 'b.test.js': TESTS['a.test.js'] });
  const check = () => project.decide(['check', '--since', 'HEAD']);
  project.write(SKIPPED);
  await check();
  project.write({ ...TESTS, 'b.test.js': SKIPPED['a.test.js'] });
  const { approval } = await check();
  expect(await openRequests(project)).toMatchObject([{ id: approval, issues: [{ file: 'b.test.js' }] }]);
  await project.qgate(['approve', approval]);
  expect((await check()).outcome).toBe('suggest');
  project.write(SKIPPED);
  expect((await check()).outcome).toBe('approval');
});

test('a run in a linked worktree is in the log of the main one, where approving it names the branch', async () => {
  const project = createProject(GREEN, TESTS);
  const cwd = temporaryFolder();
  project.git('worktree', 'add', '-q', '-b', 'feature', cwd);
  const { id } = await project.decide(run(SKIP), { cwd });
  for (const place of [{}, { cwd }])
    expect((await project.qgate(['log', '--json'], place)).json()).toMatchObject([{ id }]);
  const { stdout } = await project.qgate(['approve', id]);
  expect(stdout).toContain(`Committed as ${project.head().slice(0, 10)} on main.`);
  expect(stdout).toContain('was made on feature');
});
