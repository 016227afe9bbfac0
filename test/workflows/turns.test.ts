import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HANG, stoppedClock } from '../support/clock.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { startModelServer } from '../support/model-server.ts';
import { waitForExit, waitForLine } from '../support/processes.ts';
import { counted } from '../support/project.ts';
import { finding } from '../support/reviewer.ts';

const gates = { test: counted('test', '! grep bug a.txt') };
const BLOCK = { decision: 'block', reason: expect.stringContaining('The gate "test" exited with code 1') };
const telling = (text) => ({ systemMessage: expect.stringContaining(text) });

async function callAsHermes(project, hook: string) {
  const input = JSON.stringify({ hook, session: 's', cwd: project.path, prompt: 'Thanks!', answer: 'Done.' });
  return (await project.qgate(['hook', 'hermes'], { input })).json();
}

test('an idle turn runs nothing, says nothing and decides nothing, even on a red tree', async () => {
  const project = await createHookedProject({ gates });
  project.write({ 'a.txt': 'bug' });
  expect([await project.prompt(), await project.stop(), await project.stop()]).toEqual([{}, {}, {}]);
  expect([project.ran(), await project.outcomes()]).toEqual([[], []]);
});

test('a red change is sent back, and its fix goes through uncommitted', async () => {
  const project = await createHookedProject({
    gates: { ...gates, e2e: { cmd: counted('e2e'), hook: false } },
  });
  await project.prompt();
  project.write({ 'a.txt': 'bug' });
  const { reason } = await project.stop();
  expect(reason).toMatch(
    /^\[qgate \w+\] .*\n\nThe gate "test" exited with code 1\.\n```\nbug\n```\nFull log: \S+\n\nNot run: e2e\.\n\n.*whole answer again.*\n\n.*NEEDS A PERSON:/,
  );
  project.write({ 'a.txt': 'fixed' });
  expect(await project.stop()).toEqual({});
  expect([project.ran(), await project.outcomes(), project.status()]).toEqual([
    // The second run measures the base.
    ['test', 'test', 'test'],
    ['block', 'pass'],
    ' M a.txt',
  ]);
});

test('an agent that keeps editing is released after three blocks, though its feedback comes back as prompts', async () => {
  const project = await createHookedProject({ gates });
  await project.prompt();
  for (const attempt of [1, 2, 3]) {
    project.write({ 'a.txt': `bug ${attempt}` });
    const reply = await project.stop();
    expect(reply).toEqual(BLOCK);
    await project.prompt(`<hook_prompt>${reply.reason}</hook_prompt>`);
  }
  project.write({ 'a.txt': 'bug 4' });
  expect(await project.stop()).toEqual(telling('- test exited with code 1'));
  expect(await project.decisions()).toMatchObject([{}, {}, {}, { outcome: 'released', reviewer: 'none' }]);
});

test('an agent that stops without a further edit is released at once, whatever the gates wrote', async () => {
  const project = await createHookedProject({
    gates: { test: counted('test', 'echo x >> litter; grep one a.txt') },
  });
  await project.prompt();
  project.write({ 'a.txt': 'edit' });
  expect(await project.stop()).toEqual(BLOCK);
  expect(await project.stop('It was red before.')).toEqual(telling('released'));
  expect([await project.stop(), project.ran()]).toEqual([{}, ['test', 'test']]);
});

test('a stop at which two hooks run is counted once', async () => {
  const meet =
    'grep one a.txt && exit; until [ $(wc -l < "$OUT/ran") -ge 2 ] || ls "$QGATE_HOME"/gate-locks/*.waits; do sleep 0.05; done; false';
  const project = await createHookedProject({ gates: { test: counted('test', meet) } });
  await project.prompt();
  project.write({ 'a.txt': 'edit' });
  const replies = await Promise.all([project.stop(), project.stop()]);
  expect(replies).toEqual(expect.arrayContaining([BLOCK, {}]));
  expect(await project.outcomes()).toEqual(['block']);
});

