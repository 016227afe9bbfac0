import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { temporaryFolder } from '../support/folder.ts';
import { eventually } from '../support/processes.ts';
import { counted, createProject } from '../support/project.ts';
import { EMPTY, GOOD, NEEDS_APPROVAL, serve } from './served.ts';

const CONFIDENT = { use: 'threshold', name: 'confident', field: 'confidence', minValue: 0.8 };

/** Calls the API, and holds each response to the description that the server gives of itself. */
async function describedBy({ call }) {
  const { body: description } = await call('/api/openapi.json');
  // Closed, so that a field which the description lacks is a failure.
  const { paths, components } = JSON.parse(
    JSON.stringify(description).replaceAll('#/components/schemas/', '#/$defs/'),
    (_, value) => (value?.properties ? { ...value, additionalProperties: false } : value),
  );
  const unused = new Set(Object.values(paths).flatMap(Object.values));
  async function api(path: string, body?: object) {
    const [, methods] = Object.entries(paths).find(([template]) =>
      new RegExp(`^${template.replace('{id}', '[^/]+')}(\\?|$)`).test(path),
    );
    const operation = methods[body ? 'post' : 'get'];
    const response = await call(path, body);
    const { schema } = operation.responses[response.status].content['application/json'];
    z.fromJSONSchema({ ...schema, $defs: components.schemas }).parse(response.body);
    if (response.status === 200) unused.delete(operation);
    return response.status === 200 ? response.body : response.status;
  }
  return { api, description, unused };
}

test('every route does its job, and answers as the OpenAPI description says', async () => {
  const project = createProject(
    { gates: { test: counted('test') }, score: { checkers: [CONFIDENT] } },
    { 'a.test.js': "test('adds', () => {});\n" },
  );
  const parked = await project.decide([
    'run',
    '-m',
    'Skip it',
    '--',
    'sh',
    '-c',
    `echo "test.skip('adds', () => {});" > a.test.js`,
  ]);
  const [head, ran] = [project.head(), project.ran()];
  const { api, description, unused } = await describedBy(
    await serve(project.path, { args: ['--apply'], env: { OUT: project.out('') } }),
  );
  expect(description.openapi).toBe('3.1.0');
  expect(await api('/api/health')).toEqual({ status: 'ok' });
  expect(description.paths['/api/health'].get.security).toEqual([]);

  const good = await api('/api/review', { ...GOOD, session: 'one' });
  const blocked = await api('/api/review', { ...EMPTY, session: 'one' });
  const asked = await api('/api/review', NEEDS_APPROVAL);
  const scored = await api('/api/score', { result: { confidence: 0.9 }, task: 'A video' });
  expect([parked, good, blocked, asked, scored].map(({ outcome }) => outcome)).toEqual([
    'approval',
    'pass',
    'block',
    'approval',
    'pass',
  ]);
  expect(good.text).toBe(GOOD.answer);

  const list = async (query: string) => {
    const { decisions, next } = await api(`/api/decisions?${query}`);
    return [decisions.map(({ id }) => id), next];
  };
  expect(await list('limit=3')).toEqual([[scored.id, asked.id, blocked.id], blocked.id]);
  expect(await list(`limit=2&before=${blocked.id}`)).toEqual([[good.id, parked.id], null]);
  expect(await list('outcome=pass&kind=review&since=1h')).toEqual([[good.id], null]);
  expect(await list('session=one')).toEqual([[blocked.id, good.id], null]);
  expect(await list('until=2001-01-01')).toEqual([[], null]);
  expect(await api('/api/projects')).toEqual({ projects: [project.path] });

  await api(`/api/decisions/${blocked.id}/label`, { label: 'bad' });
  expect((await api(`/api/decisions/${blocked.id}`)).label).toBe('bad');
  expect(await api('/api/decisions/nothing')).toBe(404);
  expect(await api('/api/stats')).toMatchObject({ decisions: 5, labels: { precision: { count: 1, of: 1 } } });

  expect((await api('/api/approvals')).approvals.map(({ id }) => id)).toEqual([asked.id, parked.id]);
  expect((await api(`/api/approvals/${asked.id}`)).text).toBe(NEEDS_APPROVAL.answer);
  const answers = await Promise.all(
    [1, 2, 3].map(() => api(`/api/approvals/${asked.id}/reject`, { note: 'Too thin' })),
  );
  expect(answers.filter((answer) => answer !== 409)).toMatchObject([
    { status: 'rejected', note: 'Too thin', text: null },
  ]);
  expect(await api('/api/approvals/nothing/approve', {})).toBe(404);

  expect(await api('/api/attempts')).toMatchObject({
    repository: project.path,
    attempts: [{ id: parked.id }],
  });
  expect((await api(`/api/attempts/${parked.id}`)).diff).toContain("+test.skip('adds'");
  expect(await api('/api/attempts/HEAD')).toBe(404);

  expect((await api(`/api/approvals/${parked.id}/approve`, {})).status).toBe('consented');
  expect([project.head(), project.status(), project.ran()]).toEqual([head, '', ran]);
  expect((await api(`/api/approvals/${parked.id}/work`)).change).toMatchObject({ added: 1, removed: 1 });
  const action = `/api/actions/${parked.id}`;
  await api(action, { kind: 'apply' });
  await eventually(async () => (await api(`${action}?kind=apply`)).latest.status).toBe('done');
  expect((await api('/api/approvals?answered=9')).approvals).toMatchObject([
    { id: asked.id },
    { id: parked.id, commit: project.head() },
  ]);

  await project.qgate(['run', '--tasks', '-', '--', 'sh', '-c', 'echo Done; touch b'], { input: 'Add b' });
  const [night] = (await api('/api/nights')).nights;
  const [task] = (await api(`/api/nights/${night.id}`)).tasks;
  expect(task).toMatchObject({ title: 'Add b', branch: 'qgate/add-b', toMerge: task.run });
  expect(await api(`/api/decisions/${task.run}/work`)).toMatchObject({ prompt: 'Add b', answer: 'Done' });
  const [log] = (await api(`/api/logs?decision=${task.run}`)).logs;
  expect((await api(`/api/logs/${log.id}`)).text).toBe('Done\n');
  expect([...unused]).toEqual([]);
});

