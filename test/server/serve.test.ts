import { once } from 'node:events';
import { request } from 'node:http';
import { json as readJson } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { qgate } from '../support/cli.ts';
import { stoppedClock } from '../support/clock.ts';
import { temporaryFolder } from '../support/folder.ts';
import { startModelServer } from '../support/model-server.ts';
import { GOOD, NEEDS_APPROVAL, serve } from './served.ts';

test('only a request with the token, for this host and from this origin, gets data', async () => {
  const cwd = temporaryFolder();
  const { url, link, token, call, child, finished } = await serve(cwd, {
    args: ['--allow-host', 'Gate.test'],
  });
  const { port } = new URL(url);
  expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);

  for (const [headers, status] of [
    [{}, 200],
    [{ authorization: `bearer ${token}`, origin: url }, 200],
    [{ host: `localhost:${port}` }, 200],
    [{ host: `[::1]:${port}` }, 200],
    [{ host: 'gate.test', origin: 'https://gate.test' }, 200],
    [{ authorization: '' }, 401],
    [{ authorization: token }, 401],
    [{ authorization: `Bearer ${token}x` }, 401],
    [{ host: `other.test:${port}` }, 403],
    [{ host: `localhost.other.test:${port}` }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
  ]) {
    expect([headers, (await call('/api/approvals', undefined, headers)).status]).toEqual([headers, status]);
  }
  expect(
    (await call(`/api/decisions?token=${token}`, undefined, { authorization: '' })).body.error.code,
  ).toBe('UNAUTHORIZED');

  expect((await call('/api/health', undefined, { authorization: '' })).body).toEqual({ status: 'ok' });
  const page = await call('/decisions/abc', undefined, { authorization: '' });
  expect(page.body).toContain('<script type="module" src="/assets/app.js">');
  for (const { headers } of [
    page,
    await call('/api/nothing'),
    await call('/', undefined, { host: 'other.test' }),
  ]) {
    expect(headers).toMatchObject({
      'content-security-policy':
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
    });
  }
  expect((await call('/api/projects')).headers['cache-control']).toBe('no-store');
  expect((await call('/assets/..%2fcli%2fqgate.cjs')).status).toBe(404);

  for (const [path, body, status, message] of [
    ['/api/review', '{"prompt":', 400, 'The body is not JSON'],
    ['/api/review', { prompt: 'Hi' }, 400, 'answer: Invalid input: expected string, received undefined'],
    ['/api/review', { ...GOOD, cmd: 'true' }, 400, 'Unrecognized key: "cmd"'],
    ['/api/review', { ...GOOD, session: 'x'.repeat(201) }, 400, 'The session must be 1 to 200 characters'],
    ['/api/decisions?limit=501', undefined, 400, 'limit: Too big'],
    ['/api/decisions?since=soon', undefined, 400, '"soon" is no time'],
    ['/api/decisions/%00', undefined, 400, 'id: must not hold a NUL'],
    ['/api/attempts/abc', undefined, 404, 'start `qgate serve` in its repository'],
  ]) {
    expect(await call(path, body)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(message) } },
    });
  }
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
    const send = (bytes: number) =>
      call('/api/review', JSON.stringify(GOOD).padEnd(bytes), { connection: 'keep-alive', ...headers });
    expect((await send(4 * 1024 * 1024)).body.outcome).toBe('pass');
    const refused = await send(4 * 1024 * 1024 + 1);
    expect([refused.status, refused.body.error.code]).toEqual([413, 'TOO_LARGE']);
  }

  const second = await qgate(['serve', '--port', port], { cwd });
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining(`Port ${port} is in use`) });
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ status: 0, stderr: '' });
});

test('a POST need not state its length, whether it is sent in chunks or has no body', async () => {
  const { call, url, token } = await serve(temporaryFolder({}));
  const asked = await call('/api/review', NEEDS_APPROVAL, { 'transfer-encoding': 'chunked' });
  expect([asked.status, asked.body.outcome]).toEqual([200, 'approval']);

  // As `curl -X POST` sends it.
  const bare = request(`${url}/api/approvals/${asked.body.approval}/approve`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    agent: false,
  });
  for (const name of ['content-length', 'transfer-encoding']) bare.removeHeader(name);
  const [response] = await once(bare.end(), 'response');
  expect(await readJson(response)).toMatchObject({ status: 'approved' });
});

test('a chosen token is never printed, and a review under way at SIGTERM still gets its answer', async () => {
  const { model } = await startModelServer(() => {
    if (!server.child.killed) server.child.kill('SIGTERM');
    return 'hang';
  });
  const cwd = temporaryFolder({ 'qgate.yaml': JSON.stringify({ review: { model } }) });
  const server = await serve(cwd, { env: { ...stoppedClock(), QGATE_TOKEN: 'my-own-token' } });
  expect((await server.call('/api/review', { ...GOOD, class: 'COMPLEX' })).body.outcome).toBe('unverified');
  const { status, json } = await server.finished;
  expect([status, json()]).toEqual([0, { url: server.url, link: `${server.url}/`, token: null }]);
});

test.each([
  [{ QGATE_AGENT: '1' }, {}, '`qgate serve` is for a person'],
  [{ QGATE_TOKEN: 'two words' }, {}, 'must be ASCII without spaces'],
  [{}, { 'qgate.yaml': 'mood: off' }, 'qgate.yaml:1'],
])('it refuses to start with %j %j', async (env, files, message) => {
  const result = await qgate(['serve', '--port', '0'], { cwd: temporaryFolder(files), env });
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