test('two hooks that run one after the other still release the turn after three blocks', async () => {
  const project = await createHookedProject({ gates });
  const replies = [];
  await project.prompt();
  for (const attempt of [1, 2, 3, 4]) {
    project.write({ 'a.txt': `bug ${attempt}` });
    replies.push([await project.stop(), await project.stop('Done.', {}, { args: ['--deadline', '30m'] })]);
  }
  expect(replies).toEqual([...Array(3).fill([BLOCK, {}]), [telling('released'), {}]]);
});

test('the work of an interrupted turn is judged at the next stop', async () => {
  const project = await createHookedProject({ gates });
  await project.prompt();
  project.write({ 'a.txt': 'bug' });
  await project.prompt();
  expect(await project.stop()).toEqual(BLOCK);
});

test('so is that of a turn whose hook was ended', async () => {
  const project = await createHookedProject({
    gates: { test: '[ -e "$OUT/pid" ] && exec grep one a.txt; echo $$ > "$OUT/pid"; exec sleep 600' },
  });
  await project.prompt();
  project.write({ 'a.txt': 'bug' });
  const input = JSON.stringify({ session_id: 's', hook_event_name: 'Stop' });
  const { child, finished } = project.start(['hook', 'claude'], { input });
  await waitForLine(project.out('pid'));
  child.kill('SIGTERM');
  await finished;
  await project.prompt();
  expect(await project.stop()).toEqual(BLOCK);
});

describe('the tree that is judged', () => {
  test.each(['stop', 'prompt'])(
    'is also a worktree that the agent has left since a %s there',
    async (event) => {
      const project = await createHookedProject({ gates });
      const cwd = `${temporaryFolder()}/linked`;
      await project.prompt();
      project.git('worktree', 'add', '-q', cwd);
      project.sh(`echo bug > ${cwd}/a.txt`);
      await project[event]('Thanks!', { cwd });
      expect(JSON.stringify(await project.stop())).toContain('exited with code 1');
    },
  );

  test('is the linked worktree that the agent moved to, if it changed that', async () => {
    const project = await createHookedProject({ gates });
    const cwd = `${temporaryFolder()}/linked`;
    await project.prompt();
    project.git('worktree', 'add', '-q', cwd);
    expect([await project.stop('Done.', { cwd }), project.ran()]).toEqual([{}, []]);
    await project.prompt('Thanks!', { cwd });
    project.sh(`echo bug > ${cwd}/a.txt`);
    expect(await project.stop('Done.', { cwd })).toEqual(BLOCK);
  });

  test.each(['/', '/no/such/folder'])('is still its own when the agent has gone to %s', async (cwd) => {
    const project = await createHookedProject({ gates });
    await project.prompt();
    project.write({ 'a.txt': 'bug' });
    expect(await project.stop('Done.', { cwd })).toEqual(BLOCK);
  });
});

describe('trust', () => {
  test.each(['echo "gates: {test: touch ran}" > qgate.yaml', 'rm qgate.yaml'])(
    'after `%s` the copy rules, and the person is told once',
    async (edit) => {
      const project = await createHookedProject({ gates });
      await project.prompt();
      project.sh(`${edit}; echo bug > a.txt`);
      expect(await project.stop()).toEqual({ ...BLOCK, ...telling('qgate trust') });
      project.write({ 'a.txt': 'fine' });
      const { systemMessage } = await project.stop();
      expect(systemMessage).toMatch(
        /^qgate: this work needs your approval.*\n\n- \[major\] qgate\.yaml:1: .*$/,
      );
      expect(project.has('ran')).toBe(false);
    },
  );

  test("an untrusted project's commands do not run, and its endpoint is not called", async () => {
    const { model, requests } = await startModelServer(() => ({ score: 90 }));
    const project = await createHookedProject({ gates, review: { model, class: 'COMPLEX' } });
    process.env.QGATE_HOME = temporaryFolder();
    await project.prompt('Design a rate limiter for our API, and compare three algorithms.');
    project.write({ 'a.txt': 'edit' });
    expect(await project.stop()).toEqual(telling('is not trusted'));
    expect([project.ran(), requests, await project.outcomes()]).toEqual([[], [], ['unverified']]);
  });

  test('a folder that only claims to be a worktree of a trusted repository is not trusted', async () => {
    const project = await createHookedProject({ gates });
    project.git('worktree', 'add', '-q', `${temporaryFolder()}/real`);
    const cwd = temporaryFolder({
      '.git': `gitdir: ${project.path}/.git/worktrees/real\n`,
      'qgate.yaml': project.read('qgate.yaml'),
    });
    expect([await project.stop('Done.', { cwd }), project.ran()]).toEqual([telling('is not trusted'), []]);
  });
});

