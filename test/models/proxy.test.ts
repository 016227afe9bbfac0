import dns from 'node:dns';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { UnbilledError } from '../../src/models/completion.ts';
import { createCompletion } from '../../src/models/create-completion.ts';
import { startModelServer } from '../support/model-server.ts';

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  // Every name leads to loopback, so no request can leave this machine.
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A model, and a proxy that forwards plain requests to it and refuses tunnels. */
async function start() {
  const { model, baseUrl } = await startModelServer(() => ({ text: 'ok' }));
  const { port } = new URL(baseUrl);
  const seen: string[] = [];
  const proxy = createServer((incoming, response) => {
    const { method, url = '', headers } = incoming;
    seen.push(`${method} ${url} ${headers['proxy-authorization']}`);
    const options = { host: '127.0.0.1', port, method, path: new URL(url).pathname };
    incoming.pipe(request(options, (reply) => reply.pipe(response)));
  }).on('connect', ({ url }, socket) => {
    seen.push(`CONNECT ${url}`);
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    proxy.closeAllConnections();
    proxy.close();
  };
  onTestFinished(close);
  const ask = (origin: string) =>
    createCompletion({ ...model, baseUrl: `${origin}:${port}/v1` })({
      system: 'Judge.',
      prompt: 'Hello',
      maxOutputTokens: 5,
      signal: new AbortController().signal,
      deadline: Date.now(),
    }).then(
      ({ text }) => text,
      (error: Error) => error,
    );
  return { ask, seen, port, close, address: `127.0.0.1:${(proxy.address() as AddressInfo).port}` };
}

test('a request goes through the proxy, except to loopback and to the hosts in NO_PROXY', async () => {
  const { ask, seen, port, address } = await start();
  vi.stubEnv('HTTP_PROXY', `http://me:secret@${address}`);
  vi.stubEnv('NO_PROXY', 'inside.test');
  for (const host of ['model.test', 'model.inside.test', '127.0.0.1', 'localhost'])
    expect(await ask(`http://${host}`)).toBe('ok');
  expect(seen).toEqual([`POST http://model.test:${port}/v1/chat/completions Basic ${btoa('me:secret')}`]);
});

test('HTTPS asks for a tunnel, and a refusal names the variable and costs nothing', async () => {
  const { ask, seen, port, address } = await start();
  vi.stubEnv('https_proxy', address);
  expect(await ask('https://model.test')).toStrictEqual(
    new UnbilledError('the proxy refused the request (HTTP 407); check https_proxy and NO_PROXY'),
  );
  expect(await ask('http://model.test')).toBe('ok');
  expect(seen).toEqual([`CONNECT model.test:${port}`]);
});

test('a proxy that is down or miswritten is named, without its address', async () => {
  const { ask, address, close } = await start();
  close();
  vi.stubEnv('HTTP_PROXY', address);
  expect(await ask('http://model.test')).toStrictEqual(
    new UnbilledError(
      'the endpoint cannot be reached (ECONNREFUSED); check review.model.baseUrl, HTTP_PROXY and NO_PROXY',
    ),
  );
  vi.stubEnv('HTTP_PROXY', 'http://me:secret@');
  expect(await ask('http://model.test')).toStrictEqual(
    new UnbilledError('HTTP_PROXY is not the address of a proxy; write it as http://host:port'),
  );
});
