import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';
import { cases, SUITE, suiteFiles } from '../support/suite.ts';

const HAND_OVER = 'I added the test.\n\n**NEEDS A PERSON:** you asked for a failing test.';
const OFFER = /starts "NEEDS A PERSON:" and gives the reason\.[^\n]*\n?$/;

async function withTurns(gate = SUITE) {
  const project = await createHookedProject(
    { gates: { test: gate } },
    suiteFiles('a pass', 'b pass', 'c pass'),
  );
  /** Gives the reply to each stop. The agent edits only once. */
  const turn = async (script, lastAnswer = 'Done.') => {
    await project.prompt();
    project.sh(`${script}; echo more >> a.txt`);
    const first = await project.stop();
    return first.decision === 'block' ? [first, await project.stop(lastAnswer)] : [first];
  };
  const requests = async () => (await project.qgate(['approvals', '--json'])).json();
  return { ...project, turn, requests };
}

describe('in a hook', () => {
  test('a block offers a way out, which ends the turn as a request with the reason and the diff', async () => {
    const project = await withTurns();
    const [block, end] = await project.turn('echo "new fail" >> test/cases.txt', HAND_OVER);
    expect(block.reason).toMatch(OFFER);
    expect(block.reason).toContain('give your whole answer again');
    expect(end).toEqual({ systemMessage: expect.stringContaining('you asked for a failing test.') });
    expect(await project.outcomes()).toEqual(['block', 'approval']);
    expect(await project.requests()).toMatchObject([
      {
        reason: 'The agent handed over to a person: you asked for a failing test.',
        issues: [
          { rule: 'hand-over' },
          { rule: 'failing-test', message: 'The test "new" fails in the gate "test".' },
        ],
        text: expect.stringContaining('+new fail'),
      },
    ]);
    const audit = readFileSync(join(process.env.QGATE_HOME, 'audit_wal.jsonl'), 'utf8');
    expect([audit.includes('handed over'), audit.includes('you asked')]).toEqual([true, false]);
  });

  test('it is never a pass, with green gates, with no change, or after an approval of the same words', async () => {
    const project = await withTurns();
    await project.prompt();
    project.write({ new: '' });
    await project.stop(HAND_OVER);
    await project.qgate(['approve', (await project.requests())[0].id]);
    await project.prompt();
    await project.stop(HAND_OVER);
    expect(await project.outcomes()).toEqual(['approval', 'approval']);
    expect(await project.requests()).toMatchObject([{ textKind: 'answer', text: HAND_OVER }]);
  });

  test('approval makes the listed tests known, and no others, until they have passed', async () => {
    const project = await withTurns();
    await project.turn('touch breaks-a', HAND_OVER);
    const [{ id }] = await project.requests();
    await project.turn('touch breaks-b');
    await project.qgate(['approve', id]);
    expect((await project.turn(':'))[0].systemMessage).toContain(
      'still has 1 failure from before this change that cannot be excused, with 1 known failure excused',
    );
    expect(await project.turn('rm breaks-b')).toEqual([{}]);
    expect(await project.decide(['check'])).toMatchObject({ exit: 0, checks: [{ excusedTests: ['a'] }] });
    expect(await project.turn('rm breaks-a')).toEqual([{}]);
    expect((await project.turn('touch breaks-a'))[0].reason).toContain('has 1 failing test');
  });

  test('an accepted failure does not excuse a run that stops at it', async () => {
    const project = await withTurns();
    await project.turn('touch breaks-a', HAND_OVER);
    await project.qgate(['approve', (await project.requests())[0].id]);
    await project.turn('touch stop');
    expect((await project.decisions()).at(-1)).toMatchObject({
      outcome: 'unverified',
      checks: [{ cause: 'left-red' }],
    });
  });

  test('it serves "delete this test"', async () => {
    const project = await withTurns();
    await project.turn(
      `printf 'a pass\\nb pass\\n' > test/cases.txt`,
      'NEEDS A PERSON: you asked me to delete it',
    );
    const [request] = await project.requests();
    expect(request.issues.map(({ rule }) => rule)).toEqual(['hand-over', 'deleted-case']);
    await project.qgate(['approve', request.id]);
    expect(await project.turn(':')).toEqual([{}]);
  });

  test('a host that sends no answer gets no offer', async () => {
    const project = await withTurns();
    await project.prompt();
    project.write({ 'breaks-a': '' });
    expect((await project.stop(null)).reason).toMatch(/^(?!.*NEEDS A PERSON).*stop without editing/s);
  });

  test('Cursor sends its answer ahead of the stop', async () => {
    const project = await withTurns();
    const send = async (hook_event_name, fields = {}) => {
      const input = JSON.stringify({
        hook_event_name,
        conversation_id: 'c',
        workspace_roots: [project.path],
        ...fields,
      });
      return (await project.qgate(['hook', 'cursor'], { input })).json();
    };
    await send('beforeSubmitPrompt', { prompt: 'Thanks!' });
    project.write({ 'breaks-a': '' });
    await send('afterAgentResponse', { text: 'Done.' });
    expect((await send('stop')).followup_message).toMatch(OFFER);
    await send('afterAgentResponse', { text: HAND_OVER });
    expect([await send('stop'), await project.outcomes()]).toEqual([{}, ['block', 'approval']]);
  });
});

