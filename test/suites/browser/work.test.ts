import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../server/served.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createHookedProject } from '../../support/hooked.ts';
import { eventually } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';
import { PHONE, useBrowser } from './support/pages.ts';
import { sharedByFile } from './support/shared.ts';

const MARKUP = '<img id=planted src=x onerror=alert(1)>';
const SUM_GATE =
  'grep -q ^4 sum.txt || { echo first line; seq 60000; echo "2 + 2 is not $(cat sum.txt)"; false; }';
const TASKS = '- Add a receipt\n- Break the till\n- Skip the test\n';
const AGENT = `echo "Working on: $QGATE_TASK"
case "$QGATE_TASK" in
  Add*) echo 'Thank you' > receipt.txt ;;
  Break*) echo shut > till.txt ;;
  Skip*) echo "test.skip('opens', () => {});" > till.test.js ;;
  Wait*) cat "$OUT/first"; cat "$OUT/second"; echo late > late.txt ;;
esac`;

const open = useBrowser();

const world = sharedByFile(async () => {
  const sums = await createHookedProject({ gates: { test: SUM_GATE } }, { 'sum.txt': '4\n' });
  await sums.prompt('Work out the sum again');
  sums.write({ 'sum.txt': '5\n' });
  await sums.stop('It is five.');
  sums.write({ 'sum.txt': '4.0\n' });
  await sums.stop(`It is four after all. ${MARKUP}`);
  await sums.prompt('Leave a note');
  sums.write({ 'note.txt': 'Checked twice\n' });
  await sums.stop('There is a note now.');

  const shop = createProject(
    { gates: { test: 'grep -q open till.txt || { echo the till is shut; false; }' } },
    { 'till.txt': 'open\n', 'till.test.js': "test('opens', () => {});\n", 'tonight.md': TASKS },
  );
  await shop.qgate(['run', '--tasks', 'tonight.md', '--', 'sh', '-c', AGENT]);
  return { sums, shop, ...(await serve(temporaryFolder())) };
});

const SCREENS = [
  ['a desktop', {}],
  ['a phone', PHONE],
] as const;

test.each(SCREENS)(
  'on %s, a turn shows its prompt, answer, diff and log, among its retries',
  async (_, screen) => {
    const { page, button, follow, sees, overflow } = await open(world.link, screen);
    await follow(/Work out the sum again/);
    await sees(`It is four after all. ${MARKUP}`);
    await sees('4.0');
    expect(await page.locator('#planted').count()).toBe(0);

    await page.getByRole('link', { name: 's', exact: true }).click();
    await eventually(() => page.locator('.turn > header h2').allTextContents()).toEqual([
      'Leave a note',
      'Work out the sum again',
    ]);
    const turn = page.getByRole('region', { name: 'Work out the sum again' });
    expect(await turn.locator('.badge').allTextContents()).toEqual(['block', 'pass']);
    await page.getByText('Show the work').first().click();
    await sees('There is a note now.');
    await sees('Checked twice');
    expect(await overflow()).toBe(0);

    await turn.getByRole('link').first().click();
    await sees('It is five.');
    await sees('2 + 2 is not 5');
    await button('Open the whole log').click();
    await page.getByRole('button', { name: /Show earlier output/ }).click();
    await eventually(() => page.locator('.log pre').first().textContent()).toMatch(/^first line\n1\n/);
    expect(await overflow()).toBe(0);
  },
);

test.each(SCREENS)('on %s, a night shows what became of each task', async (_, screen) => {
  const { page, follow, sees, overflow } = await open(world.link, screen);
  await follow(/tonight\.md/);
  await page.getByRole('heading', { name: /tonight\.md/ }).waitFor();
  await sees('3 tasks: 1 pass, 1 block, 1 approval');
  await follow(/Add a receipt.*to merge/);
  await sees('Thank you');
  await page.locator('.log').getByText('Working on: Add a receipt').waitFor();
  expect(await overflow()).toBe(0);

  await follow(screen === PHONE ? 'Next task' : /Break the till/);
  await page.locator('.output').getByText('the till is shut').waitFor();
  await follow(screen === PHONE ? 'Next task' : /Skip the test/);
  await page.reload();
  await follow('Open in the inbox');
  await page.getByRole('button', { name: /^Approve/ }).waitFor();
});

test('a night shows how a request was answered', async () => {
  const [{ id }] = (await world.call('/api/approvals')).body.approvals;
  const { page, follow } = await open(world.link);
  await follow(/tonight\.md/);
  await world.shop.qgate(['reject', id]);
  await eventually(() => page.locator('.card-row .badge').allTextContents()).toEqual([
    'pass',
    'block',
    'rejected',
  ]);
});

test('a night is followed while it runs, and its merge command works when pasted', async () => {
  const { shop, link } = world;
  execFileSync('mkfifo', [shop.out('first'), shop.out('second')]);
  const { child, finished } = shop.start(['run', '--tasks', '-', '--', 'sh', '-c', AGENT], {
    input: 'Wait for word',
  });
  onTestFinished(() => void child.kill());
  const { page, follow, sees } = await open(link);
  await follow('Nights');
  await follow(/tasks from stdin.*running/);
  await sees('Working on: Wait for word');
  await writeFile(shop.out('first'), 'Half way\n');
  await sees('Half way');
  await writeFile(shop.out('second'), 'All done\n');
  expect((await finished).status).toBe(0);

  const command = await page.locator('.command').textContent();
  execFileSync('sh', ['-c', command], { cwd: temporaryFolder(), stdio: 'pipe' });
  expect(shop.read('late.txt')).toBe('late\n');
  await sees('Its branch no longer waits');
});

test('a search finds a turn by its prompt or its answer', async () => {
  const { page, follow } = await open(world.link);
  await follow('Decisions');
  const found = () => page.locator('.decision-row .badge').allTextContents();
  for (const [text, outcomes] of [
    ['THE SUM AGAIN', ['pass', 'block']],
    ['it is five', ['block']],
  ] as const) {
    await page.getByLabel('search').fill(text);
    await page.keyboard.press('Enter');
    await eventually(found).toEqual(outcomes);
  }
});

test('a diff that git has collected is said to be gone, and the texts remain', async () => {
  world.sums.git('gc', '--quiet', '--prune=now');
  const { follow, sees } = await open(world.link);
  await follow(/Leave a note/);
  await sees('Git’s garbage collection has removed the files of this change');
  await sees('There is a note now.');
});
