import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createReviewer } from '../../src/index.ts';
import { stoppedClock } from '../support/clock.ts';
import { createHookedProject } from '../support/hooked.ts';
import { createProject } from '../support/project.ts';
import { scriptedReviewer } from '../support/reviewer.ts';

/** The URL of a server that treats each connection so, and never speaks PostgreSQL. */
async function brokenServer(treat = (socket) => socket.destroy()) {
  const server = createServer(treat).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `postgres://me:hunter2@127.0.0.1:${server.address().port}/qgate`;
}

test.each([
  ['hangs up', undefined],
  ['never answers', (socket) => socket.resume()],
])('when the server %s, a gate still decides, and the audit file has it', async (_name, treat) => {
  const project = createProject({ gates: { test: 'false' }, store: await brokenServer(treat) });
  const { status, stdout, json } = await project.qgate(['check', '--json']);
  expect([status, json().notes]).toEqual([1, [expect.stringContaining('qgate log --import')]]);
  expect(JSON.parse(readFileSync(`${process.env.QGATE_HOME}/audit_wal.jsonl`, 'utf8')).id).toBe(json().id);
  expect(stdout).not.toContain('hunter2');
});

test('no model is paid for, and the loop breaker still works', async () => {
  const reviewer = await scriptedReviewer(() => ({ score: 90 }), { store: await brokenServer() });
  expect([await reviewer.ask(), reviewer.requests]).toMatchObject([
    { reviewer: 'heuristics', degraded: 'budget' },
    [],
  ]);
  expect(await reviewer.outcomes(...Array(4).fill({ answer: '' }))).toEqual([
    'block',
    'block',
    'block',
    'released',
  ]);
  const doubtful = { answer: "I'm sorry, but I can't help with that.", phase: 'phase_1_arch' };
  expect(await reviewer.ask(doubtful)).toMatchObject({
    outcome: 'approval',
    approval: null,
    text: expect.stringContaining('could not be stored'),
  });
});

test('a hook still sends the agent back, and an idle one does not connect', async () => {
  let connections = 0;
  const store = await brokenServer((socket) => ++connections && socket.destroy());
  const project = await createHookedProject({ gates: { test: 'test ! -f new' }, store });
  expect([await project.prompt(), await project.stop(), connections]).toEqual([{}, {}, 0]);
  project.write({ new: '' });
  // qgate tries a server again two seconds after it has failed.
  const { decision } = await project.stop('Done.', {}, { env: stoppedClock() });
  expect([decision, connections]).toEqual(['block', 1]);
});

test.each(['123/hunter2', '123#hunter2', '123?hunter2', 'hunter2/x'])(
  'the password %s, not encoded, is refused unseen',
  async (password) => {
    const { port } = new URL(await brokenServer());
    const reviewer = createReviewer({
      store: `postgres://localhost:${password.replace('123', port)}@127.0.0.1:${port}/qgate`,
    });
    onTestFinished(() => reviewer.close());
    await expect(reviewer.approvals()).rejects.toThrow(
      "The store's URL is ambiguous. In a password or an option, write / as %2F, ? as %3F, # as %23 and @ as %40.",
    );
  },
);
