// Each test carries on from what scenes/working-day.sh or scenes/night.sh left, with one kind of store.
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { serve } from '../server/served.ts';
import { FAILURE, type Restored, restore, results, versionsWith } from './restore.ts';

/** `connect` gives a restored project the shared store that was kept in the fixtures with this suffix. */
export function upgradeContract(suffix = '', connect = async (_project: Restored) => {}) {
  const opener =
    (version: string, scene: string) =>
    async (name: string, options = {}) => {
      const project = restore(`${version}/${scene}${suffix}`, name, options);
      await connect(project);
      return project;
    };

  describe.each(versionsWith(`working-day${suffix}`))('after a working day of version %s', (version) => {
    const open = opener(version, 'working-day');

    test('the commands and the API list all that they listed', async () => {
      const project = await open('day', { keepsTimes: true });
      expect(project.listed('log').map(({ kind, outcome }) => `${kind} ${outcome}`)).toEqual([
        ...['review approval', 'score pass', 'run approval', 'run block', 'run pass'],
        ...['hook pass', 'hook block', 'hook pass', 'check pass', 'check pass'],
      ]);
      await expectListings(project);
    });

    test('the turn that was under way is judged, by the trusted gates and the baseline', async () => {
      const project = await open('day');
      expect(await project.stop()).toMatchObject({
        decision: 'block',
        reason: expect.stringContaining('"lint"'),
      });
      project.write({ 'a.txt': 'one\nfinished\n' });
      expect(await project.stop()).toEqual({});
      expect((await project.ask('log'))[0]).toMatchObject({
        outcome: 'pass',
        checks: [{ name: 'lint' }, { name: 'test', excused: 1 }, { name: 'slow', status: 'skip' }],
      });
      expect(await project.ask('stats')).toMatchObject({ approvals: { pending: 2 } });
    });

    test('neither the cache nor the baseline hides a new failure', async () => {
      const project = await open('day');
      project.write(results(FAILURE, FAILURE));
      expect(await project.ask('check')).toMatchObject({
        outcome: 'block',
        checks: [{ status: 'fail' }, { status: 'fail', excused: 1 }, { status: 'pass' }],
      });
    });

    test('its requests can be approved, and its attempts restored', async () => {
      const project = await open('day');
      project.git('checkout', '.');
      const [review, , parked, rejected] = project.listed('log');
      expect(await project.ask('approve', review.approval)).toMatchObject({ status: 'approved' });
      expect(await project.ask('approve', parked.approval)).toMatchObject({ commit: project.head() });
      expect(project.git('log', '-2', '--format=%s')).toBe('Skip a test\nAdd a line');
      expect(await project.ask('approvals')).toEqual([]);
      await project.ask('attempts', 'restore', rejected.id);
      expect(project.read('a.txt')).toBe('bad\n');
    });
  });

  describe.each(versionsWith(`night${suffix}`))('after a night of version %s', (version) => {
    const open = opener(version, 'night');

    test('the commands and the API list all that they listed', async () => {
      const project = await open('night', { keepsTimes: true });
      expect(project.listed('log')).toHaveLength(6);
      await expectListings(project);
    });

    test('the night shows what still waits, and all of that can be merged', async () => {
      const project = await open('night');
      const { call } = await serve(project.path, { env: project.env });
      const [{ id }] = (await call('/api/nights')).body.nights;
      const { tasks } = (await call(`/api/nights/${id}`)).body;
      expect(tasks.map(({ title, state, toMerge }) => [title, state, toMerge !== undefined])).toEqual([
        ['Add b', 'pass', false],
        ['Add c', 'pass', true],
        ['Break it', 'block', false],
        ['Skip a test', 'approval', false],
        ['Ask first', 'approval', false],
      ]);
      expect((await call(`/api/decisions/${tasks[1].run}/work`)).body).toMatchObject({
        prompt: 'Add c',
        changes: [{ diff: { files: [{ path: 'c.txt' }] } }],
      });

      expect(await project.ask('approve', tasks[3].request.id)).toMatchObject({
        branch: 'qgate/skip-a-test',
      });
      expect(await project.run('merge', '--all')).toMatchObject({ status: 0 });
      expect(project.git('ls-files', '?.txt')).toBe('a.txt\nb.txt\nc.txt');
      expect([project.read('a.test.js'), project.status()]).toEqual([
        expect.stringContaining('test.skip'),
        '',
      ]);
    });

    test('resuming the list runs only a new task, with the settings for workspaces and notices', async () => {
      const project = await open('night');
      appendFileSync(`${project.path}/tasks.md`, '- Add d\n');
      await project.run('run', '--tasks', 'tasks.md', '--resume', '--', 'sh', 'agent.sh');
      const notice = JSON.parse(readFileSync(`${project.env.HOME}/notified`, 'utf8'));
      expect(notice).toMatchObject({ outcome: 'pass', branch: 'qgate/add-d' });
      expect(
        await project.ask('review', '--prompt', 'Is it safe?', '--answer', 'We guarantee it.'),
      ).toMatchObject({
        outcome: 'block',
        issues: [{ message: expect.stringContaining('pattern') }],
      });
    });

    test('a failure that was handed over is excused once its request is approved', async () => {
      const project = await open('handed-over');
      const [request] = await project.ask('log');
      expect(request).toMatchObject({ outcome: 'approval', reason: expect.stringContaining('expects 3') });
      await project.ask('approve', request.approval);
      expect(await editInNewSession(project)).toMatchObject({ outcome: 'pass', checks: [{ excused: 1 }] });
    });

    test("an agent's break is still not an old failure", async () => {
      const decision = await editInNewSession(await open('broken'));
      expect(decision).toMatchObject({ outcome: 'unverified', checks: [{ cause: 'left-red' }] });
    });

    test('the baseline of a long suite excuses its failing test, and no other', async () => {
      const project = await open('long-suite');
      expect(await project.ask('check')).toMatchObject({ outcome: 'pass', checks: [{ excused: 1 }] });
      const failing = `<testcase name="case-1000">${FAILURE}</testcase>`;
      project.write({
        'results.xml': project.read('results.xml').replace('<testcase name="case-1000"/>', failing),
      });
      expect(await project.ask('check')).toMatchObject({ outcome: 'block', checks: [{ excused: 1 }] });
    });

    test('a pause holds until it is ended', async () => {
      const project = await open('paused');
      expect(await editInNewSession(project, 'bad\n')).toMatchObject({
        outcome: 'unverified',
        reason: expect.stringContaining('paused'),
      });
      await project.ask('resume');
      expect(await editInNewSession(project, 'worse\n')).toMatchObject({ outcome: 'block' });
    });
  });
}

