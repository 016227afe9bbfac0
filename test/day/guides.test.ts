import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'vitest';
import { PACKAGE } from '../support/consumer.ts';
import { followPage } from '../support/manual/follow-page.ts';

// The recipes are files, which `npm run test:package` runs.
const guides = readdirSync(`${PACKAGE}/docs/guides`).filter(
  (name) => !['assistants.md', 'recipes.md'].includes(name),
);

test.each(guides)('the guide %s works as written', (name) => followPage(`docs/guides/${name}`));

test('the guide assistants.md works as written', () => {
  const page = 'docs/guides/assistants.md';
  const [, batch] = /^```json\n(.*?)^```/ms.exec(readFileSync(`${PACKAGE}/${page}`, 'utf8'));
  return followPage(page, { 'answers.jsonl': batch });
});