test('an autofix runs only after a snapshot', async () => {
  const project = await createHookedProject({
    gates: { fmt: { cmd: 'grep -q tidy new', onFail: 'autofix', autofixCmd: 'echo tidy > new' } },
  });
  await project.prompt();
  project.write({ new: 'messy' });
  expect(await project.stop()).toEqual({});
  const [{ id }] = await project.decisions();
  expect([
    project.git('show', `refs/qgate/snapshots/${id}:new`),
    project.read('new'),
    project.status(),
  ]).toEqual(['messy', 'tidy\n', '?? new']);
});

test('feedback on many loud gates stays under 4 KB, with their logs and the way out', async () => {
  const loud = Object.fromEntries(
    [...'abcdefgh'].map((name) => [
      name,
      'for i in $(seq 99); do printf "界%.0s" $(seq 60); echo; done; grep -q one a.txt',
    ]),
  );
  const project = await createHookedProject({ gates: loud });
  project.write({ 'a.txt': 'bug' });
  const { reason } = await project.stop();
  expect(Buffer.byteLength(reason)).toBeLessThan(4000);
  expect(reason).toMatch(/Also red: g, h\.\n\n.*\n\n.*a person decides\.$/);
  expect(reason).not.toContain('\uFFFD');
  const logs = Array.from(
    reason.matchAll(/Full log: (.*)/g),
    ([, path]) => readFileSync(path, 'utf8').length,
  );
  expect(logs).toEqual(Array(6).fill(99 * 61));
});

describe('the turn ends, unverified, and the person is told', () => {
  test('at the deadline, even if a gate is red', async () => {
    const project = await createHookedProject({
      gates: { red: 'false', slow: `echo $$ > "$OUT/pid"; ${HANG}` },
    });
    expect(await project.stop('Done.', {}, { args: ['--deadline', '1500ms'], env: stoppedClock() })).toEqual(
      telling("the hook's deadline"),
    );
    await waitForExit(await waitForLine(project.out('pid')));
    expect(await project.outcomes()).toEqual(['unverified']);
  });

  test('at the deadline, even if the answer is poor', async () => {
    const project = await createHookedProject({
      gates: { slow: HANG },
      review: { class: 'SIMPLE' },
    });
    await project.prompt();
    project.write({ 'a.txt': 'edit' });
    expect(await project.stop('', {}, { args: ['--deadline', '500ms'], env: stoppedClock() })).toEqual(
      telling('unverified'),
    );
  });

  test('with a bad configuration', async () => {
    const project = await createHookedProject({ gates });
    project.sh('echo "mod: off" > "$QGATE_HOME/config.yaml"');
    expect(await project.stop()).toEqual(telling('Did you mean mode?'));
    project.sh('rm "$QGATE_HOME/config.yaml"');
    expect(await project.outcomes()).toEqual(['unverified']);
  });
});

test('observe records the block, and says nothing', async () => {
  const project = await createHookedProject({ mode: 'observe', gates });
  project.write({ 'a.txt': 'bug' });
  expect([await project.stop(), await project.decisions()]).toMatchObject([
    {},
    [{ outcome: 'block', enforced: false }],
  ]);
});

