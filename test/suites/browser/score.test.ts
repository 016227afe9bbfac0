import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../support/browser.ts';

const PAGE = `<!doctype html>
<script type="importmap">{ "imports": { "qgate/score": "/score.mjs" } }</script>
<script type="module">
  import { createDurationChecker, QualityGate } from 'qgate/score';
  const gate = new QualityGate()
    .register(createDurationChecker())
    .register({ name: 'stuck', timeout: 20, fn: () => new Promise(() => {}) });
  const { pass, checks } = await gate.check({ target_duration: 60, total_duration: 65 });
  const text = JSON.stringify([pass, ...checks.map(({ status }) => status)]);
  document.body.append(Object.assign(document.createElement('output'), { textContent: text }));
</script>`;

test('qgate/score works in a browser, as built, with no bundler', async () => {
  const server = createServer(({ url }, response) => {
    const isScript = url.endsWith('.mjs');
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? readFileSync(`dist/lib/${basename(url)}`) : PAGE);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launchBrowser();
  onTestFinished(async () => {
    await browser.close();
    server.close();
  });

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  expect(await page.textContent('output')).toBe('[true,"pass","skip"]');
});
