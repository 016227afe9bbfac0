import { expect, test } from 'vitest';
import { NEEDS_APPROVAL, serve } from '../../server/served.ts';
import { stoppedClock } from '../../support/clock.ts';
import { createHookedProject } from '../../support/hooked.ts';
import { eventually } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';
import { PHONE, useBrowser } from './support/pages.ts';
import { sharedByFile } from './support/shared.ts';

const HOUR_MS = 3_600_000;
const LOS_ANGELES = { timezoneId: 'America/Los_Angeles' };
const SCREENS = [
  ['a desktop', { viewport: { width: 1280, height: 600 } }],
  ['a phone', PHONE],
] as const;

const SUM_TEST = (name: string) =>
  `const { test } = require('node:test');\n${'// A line of padding.\n'.repeat(80)}${name}('adds', () => {\n  require('node:assert').equal(1 + 1, 2);\n});\n`;

const open = useBrowser();

const world = sharedByFile(async () => {
  const shop = createProject({ gates: { test: 'true' } }, { 'z.test.js': SUM_TEST('test') });
  const watched = createProject({ mode: 'observe', gates: { test: '! grep -q red a.txt' } });
  const run = (project, task: string, script: string) =>
    project.decide(['run', '-m', task, '--', 'sh', '-c', script]);
  const pass = await run(shop, 'Take 50% off snake_case', 'echo 1 > price.txt');
  const parked = await run(
    shop,
    'Skip the sum',
    `sed -i 's/^test(/test.skip(/' z.test.js; seq 3000 | sed 's/.*/const n& = &;/' > long.js; echo '<p>&nbsp;</p>' > page.html`,
  );
  await run(watched, 'Take 500 off snakeXcase', 'echo green > a.txt');
  await run(watched, 'Turn red', 'echo red > a.txt');

  const hooked = await createHookedProject({ gates: { test: 'true' } });
  await hooked.prompt('Rename the Überweisung form');
  hooked.write({ 'a.txt': 'renamed\n' });
  await hooked.stop();

  // A real decision, repeated for each hour of nine days and once long ago.
  const { exit: _exit, ...real } = pass;
  const copy = (id: string, at: Date) =>
    JSON.stringify({ ...real, id, at, project: '/history', task: `Copy ${id}`, session: id });
  const hourly = Array.from({ length: 216 }, (_, hours) => new Date(Date.now() - hours * HOUR_MS));
  const input = [
    ...hourly.map((at, index) => copy(`h${index}`, at)),
    copy('ancient', new Date('2019-06-15T12:00Z')),
  ];
  await shop.qgate(['log', '--import', '-'], { input: input.join('\n') });
  return { shop, watched, pass, parked, hourly, ...(await serve(shop.path)) };
});

const at = (path: string) => `${world.url}${path}#token=${world.token}`;

test.each(SCREENS)(
  'on %s a diff lists, folds and colours its files, and an issue leads to its line',
  async (_, screen) => {
    const { page, button, sees, overflow } = await open(at(`/inbox/${world.parked.id}`), screen);
    await sees('3 files, +3,002 −1');
    expect(await page.locator('.file-list .path').allTextContents()).toEqual([
      'z.test.js',
      'long.js',
      'page.html',
    ]);
    const unfolded = () => page.locator('.file[open] .path').allTextContents();
    expect(await unfolded()).toEqual(['z.test.js', 'page.html']);

    await button('Fold all').click();
    await eventually(unfolded).toEqual([]);
    await button('z.test.js:82').click();
    const remark = page.locator('.remark:focus');
    expect(await remark.evaluate((node) => node.previousElementSibling.textContent)).toBe(
      "+test.skip('adds', () => {",
    );
    const { y } = await remark.boundingBox();
    expect(y > 0 && y < screen.viewport.height).toBe(true);
    expect(await page.locator('.added .hljs-string').allTextContents()).toEqual(["'adds'"]);

    await page.locator('.file-list').getByText('long.js').click();
    await page.locator('.added', { hasText: '+const n1 = 1;' }).locator('.hljs-keyword').waitFor();
    await page.locator('.lazy', { hasText: 'n3000' }).scrollIntoViewIfNeeded();
    await page.locator('.added[data-number="3000"] .hljs-number').waitFor();
    expect(await overflow()).toBe(0);
  },
);

test('seven days in Los Angeles are its own, and each opens the decisions that it counts', async () => {
  // This server's today stays that of the newest decision, even if midnight has come since.
  const { url, token } = await serve(world.shop.path, { env: stoppedClock({ atMs: +world.hourly[0] }) });
  const { page, sees } = await open(`${url}/stats?since=7d&project=/history#token=${token}`, LOS_ANGELES);
  const dates = world.hourly.map((time) =>
    time.toLocaleDateString('sv', { timeZone: LOS_ANGELES.timezoneId }),
  );
  const counts = [...new Set(dates)].slice(0, 7).map((date) => dates.filter((each) => each === date).length);
  await page.getByText('The days as a table').click();
  const rows = page.locator('details tbody tr');
  expect((await rows.locator('td:nth-child(2)').allTextContents()).map(Number)).toEqual(counts);
  await sees(`${Number((counts.reduce((sum, count) => sum + count) / 7).toFixed(1))} a day`);
  for (const index of [0, 6]) {
    await rows.nth(index).getByRole('link').click();
    await eventually(() => page.locator('.decision-row').count()).toBe(counts[index]);
    await page.goBack();
  }
});

