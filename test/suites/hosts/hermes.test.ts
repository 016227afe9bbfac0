import { expect, test } from 'vitest';
import { startModelServer } from '../../support/model-server.ts';
import { hermes as realHermes } from './support/chat-hosts.ts';
import { createSandbox } from './support/sandbox.ts';
import { type Step, startScriptedModel } from './support/scripted-model.ts';

const TEST = 'grep -q ^4 sum.txt || { echo "2 + 2 is not $(cat sum.txt)"; exit 1; }';

const write = (content: string): Step => ({ tool: 'write_file', input: { path: 'sum.txt', content } });

async function createHermes(steps: Step[], config = {}) {
  const sandbox = createSandbox({
    'sum.txt': '4\n',
    'qgate.yaml': JSON.stringify({ gates: { test: { cmd: TEST } }, ...config }),
  });
  const model = await startScriptedModel(realHermes.wire, steps);
  realHermes.signIn(sandbox, model.url);
  expect(await sandbox.qgate(['init', '--host', 'hermes'])).toMatchObject({ status: 0 });
  return {
    ...sandbox,
    /** What the model was last told, at each request. */
    heard: () => model.requests.map(({ body }) => body.messages.at(-1).content),
    outcomes: async () => (await sandbox.qgate(['log', '--json'])).json().map(({ outcome }) => outcome),
    async ask(prompt: string) {
      const { status, stdout, stderr } = await sandbox.run(['hermes', '-z', prompt]);
      expect(status, stderr).toBe(0);
      return stdout;
    },
  };
}

test('Hermes breaks a test, is sent back, fixes it and ends', async () => {
  const hermes = await createHermes([write('5\n'), { say: 'Done.' }, write('4.0\n'), { say: 'Fixed.' }]);
  expect(await hermes.ask('Edit sum.txt')).toBe('Fixed.\n');
  expect(hermes.heard()).toHaveLength(4);
  expect(hermes.heard()[2]).toContain('2 + 2 is not 5');
  expect(await hermes.outcomes()).toEqual(['pass', 'block']);
});

test('Hermes keeps editing without a fix, and is released after three blocks', async () => {
  const hermes = await createHermes(
    [5, 6, 7, 8].flatMap((sum) => [write(`${sum}\n`), { say: `It is ${sum}.` }]),
  );
  expect(await hermes.ask('Edit sum.txt')).toMatch(/^It is 8\.\n\n---\n\nqgate.*\btest\b/s);
  expect(hermes.heard()).toHaveLength(8);
  expect(await hermes.outcomes()).toEqual(['released', 'block', 'block', 'block']);
});

test('an edit through the terminal, which Hermes does not verify, is still gated', async () => {
  const hermes = await createHermes([
    { tool: 'terminal', input: { command: 'echo 5 > sum.txt' } },
    { say: 'Done.' },
  ]);
  expect(await hermes.ask('Edit sum.txt')).toMatch(/^qgate blocked .*\btest\b.*\n\n---\n\nDone\.\n$/s);
  expect(await hermes.outcomes()).toEqual(['block']);
});

test('a blocked answer gets its header, and keeps its text', async () => {
  const issues = [{ severity: 'critical', message: 'It compares nothing.' }];
  const { model } = await startModelServer(() => ({ score: 20, issues }));
  const hermes = await createHermes([{ say: '用 Postgres。' }], { review: { model } });
  expect(await hermes.ask('Compare three databases for a payment service, and write a migration plan.')).toBe(
    'qgate blocked this answer (score 20 of 100).\n\n- [critical] It compares nothing.\n\n' +
      'The original answer follows, unchanged.\n\n---\n\n用 Postgres。\n',
  );
  expect(await hermes.outcomes()).toEqual(['block']);
});

test('a terminal that has streamed the answer shows the notice too', async () => {
  const hermes = await createHermes([write('5\n'), { say: 'Done.' }, { say: 'I cannot fix it.' }]);
  const { stdout, stderr } = await hermes.run(['hermes', 'chat', '-q', 'Edit sum.txt']);
  expect(stdout).toContain('I cannot fix it.');
  expect((stdout + stderr).match(/qgate warning/g)).toHaveLength(1);
});

test('once uninstalled, Hermes is not gated', async () => {
  const hermes = await createHermes([write('5\n'), { say: 'Done.' }]);
  expect(await hermes.qgate(['uninstall'])).toMatchObject({ status: 0 });
  expect(await hermes.ask('Edit sum.txt')).toBe('Done.\n');
  expect(await hermes.outcomes()).toEqual([]);
});
