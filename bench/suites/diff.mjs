import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { median } from '../support/measure.mjs';
import { createSandbox, QGATE } from '../support/sandbox.mjs';

const LINES = 10_000;
/** At 60 frames a second this is 360 lines a second, a hard flick of a wheel. */
const PIXELS_A_FRAME = 120;

export const title = `The dashboard: a diff of ${LINES.toLocaleString('en')} lines, in Chromium without a GPU`;

export async function* measure() {
  const { repo, env, top, run } = createSandbox(1);
  writeFileSync(join(repo, 'qgate.yaml'), 'gates: { test: "test ! -e long.ts" }\n');
  run(['git', 'commit', '-qam', 'Refuse the long file']);
  const line = (index) =>
    `export const item${index} = await load('item-${index}', { retries: ${index % 5} }); // Item.\n`;
  writeFileSync(join(top, 'long.ts'), Array.from({ length: LINES }, (_, index) => line(index)).join(''));
  const { attempt } = JSON.parse(
    run([...QGATE, 'run', '--json', '--', 'cp', join(top, 'long.ts'), '.'], { status: 1 }).stdout,
  );

  const server = spawn(QGATE[0], [QGATE[1], 'serve', '--port', '0', '--json'], { cwd: repo, env });
  let browser;
  try {
    const { url, token } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);
    const executablePath =
      process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
    browser = await chromium.launch({ executablePath, args: ['--disable-quic', '--disable-gpu'] });
    const page = await browser.newPage();
    await page.goto(`${url}/attempts/${attempt}#token=${token}`);
    await page.waitForSelector('.added .hljs-keyword');
    yield {
      label: 'Until its first lines are coloured',
      value: await page.evaluate(() => performance.now()),
      unit: 'ms',
    };

    // The thread's own processor time says more than the clock does on a busy machine.
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const { frames, longTasks } = await page.evaluate(scrollThrough, PIXELS_A_FRAME);
    const { metrics } = await devTools.send('Performance.getMetrics');
    const workMs = 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
    assert.equal(await page.locator('.added').count(), LINES);
    const slow = frames.toSorted((a, b) => a - b)[Math.floor(0.95 * frames.length)];
    yield { label: 'A frame, scrolling to the end: median', value: median(frames), unit: 'ms', limit: 17 };
    yield {
      label: '  95th percentile',
      value: slow,
      unit: 'ms',
      limit: 34,
      detail: `of ${frames.length} frames`,
    };
    yield {
      label: '  processor time of the page, mean',
      value: workMs / frames.length,
      unit: 'ms',
      limit: 8,
    };
    yield { label: '  tasks over 50 ms', value: longTasks, unit: 'tasks', limit: 2 };
  } finally {
    await browser?.close();
    server.kill();
  }
}

/** This runs in the page. */
async function scrollThrough(pixelsAFrame) {
  let longTasks = 0;
  new PerformanceObserver((list) => {
    longTasks += list.getEntries().length;
  }).observe({ type: 'longtask' });
  const frames = [];
  let last = await new Promise(requestAnimationFrame);
  while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
    scrollBy(0, pixelsAFrame);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return { frames, longTasks };
}
