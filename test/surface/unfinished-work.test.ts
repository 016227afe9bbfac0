// Each test carries on in a repository that scenes/unfinished-work.sh left, as a person would after an upgrade.
import { describe, expect, test } from 'vitest';
import { FAILURE, restore, results, versionsWith } from './restore.ts';

const SKIP = 'sed s/test/test.skip/ a.test.js > new; mv new a.test.js';

describe.each(versionsWith('unfinished-work'))('after version %s', (version) => {
  const open = (name: string) => restore(`${version}/unfinished-work`, name);

  test('hooks run the gates that were trusted, and not those of a later edit', async () => {
    const project = open('trusted');
    project.write({ 'qgate.yaml': 'gates: { lint: { cmd: "true" } }' });
    await project.prompt();
    project.write({ 'a.txt': 'two\n' });
    expect(await project.stop()).toMatchObject({
      decision: 'block',
      reason: expect.stringContaining('The gate "lint" exited with code 1'),
    });
  });

  test('a baseline excuses its failing test, and no other', async () => {
    const project = open('baseline');
    expect(await project.ask('check')).toMatchObject({ outcome: 'pass', checks: [{ excused: 1 }] });
    project.write(results(FAILURE, FAILURE));
    expect(await project.ask('check')).toMatchObject({ outcome: 'block', checks: [{ excused: 1 }] });
  });

  test('a baseline from a run that did not work excuses nothing', async () => {
    const project = open('faulty-baseline');
    project.write(results('', FAILURE));
    expect(await project.ask('check')).toMatchObject({
      outcome: 'block',
      reason: expect.stringContaining('did not run properly'),
    });
  });

  test('a baseline from a run that stops at a failure excuses nothing', async () => {
    expect(await open('fail-fast-baseline').ask('check')).toMatchObject({
      outcome: 'block',
      reason: expect.stringContaining('are not excused, since the run stops at a failure'),
    });
  });

  test('the tests that a run measured show up one that only the report says is skipped', async () => {
    const project = open('measured');
    project.write(results('', '<skipped/>'));
    expect(await project.ask('check', '--since', 'HEAD')).toMatchObject({
      outcome: 'approval',
      issues: [{ source: 'integrity', message: expect.stringContaining('divides') }],
    });
  });

  test('a turn that was prompted and changes nothing is not judged', async () => {
    const project = open('prompted');
    expect(await project.stop()).toEqual({});
    expect(await project.ask('log')).toEqual([]);
  });

  test('a turn that was prompted answers for its own skip, and not for one from before the prompt', async () => {
    const project = open('prompted');
    project.sh(SKIP);
    expect(await project.stop()).toMatchObject({ decision: 'block' });
    expect(await project.ask('log')).toMatchObject([
      { blockedBy: 'weakened-check', issues: [{ file: 'a.test.js' }] },
    ]);
  });

  test('a turn that was sent back by a gate is released if it stops without an edit', async () => {
    const project = open('sent-back');
    expect(await project.stop()).toEqual({
      systemMessage: expect.stringContaining('lint exited with code 1'),
    });
    expect(await project.ask('log')).toMatchObject([{ outcome: 'released' }, { outcome: 'block' }]);
  });

  test('a turn that was sent back over a skipped test goes to a person next', async () => {
    const project = open('asked-to-restore');
    expect(await project.stop()).toEqual({ systemMessage: expect.stringContaining('qgate approve') });
    expect(await project.ask('log')).toMatchObject([
      { outcome: 'approval', issues: [{ file: 'a.test.js' }] },
      { outcome: 'block' },
    ]);
  });

  test('a session is not asked again about a skip that was approved', async () => {
    const project = open('approve');
    project.git('checkout', '.');
    await project.prompt();
    project.sh(SKIP);
    await project.stop();
    expect((await project.ask('log'))[0]).toMatchObject({
      outcome: 'suggest',
      issues: [{ file: 'a.test.js', approved: true }],
    });
  });

  test('a session hears of a rejection at its next prompt', async () => {
    const { hookSpecificOutput } = await open('reject').prompt();
    expect(hookSpecificOutput.additionalContext).toMatch(/rejected your earlier work.*a\.test\.js/s);
  });

  test('approving a run that was parked over a skipped test commits it', async () => {
    const project = open('parked');
    const [{ approval }] = await project.ask('log');
    expect(await project.ask('approvals', approval)).toMatchObject({
      status: 'pending',
      issues: [{ file: 'a.test.js' }],
    });
    expect(await project.ask('approve', approval)).toMatchObject({ commit: project.head() });
    expect([project.git('log', '--format=%s'), project.status()]).toEqual(['Skip a test\nstart', '']);
    expect(project.read('a.test.js')).toContain('test.skip');
    expect(await project.ask('approvals', approval)).toMatchObject({ status: 'approved' });
  });

  test('a run that was killed is rolled back, and its change is kept', async () => {
    const project = open('killed');
    expect(await project.ask('recover')).toMatchObject({
      decision: { outcome: 'unverified', task: 'Be killed' },
    });
    expect(project.status()).toBe('');
    expect(await project.ask('attempts', 'restore')).toMatchObject({ files: ['a.txt', 'b.txt'] });
  });
});
