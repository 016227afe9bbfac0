import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../../server/served.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createHookedProject } from '../../support/hooked.ts';
import { eventually } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';
import { SUITE, suiteFiles } from '../../support/suite.ts';
import { PHONE, useBrowser } from './support/pages.ts';
import { sharedByFile } from './support/shared.ts';

const SKIP = `echo "test.skip('adds', () => {});" > a.test.js`;
const HUGE = `seq -f 'line %.0f of a file that a program wrote' 60000 > 0.txt; echo new > z.js`;

const open = useBrowser();
const world = sharedByFile(async () => {
  const hold = join(temporaryFolder(), 'hold');
  const shop = createProject(
    { gates: { test: `while [ -f ${hold} ]; do sleep 0.05; done; test ! -f bug` } },
    { 'a.test.js': "test('adds', () => {});\n", 'a.txt': 'one\n' },
  );
  const blog = await createHookedProject({ gates: { test: SUITE } }, suiteFiles('a pass', 'b fail'));
  const run = async (project, task: string, script: string, ...flags: string[]) =>
    (await project.decide(['run', ...flags, '-m', task, '--', 'sh', '-c', script])).id;

  const huge = await run(shop, 'Import the prices', `${SKIP}; ${HUGE}`);
  const conflicting = await run(shop, 'Count to two', `${SKIP}; echo two > a.txt`);
  const isolated = await run(shop, 'Add a basket', `${SKIP}; echo new > basket.js`, '--worktree');
  const red = await run(shop, 'Add a bug', 'touch bug');
  const hidden = await run(blog, 'Make the tests pass', `echo 'a pass' > test/cases.txt`);
  await blog.prompt('Write a failing test for drafts');
  blog.sh('echo "drafts fail" >> test/cases.txt');
  await blog.stop('I added it.\n\nNEEDS A PERSON: you asked for a red test.');
  shop.sh('echo three > a.txt; git commit -qam later');

  const served = await serve(temporaryFolder(), { args: ['--apply'] });
  const at = (path: string) => `${served.url}${path}#token=${served.token}`;
  return { ...served, at, hold, shop, blog, huge, conflicting, isolated, red, hidden };
});

test('a request starts with what replay proved or why the agent handed over, and the keyboard answers it', async () => {
  const { at, call, hidden } = world;
  const { page, button, follow, sees } = await open(at(`/inbox/${hidden}`));
  await page
    .getByRole('region', { name: 'Replay proved' })
    .getByText('does not fix the failing test')
    .waitFor();

  await page.getByLabel('Note').pressSequentially('a jar');
  for (const key of ['Escape', 'a', 'Space', 'Enter', 'a', 'x', 'Enter', 'j']) await page.keyboard.press(key);
  await page.getByRole('heading', { name: 'Write a failing test for drafts' }).waitFor();
  await page.getByRole('region', { name: 'handed over' }).getByText('you asked for a red test.').waitFor();
  await page.getByRole('region', { name: 'Failed checks' }).getByText('drafts is wrong').waitFor();
  expect((await call(`/api/approvals/${hidden}`)).body.status).toBe('pending');

  for (const key of ['a', 'Enter']) await page.keyboard.press(key);
  await sees('Approved');
  await page.keyboard.press('k');
  await eventually(() => page.getByLabel('Note').inputValue()).toBe('a jar');
  await button('Approve').click();
  await sees(': a jar');
  for (const key of ['r', 'Enter']) await page.keyboard.press(key);
  await sees('Rejected');
  expect((await call(`/api/approvals/${hidden}`)).body).toMatchObject({ status: 'rejected', note: null });

  await follow('Answered');
  await page.reload();
  await eventually(() => page.locator('.card-row .badge').allTextContents()).toEqual([
    'approved',
    'rejected',
  ]);
  await sees('drafts fail');
  await follow(/Make the tests pass/);
  await sees('b fail');
  await page.getByRole('link', { name: hidden }).last().click();
  await sees('Its request was rejected.');
});

test('on a phone, what the diff leaves out is said beside Approve', async () => {
  const { page, sees, overflow } = await open(world.at(`/inbox/${world.huge}`), PHONE);
  await sees("test.skip('adds'");
  expect(await page.locator('.verdict .notice').textContent()).toBe(
    'The diff below leaves out 1 file, for size: 0.txt (+60,000 −0). Your answer is for all 3 files, +60,002 −1.',
  );
  expect(await overflow()).toBe(0);
});

test('a conflict shows its cause, and a restore that is committed by hand closes the request', async () => {
  const { at, shop, conflicting } = world;
  const { page, button, follow, sees, overflow } = await open(at(`/inbox/${conflicting}`), {
    ...PHONE,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await button('Approve').click();
  await button('Copy').click();
  await button('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    new RegExp(` approve ${conflicting}$`),
  );
  await button('Apply').click();
  await page.getByRole('article').getByText('cannot apply').waitFor();
  await page.getByRole('link', { name: 'the change conflicts with HEAD in "a.txt"' }).waitFor();
  expect(await overflow()).toBe(0);

  await follow('restore it');
  await button('Restore').click();
  await sees('Conflict in a.txt: resolve it by hand.');
  await eventually(() => page.locator('.padded .badge').first().textContent()).toBe('restored');
  shop.sh('echo two and three > a.txt; git commit -qam resolved');
  await sees(`committed by hand as ${shop.head().slice(0, 10)}`);
  shop.sh('git reset -q --hard HEAD^');
});

test('a change is applied and merged while the page watches, and the attempts of both repositories follow', async () => {
  const { at, hold, shop, isolated } = world;
  const { page, button, sees, openTab } = await open(at(`/inbox/${isolated}`));
  await page.getByLabel('Note').fill('For now');
  await button('Approve').click();
  await button('Apply').click();
  await button('Merge').waitFor();

  writeFileSync(hold, '');
  await button('Merge').click();
  await page.getByRole('log').getByText('▸ test').waitFor();
  await page.reload();
  await page.getByRole('log').getByText('▸ test').waitFor();
  rmSync(hold);
  await sees(/Committed as \w+ on main/);
  expect([shop.read('basket.js'), shop.status()]).toEqual(['new\n', '']);

  const attempts = await openTab(at('/attempts'));
  const stateOf = (task: string) =>
    eventually(() =>
      attempts.page.locator('.card-row', { hasText: task }).locator('.badge').allTextContents(),
    );
  await stateOf('Add a basket').toEqual(['committed']);
  await stateOf('Import the prices').toEqual(['parked']);
  await stateOf('Add a bug').toEqual(['rejected']);
  await attempts.follow(/Make the tests pass/);
  await attempts.sees('b fail');
  await attempts.page.locator('.remark', { hasText: 'does not fix the failing test' }).waitFor();
  await shop.qgate(['attempts', 'restore', world.red]);
  await stateOf('Add a bug').toEqual(['restored']);
});

test('a run that only asked a question says how to answer it', async () => {
  const agent = ['echo', 'NEEDS A PERSON: Before or after tax?'];
  const { id } = await world.shop.decide(['run', '--worktree', '-m', 'Support coupons', '--', ...agent]);
  const { sees } = await open(world.at(`/inbox/${id}`));
  await sees('Before or after tax?');
  await sees('reword the task and run it again');
});
