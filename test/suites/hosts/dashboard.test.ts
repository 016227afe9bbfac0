import { expect, test } from 'vitest';
import { serve } from '../../server/served.ts';
import { eventually } from '../../support/processes.ts';
import { useBrowser } from '../browser/support/pages.ts';
import { claude } from './support/real-hosts.ts';
import { createSandbox } from './support/sandbox.ts';
import { startScriptedModel } from './support/scripted-model.ts';

const open = useBrowser();

test("a person goes from Claude Code's turn to its request, and rejects it", async () => {
  const sandbox = createSandbox({
    'qgate.yaml': 'gates: { test: "true" }',
    'sum.test.js': "test('adds', () => {});\n",
  });
  const { url } = await startScriptedModel(claude.wire, [
    claude.write(`${sandbox.path}/sum.test.js`, "test.skip('adds', () => {});\n"),
    { say: 'The suite is quiet now.' },
    { say: 'The test has to stay skipped.' },
  ]);
  claude.signIn(sandbox, url);
  expect(await sandbox.qgate(['init', '--host', 'claude'])).toMatchObject({ status: 0 });
  const { status, stderr } = await sandbox.run(claude.command, 'Edit sum.test.js');
  expect(status, stderr).toBe(0);

  const { link } = await serve(sandbox.path, { env: { QGATE_HOME: `${sandbox.home}/.qgate` } });
  const { page, follow, sees } = await open(link);
  await follow('Decisions');
  const rows = page.locator('.decision-row', { hasText: 'Edit sum.test.js' });
  await eventually(() => rows.locator('.badge').allTextContents()).toEqual(['approval', 'block']);
  await rows.first().click();
  await sees('The test has to stay skipped.');
  await sees("test.skip('adds'");

  await follow('Open in the inbox');
  await page.getByRole('button', { name: /^Reject/ }).click();
  await eventually(async () => (await sandbox.qgate(['approvals', '--json'])).json()).toEqual([]);
});