test('no request runs a command, and the configuration is the one from the start', async () => {
  const checkers = [CONFIDENT, { use: 'gate', gate: 'test' }, { use: './own.mjs' }];
  const project = createProject(
    { gates: { test: counted('test') }, score: { checkers }, review: { model: { provider: 'claude' } } },
    { 'own.mjs': "(await import('node:fs')).appendFileSync(process.env.OUT + '/ran', 'module');" },
  );
  const bin = temporaryFolder();
  writeFileSync(`${bin}/claude`, `#!/bin/sh\n${counted('claude')}`, { mode: 0o755 });
  const { call } = await serve(project.path, {
    env: { OUT: project.out(''), PATH: `${bin}:${process.env.PATH}` },
  });
  project.write({ 'qgate.yaml': 'mode: off' });
  const ruling = async (path: string, request: object) => {
    const { body } = await call(path, request);
    return `${body.outcome}: ${body.reason}`;
  };

  const why = 'could not check: `qgate serve` runs no command or module; use `qgate score`';
  expect(await ruling('/api/score', { result: { confidence: 1 } })).toBe(
    `unverified: test ${why}; ./own.mjs ${why}`,
  );
  expect(await ruling('/api/score', { result: { confidence: 1 }, only: ['confident'] })).toBe(
    'pass: every check passed',
  );
  expect(await ruling('/api/score', { result: { confidence: 0 } })).toBe(
    'block: the score of 0 is under 0.6',
  );
  expect(await ruling('/api/review', { ...GOOD, class: 'COMPLEX' })).toBe(
    'unverified: the critic is the program claude, and `qgate serve` runs no command',
  );
  expect(await ruling('/api/review', { ...EMPTY, class: 'COMPLEX' })).toBe(
    'block: heuristics found a critical issue',
  );
  expect(await ruling('/api/review', GOOD)).toBe(
    'pass: the heuristics found nothing, and no critic read the answer',
  );
  expect(project.ran()).toEqual([]);
});

test("a review's ready checkers run, and its commands and modules are gaps", async () => {
  const checkers = [{ use: 'secrets' }, { use: 'command', cmd: counted('own') }, { use: './own.mjs' }];
  const project = createProject({ review: { checkers } });
  const { call } = await serve(project.path, { env: { OUT: project.out('') } });
  const why = 'could not check: `qgate serve` runs no command or module; use `qgate review`';
  expect((await call('/api/review', GOOD)).body).toMatchObject({
    outcome: 'unverified',
    reason: `command ${why}; ./own.mjs ${why}`,
  });
  expect((await call('/api/review', { ...GOOD, answer: '4111 1111 1111 1111' })).body.outcome).toBe('block');
  expect(project.ran()).toEqual([]);
});

test('while the store cannot be used the answer is 503, and then it recovers', async () => {
  const { call } = await serve(temporaryFolder());
  const home = process.env.QGATE_HOME;
  renameSync(home, `${home}.away`);
  writeFileSync(home, '');
  expect(await call('/api/decisions')).toMatchObject({
    status: 503,
    body: { error: { code: 'UNAVAILABLE', message: expect.stringContaining('Cannot open the store') } },
  });
  rmSync(home);
  renameSync(`${home}.away`, home);
  expect(await call('/api/decisions')).toMatchObject({ status: 200, body: { decisions: [], next: null } });
});
