import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { locateProject } from '../../src/config/locate.ts';
import { GateLock } from '../../src/pipeline/gate-lock.ts';
import { startJob, withJob } from '../../src/pipeline/job.ts';
import { recordBaseline } from '../../src/workflows/check/baseline.ts';
import { check } from '../../src/workflows/check/check.ts';
import { EXECUTABLE } from '../support/cli.ts';
import { stopOwnClock, stoppedClock } from '../support/clock.ts';
import { createHookedProject } from '../support/hooked.ts';
import { eventually, waitForLine } from '../support/processes.ts';
import { counted, createProject } from '../support/project.ts';

const claims = () => readdirSync(`${process.env.QGATE_HOME}/gate-locks`);
const waitForWaiters = (count) =>
  eventually(() => claims().filter((name) => name.endsWith('.waits'))).toHaveLength(count);

/** Holds the lock of a project's gates in this process, for the length of `work`. */
const whileLocked = (cwd, work) =>
  withJob(locateProject(cwd), { cwd }, async (job) => {
    const lock = new GateLock(job);
    await lock.run({ label: 'holder' }, () => work(job)).finally(() => lock.release());
  });

test('gates wait for a holder until it dies, a hook goes first, and its deadline ends the wait', async () => {
  const project = await createHookedProject({
    gates: {
      one: { cmd: counted('$WHO-1', '[ $WHO != holder ] || sleep 600'), cache: false },
      two: { cmd: counted('$WHO-2'), cache: false },
    },
  });
  const holder = project.start(['check'], { env: { WHO: 'holder' } });
  onTestFinished(() => holder.child.kill('SIGKILL'));
  await waitForLine(project.out('ran'));
  const person = project.qgate(['check'], { env: { WHO: 'person' } });
  await waitForWaiters(1);

  const late = await project.stop(
    'Done.',
    { session_id: 'late' },
    { args: ['--deadline', '700ms'], env: stoppedClock() },
  );
  expect(late.decision).toBeUndefined();
  expect(late.systemMessage).toContain(
    `waiting for other gates of this repository (process ${holder.child.pid})`,
  );

  const hook = project.stop('Done.', {}, { env: { WHO: 'hook' } });
  await waitForWaiters(2);
  holder.child.kill('SIGKILL');
  expect([await hook, (await person).status]).toEqual([{}, 0]);
  expect((await person).stderr).toContain(`waiting: other gates of this repository are running`);
  expect([project.ran(), claims()]).toEqual([['holder-1', 'hook-1', 'hook-2', 'person-1', 'person-2'], []]);
});

test('a gate may run qgate, parallel gates share the lock, and a fix runs without it', async () => {
  const meet = (own, other) => `touch "$OUT/${own}"; until [ -f "$OUT/${other}" ]; do sleep 0.01; done`;
  const project = createProject(
    {
      parallel: true,
      gates: {
        nested: `${meet('a', 'b')}; cd inner; test -f ../fixed || "${process.execPath}" "${EXECUTABLE}" check`,
        fixed: {
          cmd: `${meet('b', 'a')}; test -f fixed`,
          onFail: 'autofix',
          autofixCmd: 'test -z "$(ls "$QGATE_HOME/gate-locks")" && touch fixed',
        },
      },
    },
    { 'inner/qgate.yaml': JSON.stringify({ gates: { inner: counted('inner') } }) },
  );
  expect([(await project.decide(['check', '--fix'])).outcome, project.ran()]).toEqual(['pass', ['inner']]);
});

test('jobs of one process take turns, outside the time-out and up to a cap, and a job never waits for itself', async () => {
  const gates = { test: { cmd: 'true', timeout: '10m', onFail: 'autofix', autofixCmd: 'touch fixed' } };
  const project = createProject({ gates });
  const options = { cwd: project.path, fix: true, only: [], cache: false };
  stopOwnClock('date');
  const passing = (minutes) => (progress) => {
    if (progress.type === 'gates-waiting') vi.setSystemTime(Date.now() + minutes * 60_000);
  };

  await check(options);
  let patient: Promise<unknown>;
  await whileLocked(project.path, async (job) => {
    const again = new GateLock({ ...job });
    expect(await again.run({ label: 'base' }, async () => 'ran')).toBe('ran');
    await again.release();
    expect((await check({ ...options, cache: true })).checks).toMatchObject([{ cached: true }]);

    expect(await check({ ...options, onProgress: passing(120) })).toMatchObject({
      outcome: 'unverified',
      checks: [{ status: 'skip', cause: 'busy' }],
    });
    await expect(recordBaseline({ ...options, onProgress: passing(120) })).rejects.toThrow('gave up after');
    const overlapping = startJob({ ...job, config: { ...job.config, workspace: { overlap: true } } });
    expect(await new GateLock(overlapping).run({ label: 'beside' }, async () => 'ran')).toBe('ran');

    patient = check({ ...options, onProgress: passing(119) });
    await waitForWaiters(1);
  });
  expect([(await patient).outcome, project.status(), claims()]).toEqual(['pass', '', []]);
});
