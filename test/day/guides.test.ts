import { test } from 'vitest';
import { followPage } from '../support/manual/follow-page.ts';
import { codeOf, PAGES } from '../support/manual/pages.ts';

const ASSISTANTS = 'docs/guides/assistants.md';

// test/docs.test.ts covers the READMEs and the first hour.
const pages = PAGES.filter(
  (page) => codeOf(page, 'console').length > 0 && !/^README|first-hour/.test(page) && page !== ASSISTANTS,
);

test.each(pages)('%s works as written', (page) => followPage(page));

test(`${ASSISTANTS} works as written`, () =>
  followPage(ASSISTANTS, { 'answers.jsonl': codeOf(ASSISTANTS, 'json')[0] }));
