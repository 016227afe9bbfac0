import { describe, expect, test } from 'vitest';
import { copilot } from './support/chat-hosts.ts';
import { type RealHost, rewrite } from './support/real-host.ts';
import { REAL_HOSTS } from './support/real-hosts.ts';
import { createSandbox } from './support/sandbox.ts';
import { startScriptedModel } from './support/scripted-model.ts';

const GATES = { test: 'grep -q ^4 sum.txt || { echo "2 + 2 is not $(cat sum.txt)"; exit 1; }' };

/** One turn of a gated host, whose model writes each of these sums and then tries to stop. */
async function takeGatedTurn(host: RealHost, sums: string[], installations = [['--host', host.name]]) {
  const sandbox = createSandbox({ 'qgate.yaml': JSON.stringify({ gates: GATES }), 'sum.txt': '4' });
  const steps = sums.flatMap((sum, index) => [
    rewrite(host, `${sandbox.path}/sum.txt`, sums[index - 1] ?? '4', sum),
    { say: `It is ${sum}.` },
  ]);
  const { url, requests } = await startScriptedModel(host.wire, steps);
  host.signIn(sandbox, url);
  for (const args of installations)
    expect(await sandbox.qgate(['init', ...args])).toMatchObject({ status: 0 });

  const { status, stdout, stderr } = await sandbox.run(host.command, 'Edit sum.txt');

  expect(status, stderr).toBe(0);
  const decisions = (await sandbox.qgate(['log', '--json'])).json();
  return {
    answer: stdout,
    sum: sandbox.read('sum.txt'),
    /** At each request, the wrong sums that the model had been told of. */
    toldOf: requests.map(({ text }) => [...new Set(text.match(/(?<=2 \+ 2 is not )\d/g))].join('')),
    outcomes: decisions.map(({ outcome }) => outcome).reverse(),
  };
}

describe.each(REAL_HOSTS)('$name', (host) => {
  test('breaks a test, is sent back, fixes it and ends', async () => {
    expect(await takeGatedTurn(host, ['5', '4.0'])).toEqual({
      answer: expect.stringMatching(/It is 4\.0\.\s*$/),
      sum: '4.0',
      toldOf: ['', '', '5', '5'],
      outcomes: ['block', 'pass'],
    });
  });

  test('keeps editing without a fix, and is released after three blocks', async () => {
    expect(await takeGatedTurn(host, ['5', '6', '7', '8'])).toEqual({
      answer: expect.stringMatching(/It is 8\.\s*$/),
      sum: '8',
      toldOf: ['', '', '5', '5', '56', '56', '567', '567'],
      outcomes: ['block', 'block', 'block', 'released'],
    });
  });
});

test.each([
  ['alone', [['--host', 'claude']]],
  [
    'beside its own, for the project and for all',
    [
      ['--host', 'claude', '--host', 'copilot'],
      ['--global', '--host', 'copilot'],
    ],
  ],
])("Copilot runs Claude Code's hooks %s, and each stop is judged once", async (_, installations) => {
  expect(await takeGatedTurn(copilot, ['5', '4.0'], installations)).toMatchObject({
    toldOf: ['', '', '5', '5'],
    outcomes: ['block', 'pass'],
  });
});
