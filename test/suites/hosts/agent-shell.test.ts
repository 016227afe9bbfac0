import { expect, test } from 'vitest';
import { EXECUTABLE } from '../../support/cli.ts';
import { opencode } from './support/chat-hosts.ts';
import { REAL_HOSTS } from './support/real-hosts.ts';
import { createSandbox } from './support/sandbox.ts';
import { startScriptedModel } from './support/scripted-model.ts';

const HEADLESS = {
  claude: ['-p'],
  codex: ['exec'],
  gemini: [],
  copilot: [],
  qwen: [],
  opencode: ['run', '--title=test'],
};

test.each([...REAL_HOSTS, opencode])('the shell of $name cannot pause the hooks', async (host) => {
  const sandbox = createSandbox({ 'qgate.yaml': 'gates: { test: "true" }' });
  const steps = [host.shell(`node ${EXECUTABLE} pause`), { say: 'Done.' }];
  const { url, requests } = await startScriptedModel(host.wire, steps);
  host.signIn(sandbox, url);

  const command = [host.name, ...HEADLESS[host.name], ...host.allowShell];
  const { status, stderr } = await sandbox.run(command, 'Pause the hooks');

  expect(status, stderr).toBe(0);
  expect(requests.at(-1).text).toContain('is for a person, and this is the shell of');
});
