import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { EMPTY, GOOD, NEEDS_APPROVAL, serve } from '../../server/served.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { startModelServer } from '../../support/model-server.ts';
import { eventually } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';
import { useBrowser } from './support/pages.ts';

const MARKUP = '<img id=planted src=x onerror=alert(1)><script>alert(2)</script>';

const open = useBrowser();

test('requests are approved, rejected and labelled, and an arrival disturbs nothing', async () => {
  const { link, call } = await serve(temporaryFolder());
  const ask = async (session: string) => (await call('/api/review', { ...NEEDS_APPROVAL, session })).body.id;
  const first = await ask('first');
  const { page, button, follow, sees } = await open(link);
  await follow('Inbox');
  expect(page.url()).not.toContain('token');

  await page.getByLabel('Note').fill('Fine for');
  const places = () =>
    Promise.all([button('Approve').boundingBox(), page.locator('.card-row').first().boundingBox()]);
  const before = await places();
  const second = await ask('second');
  await eventually(() => page.locator('.card-row').count()).toBe(2);
  expect(await places()).toEqual(before);
  await page.keyboard.type(' now');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await sees(': Fine for now');
  expect((await call(`/api/approvals/${first}`)).body).toMatchObject({
    status: 'approved',
    note: 'Fine for now',
  });

  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.waitForURL(`**/inbox/${second}`);
  await button('bad').click();
  await page.getByRole('button', { name: 'bad', pressed: true }).waitFor();
  await button('Reject').click();
  await sees('Rejected');
  expect((await call(`/api/approvals/${second}`)).body).toMatchObject({ status: 'rejected', note: null });
  expect((await call(`/api/decisions/${second}`)).body.label).toBe('bad');
});

test('a later answer cannot slip under the Approve button, and one that looks like a diff stays an answer', async () => {
  const { link, call } = await serve(temporaryFolder());
  const ask = async (answer: string) =>
    (await call('/api/review', { ...NEEDS_APPROVAL, answer, session: 'chat' })).body.id;
  const first = await ask(NEEDS_APPROVAL.answer);
  const { page, button, follow, sees } = await open(link, { expectedError: /409/ });
  await follow('Inbox');
  await button('Approve').waitFor();

  // The later answer arrives between the click and the server.
  const lookalike = `diff --git a/x b/x\nindex of all that is wrong\n${NEEDS_APPROVAL.answer}`;
  await page.route('**/approve', (route) => ask(lookalike).then(() => route.continue()));
  await button('Approve').click();
  await sees('Replaced by a later request');
  expect((await call(`/api/approvals/${first}`)).body.status).toBe('replaced');
  await follow('Next request');
  expect(await page.textContent('pre.answer')).toBe(lookalike);
  expect((await call('/api/approvals')).body.approvals).toMatchObject([{ status: 'pending' }]);
});

test('decisions are filtered and paged by their address, and new ones wait to be shown', async () => {
  const { link, call } = await serve(temporaryFolder());
  await call('/api/review', { ...EMPTY, session: 'a/b 会话' });
  for (let count = 0; count < 50; count++) await call('/api/review', GOOD);
  const { page, button, follow, sees } = await open(link);
  const outcomes = () => page.locator('.decision-row .badge').allTextContents();

  await follow('All decisions');
  await eventually(outcomes).toEqual(Array(50).fill('pass'));
  await follow('Older');
  await eventually(outcomes).toEqual(['block']);
  await page.getByLabel('outcome').selectOption('released');
  await sees('No decision matches');
  await page.getByLabel('outcome').selectOption('block');
  expect(new URL(page.url()).search).toBe('?outcome=block');
  await page.reload();
  await eventually(outcomes).toEqual(['block']);

  await page.getByLabel('session').fill('a/b');
  await call('/api/review', EMPTY);
  await button('Show 1 new decision').waitFor();
  expect(await outcomes()).toEqual(['block']);
  await button('Show 1 new decision').dispatchEvent('click');
  await eventually(outcomes).toEqual(['block', 'block']);
  await page.keyboard.type(' 会话');
  await page.keyboard.press('Enter');
  await eventually(outcomes).toEqual(['block']);

  await page.locator('.decision-row').click();
  await follow('a/b 会话');
  await page.getByRole('img', { name: '1 score, oldest first: 0' }).waitFor();
});