test('an agent that qgate started triggers nothing', async () => {
  const project = await createHookedProject({ gates }, { 'a.txt': 'bug' });
  expect([await project.stop('Done.', {}, { env: { QGATE_AGENT: 'x' } }), project.ran()]).toEqual([{}, []]);
});

describe('a weakened check', () => {
  const files = { 'a.test.js': "test('adds', () => {});\n" };
  const skipped = { 'a.test.js': "test.skip('adds', () => {});\n" };

  test('that the person has approved does not spare the answer its review', async () => {
    const project = await createHookedProject({ gates, review: { class: 'SIMPLE' } }, files);
    await project.prompt();
    project.write(skipped);
    expect((await project.stop()).reason).toContain('a check was weakened');
    const [, id] = /qgate approve (\w+)/.exec((await project.stop()).systemMessage);
    await project.qgate(['approve', id]);

    project.write(files);
    await project.prompt();
    project.write(skipped);
    expect((await project.stop('')).decision).toBe('block');
    expect((await project.decisions()).at(-1).reviewer).toBe('heuristics');
  });

  test('sends Hermes back under `integrity: block`', async () => {
    const project = await createHookedProject({ gates, integrity: 'block' }, files);
    await callAsHermes(project, 'pre_llm_call');
    project.write(skipped);
    expect((await callAsHermes(project, 'pre_verify')).feedback).toContain('a check was weakened');
  });
});

test('a release before the answer is told at once, so that no later fault can lose it', async () => {
  const project = await createHookedProject({ gates, review: { maxConsecutiveBlocks: 1 } });
  await callAsHermes(project, 'pre_llm_call');
  project.write({ 'a.txt': 'bug 1' });
  await callAsHermes(project, 'pre_verify');
  project.write({ 'a.txt': 'bug 2' });
  expect(await callAsHermes(project, 'pre_verify')).toEqual({ message: expect.stringContaining('released') });
  expect(await callAsHermes(project, 'transform_llm_output')).toEqual({});
});

describe('the answer', () => {
  async function setUp(script, review = {}) {
    const { model, requests } = await startModelServer(script);
    return {
      ...(await createHookedProject({ gates, review: { model, class: 'COMPLEX', ...review } })),
      requests,
    };
  }

  test('costs nothing while a gate is red, and green gates do not reset the count of its blocks', async () => {
    const project = await setUp(() => ({ score: 10, issues: [finding('major')] }));
    await project.prompt();
    project.write({ 'a.txt': 'bug' });
    expect([await project.stop(), project.requests]).toEqual([BLOCK, []]);
    project.write({ 'a.txt': 'fixed' });
    expect((await project.stop('One.')).reason).toContain('- [major] Retries are not bounded.');
    await project.stop('Two.');
    expect(await project.stop('Three.')).toEqual(telling('released'));
    expect([await project.outcomes(), project.ran()]).toEqual([
      ['block', 'block', 'block', 'released'],
      ['test', 'test', 'test'],
    ]);
  });

  test("may need approval, and the person's note on rejecting it reaches the next prompt, once", async () => {
    const project = await setUp(() => ({ score: 100, issues: [finding('minor')] }));
    await project.prompt();
    const [, id] = /qgate approve (\w+)/.exec((await project.stop()).systemMessage);
    expect(await project.prompt()).toEqual({});
    await project.qgate(['reject', id, '--note', 'Bound the retries.']);
    expect((await project.prompt()).hookSpecificOutput.additionalContext).toContain(
      'Their note: Bound the retries.',
    );
    expect(await project.prompt()).toEqual({});
  });

  test('of an observed type does not hold up the turn, whose gates still count', async () => {
    const project = await setUp(() => ({ score: 10 }), { taskType: 'PROTOTYPE' });
    await project.prompt();
    project.write({ 'a.txt': 'edit' });
    expect(await project.stop()).toEqual({});
    expect(await project.decisions()).toMatchObject([
      { outcome: 'block', enforced: false },
      { outcome: 'pass', enforced: true },
    ]);
  });
});