async function expectListings({ path, env, ask, listed }: Restored) {
  const [decisions, approvals, attempts] = ['log', 'approvals', 'attempts'].map(listed);
  // The other figures depend on today's date.
  const { days: _days, perDay: _perDay, ...stats } = listed('stats');
  const answers = await Promise.all(['log', 'approvals', 'attempts', 'stats'].map((command) => ask(command)));
  expect(answers).toMatchObject([decisions, approvals, attempts, stats]);

  const { call } = await serve(path, { env });
  const get = async (route: string, query = '') => (await call(`/api/${route}${query}`)).body;
  const here = `?project=${encodeURIComponent(path)}`;
  const withoutTexts = decisions.map(({ texts: _texts, ...decision }) => decision);
  expect(await get('decisions', here)).toMatchObject({ decisions: withoutTexts });
  expect(await get('stats', here)).toMatchObject(stats);
  expect(await get('attempts')).toMatchObject({ attempts });
  const pages = [
    ...decisions.flatMap(({ id }) => [`decisions/${id}/work`, `logs?decision=${id}`]),
    ...approvals.flatMap(({ id }) => [`approvals/${id}`, `approvals/${id}/work`]),
    ...attempts.map(({ id }) => `attempts/${id}`),
  ];
  for (const page of pages) expect([page, (await call(`/api/${page}`)).status]).toEqual([page, 200]);
}

/** The decision on a turn that writes this text. */
async function editInNewSession(project: Restored, text = 'one\nmore\n') {
  const session = randomUUID();
  await project.prompt(session);
  project.write({ 'a.txt': text });
  await project.stop(session);
  return (await project.ask('log'))[0];
}