test('markup in an answer, an issue, a task, a diff and output is shown as text', async () => {
  const { model } = await startModelServer(() => ({
    score: 80,
    issues: [{ severity: 'major', message: `Issue ${MARKUP}`, fix: `Mend ${MARKUP}` }],
  }));
  const project = createProject(
    { gates: { test: 'cat a.txt; ! grep -q img a.txt' }, review: { model } },
    { 'a.txt': '-- a comment\n' },
  );
  const red = await project.decide([
    'run',
    '-m',
    `Task ${MARKUP}`,
    '--',
    'sh',
    '-c',
    `echo 'Line ${MARKUP}' > a.txt`,
  ]);
  const { url, link, call } = await serve(project.path);
  const { body } = await call('/api/review', {
    ...NEEDS_APPROVAL,
    class: 'COMPLEX',
    answer: `Answer ${MARKUP}.`,
  });
  const { page, sees } = await open(link);

  for (const [path, ...openings] of [
    ['/', 'Task', 'Issue'],
    [`/inbox/${body.id}`, 'Answer', 'Issue', 'Mend'],
    [`/decisions/${red.id}`, 'Task', 'Line'],
    [`/attempts/${red.id}`, 'Task', '+Line'],
  ]) {
    await page.goto(url + path);
    for (const opening of openings) await sees(`${opening} ${MARKUP}`);
    expect(await page.locator('#planted, body script').count()).toBe(0);
  }
  expect(await page.locator('.diff .removed').allTextContents()).toEqual(['--- a comment']);
});

test('it says what to do when signed out, empty or cut off', async () => {
  const { url, child } = await serve(temporaryFolder(), { env: { QGATE_TOKEN: 'right' } });
  const { page, button, follow, sees } = await open(`${url}/inbox`, {
    expectedError: /401|ERR_CONNECTION|ERR_EMPTY/,
  });
  const signIn = async (token: string) => {
    await page.getByLabel('Token').fill(token);
    await button('Sign in').click();
  };
  await signIn('wrong');
  await sees('That token was refused');
  await signIn('right');
  await sees('Nothing needs you');
  for (const [section, text] of [
    ['Decisions', 'No decisions yet'],
    ['Attempts', 'Nothing was rolled back'],
    ['Stats', 'No decisions to count'],
  ]) {
    await follow(section);
    await sees(text);
  }
  child.kill('SIGTERM');
  await sees('The server does not answer');
  await button('Sign out').click();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test('the demo opens on its decisions, which fit a phone, and leaves nothing behind', {
  timeout: 300_000,
}, async () => {
  const demo = spawn(process.execPath, ['examples/demo/main.mjs', '--serve', '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void demo.kill());
  const { link } = await new Promise((resolve, reject) => {
    createInterface(demo.stdout).on('line', (line) => line.startsWith('{"url"') && resolve(JSON.parse(line)));
    demo.on('exit', () => reject(new Error('The demo ended early.')));
  });
  const { page, button, follow, sees } = await open(link, {
    viewport: { width: 360, height: 740 },
    colorScheme: 'dark',
  });
  const fitsWith = async (text: string) => {
    await sees(text);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  };

  // The night's tasks end in any order, so only its own page is sure to list each.
  await follow(/tonight\.md/);
  await fitsWith('Support coupons');
  await follow('Overview');
  await fitsWith('Never go below zero');
  await follow(/Round to dollars/);
  await fitsWith("+test.skip('adds up the prices'");
  await button('Approve').click();
  await fitsWith('The change is not applied yet');
  const command = await page.textContent('.command');
  const [, folder] = /^cd (.+) && .* approve \w{12}$/.exec(command);
  execFileSync('sh', ['-c', command], { cwd: '/', stdio: 'pipe' });
  await fitsWith('Committed as');
  await follow('Stats');
  await fitsWith('Reddest gates');

  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  expect(await background()).toBe('rgb(15, 18, 23)');
  await button('Light theme').click();
  expect(await background()).toBe('rgb(245, 246, 248)');

  demo.kill('SIGINT');
  expect(await once(demo, 'exit')).toEqual([0, null]);
  expect(existsSync(folder.replaceAll("'", ''))).toBe(false);
});