test.each(SCREENS)(
  'on %s Back and a reload return to the same place, on an older page too',
  async (_, screen) => {
    const { page, follow, sees } = await open(at('/decisions?project=/history'), screen);
    const topOf = (id: string) => async () =>
      Math.round((await page.locator(`a[href="/decisions/${id}"]`).boundingBox()).y);
    await page.getByRole('link', { name: 'Older' }).scrollIntoViewIfNeeded();
    const onFirstPage = await topOf('h49')();
    await follow('Older');
    await page.getByText('Copy h85').scrollIntoViewIfNeeded();
    const onOlderPage = await topOf('h85')();
    await follow('Copy h85');
    await sees('The work was');
    await page.goBack();
    await eventually(topOf('h85')).toBe(onOlderPage);
    await page.reload();
    await eventually(topOf('h85')).toBe(onOlderPage);
    await page.goBack();
    await eventually(topOf('h49')).toBe(onFirstPage);
  },
);

test('tabs follow each other out and in', async () => {
  const first = await open(world.link);
  const second = await first.openTab(`${world.url}/inbox/${world.parked.id}`);
  await second.button('Approve').waitFor();
  await first.button('Sign out').click();
  await second.button('Sign in').waitFor();
  await first.page.getByLabel('Token').fill(world.token);
  await first.button('Sign in').click();
  await second.button('Approve').waitFor();
});

test('an old link leaves a good token alone, and a good link replaces an old token', async () => {
  const { page, sees, openTab } = await open(world.link, { expectedError: /401/ });
  await sees('Latest decisions');
  const stored = () => page.evaluate(() => localStorage.getItem('qgate.token'));
  await (await openTab(`${world.url}/#token=old`)).sees('Copy h1');
  expect(await stored()).toBe(world.token);
  await page.evaluate(() => localStorage.setItem('qgate.token', 'old'));
  await (await openTab(world.link)).sees('Copy h1');
  expect(await stored()).toBe(world.token);
});

test('the last label wins, shows in Stats though it is on a pass, and can be cleared', async () => {
  const { page, button, follow } = await open(at(`/decisions/${world.pass.id}`));
  const stored = async () => (await world.call(`/api/decisions/${world.pass.id}`)).body.label;
  // The first choice is still on its way when the second is made.
  const held = new Promise((resolve) => void page.route('**/label', resolve, { times: 1 }));
  await button('good').click();
  await button('bad').click();
  await (await held).continue();
  await eventually(stored).toBe('bad');
  await follow('Stats');
  await eventually(() =>
    page.getByRole('region', { name: 'Labels' }).locator('tbody tr > *').allTextContents(),
  ).toEqual(['pass', '0', '1']);
  await page.goBack();
  await page.getByRole('button', { name: 'bad', pressed: true }).click();
  await eventually(stored).toBeUndefined();
});

test('the overview shows the requests that are open, as others are answered on the command line', async () => {
  const ids = [];
  for (const session of 'abcd')
    ids.push((await world.call('/api/review', { ...NEEDS_APPROVAL, session })).body.id);
  const { page, sees } = await open(world.link);
  await sees('5 requests');
  await Promise.all([ids[0], ids[2], ids[3]].map((id) => world.shop.qgate(['reject', id])));
  const panel = page.getByRole('region', { name: 'Needs you' });
  const shown = () =>
    panel.locator('.card-row').evaluateAll((links) => links.map(({ href }) => href.split('/').at(-1)));
  await eventually(shown).toEqual([world.parked.id, ids[1]]);
  expect(await panel.locator('header').textContent()).toBe('Needs you2 requests');
});

test('in observe mode the tile and the chart count the same blocks', async () => {
  const { page } = await open(at(`/stats?project=${world.watched.path}`));
  expect(await page.locator('.tile', { hasText: 'Would be blocked' }).textContent()).toContain('50%1 of 2');
  expect(
    await page.getByRole('img').and(page.locator('.chart')).first().getAttribute('aria-label'),
  ).toContain('decisions: 2, would be blocked: 1.');
});

test('decisions are searched as literal text, and an old one has its year, at 320 pixels', async () => {
  const { page, overflow, sees } = await open(at('/decisions/'), {
    ...PHONE,
    viewport: { width: 320, height: 640 },
  });
  const titles = () => page.locator('.decision-row strong').allTextContents();
  for (const [text, found] of [
    ['take 50', ['Take 500 off snakeXcase', 'Take 50% off snake_case']],
    ['% off snake_', ['Take 50% off snake_case']],
    ['überweisung', ['Rename the Überweisung form']],
    ['ancient', ['Copy ancient']],
  ]) {
    await page.getByLabel('search').fill(text);
    await page.keyboard.press('Enter');
    await eventually(titles).toEqual(found);
  }
  await sees('Jun 15, 2019');
  expect(await overflow()).toBe(0);
  const boxes = await page
    .locator('.top-bar :is(a, button)')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  expect(boxes.filter(({ left, right, height }) => left < 0 || right > 320 || height > 48)).toEqual([]);
  await page.goto(`${world.url}/inbox/`);
  await sees('Skip the sum');
  await page.goto(world.url);
  expect((await page.getByRole('heading', { name: 'Overview' }).boundingBox()).height).toBeLessThan(40);
});
