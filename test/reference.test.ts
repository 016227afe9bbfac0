import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandsPage } from '../scripts/reference/commands-page.mjs';
import { settingsPage } from '../scripts/reference/settings-page.mjs';
import * as ai from '../src/ai/review-middleware.ts';
import * as library from '../src/index.ts';
import { qgate } from './support/cli.ts';
import { PACKAGE } from './support/consumer.ts';

const read = (file) => readFileSync(`${PACKAGE}/${file}`, 'utf8');

test('commands.md says what --help says; if not, run `npm run docs`', async () => {
  const helpOf = async (words) => (await qgate([...words, '--help'], { cwd: PACKAGE })).stdout;
  await expect(await commandsPage(helpOf)).toMatchFileSnapshot('../docs/reference/commands.md');
});

test('settings.md says what schema.json says; if not, run `npm run docs`', async () => {
  const page = settingsPage(JSON.parse(read('schema.json')));
  await expect(page).toMatchFileSnapshot('../docs/reference/settings.md');
});

test('library.md names every export', () => {
  const page = read('docs/reference/library.md');
  const names = Object.keys({ ...library, ...ai });
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