describe('a failure that an agent has left', () => {
  test('sends no later turn back, and lets none pass, until it is fixed', async () => {
    const project = await withTurns();
    await project.turn('touch breaks-a');
    await project.turn(':');
    const [block] = await project.turn('touch breaks-b');
    expect(block.reason).toContain(
      'of which 1 came before this change.\n```\ntest/cases.txt:7: b: b is wrong\n```',
    );
    await project.turn('rm breaks-b');
    await project.turn('rm breaks-a');
    expect(await project.outcomes()).toEqual([
      'block',
      'released',
      'unverified',
      'block',
      'released',
      'unverified',
      'pass',
    ]);
  });

  test('is told by its output where there is no report', async () => {
    const project = await withTurns('! ls breaks-*');
    await project.turn('touch breaks-a');
    await project.turn(':');
    await project.turn('touch breaks-b');
    expect(await project.outcomes()).toEqual(['block', 'released', 'unverified', 'block', 'released']);
  });

  test.each([SUITE, '! ls breaks-*'])(
    'is put to it again once a person has rejected it: %s',
    async (gate) => {
      const project = await withTurns(gate);
      await project.turn('touch breaks-a', HAND_OVER);
      await project.turn(':');
      await project.qgate(['reject', (await project.requests())[0].id]);
      await project.prompt();
      await project.stop();
      await project.stop();
      await project.turn(':');
      expect(await project.outcomes()).toEqual([
        'block',
        'approval',
        'unverified',
        'block',
        'released',
        'block',
        'released',
      ]);
    },
  );

  test('is new if it comes back after the person has undone it', async () => {
    const project = await withTurns();
    await project.turn('touch breaks-a');
    project.sh('git stash -qu');
    expect((await project.turn('touch breaks-a'))[0].decision).toBe('block');
  });

  test('is put to each of two sessions that were at work when it came', async () => {
    const project = await withTurns();
    await project.prompt();
    await project.prompt(undefined, { session_id: 'other' });
    project.write({ 'breaks-a': '' });
    await project.stop(undefined, { session_id: 'other' });
    expect((await project.stop()).decision).toBe('block');
  });
});

describe('in a run', () => {
  const withAgent = (script) =>
    createProject(
      {
        agent: { cmd: counted('agent', `cat > "$OUT/asked"; ${script}`) },
        gates: {
          test: { cmd: SUITE, onFail: 'resume-fix', maxResumeAttempts: 3 },
          later: 'sh runner.sh $QGATE_REPORT',
        },
      },
      suiteFiles('a pass', 'b pass'),
    );
  const BREAK = ['-m', 'Task', '--', 'touch', 'breaks-a'];

  test('it ends the fixes, and approval commits the change with all its failing tests known', async () => {
    const project = withAgent('echo "- NEEDS A PERSON: the test contradicts the task"');
    const { id, ...held } = await project.decide(['run', ...BREAK]);
    expect(held).toMatchObject({
      exit: 3,
      commit: null,
      issues: [{ rule: 'hand-over' }, { rule: 'failing-test' }, { rule: 'failing-test' }],
    });
    expect([project.ran(), project.status()]).toEqual([['agent'], '']);
    expect(readFileSync(project.out('asked'), 'utf8')).toMatch(OFFER);
    expect(await project.decide(['approve', id])).toMatchObject({ exit: 0, commit: project.head() });
    expect((await project.decide(['check'])).exit).toBe(0);
  });

  test('an approved change from a workspace can be merged', async () => {
    const project = withAgent('echo "NEEDS A PERSON: why not"');
    const { id } = await project.decide(['run', '--worktree', ...BREAK]);
    await project.qgate(['approve', id]);
    expect([(await project.qgate(['merge', '--all'])).status, project.read('breaks-a')]).toEqual([0, '']);
  });

  test('approval covers no test that the request did not list', async () => {
    const project = withAgent(':');
    const script = 'touch breaks-a breaks-c; echo "NEEDS A PERSON: as asked"';
    const { id } = await project.decide(['run', '--', 'sh', '-c', script]);
    project.write(cases('a pass', 'b pass', 'c pass'));
    project.sh('git commit -qam c');
    expect(await project.decide(['approve', id])).toMatchObject({ exit: 1, commit: null });
    expect(project.ran()).toEqual([]);
  });

  test('an agent that only echoes the offer has not handed over', async () => {
    const project = withAgent('cat "$OUT/asked"');
    expect([(await project.decide(['run', ...BREAK])).outcome, project.ran().length]).toEqual(['block', 3]);
  });

  test('an agent that changes nothing can still ask', async () => {
    const project = withAgent(':');
    const { id, exit } = await project.decide(['run', '--', 'echo', 'NEEDS A PERSON: which API?']);
    expect([exit, (await project.qgate(['approve', id])).status]).toEqual([3, 0]);
  });
});
