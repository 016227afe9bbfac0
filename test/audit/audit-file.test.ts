import { appendFileSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { createReviewer } from '../../src/index.ts';
import { scriptedReviewer } from '../support/reviewer.ts';

afterEach(() => vi.useRealTimers());

const inHome = (file = 'audit_wal.jsonl') => `${process.env.QGATE_HOME}/${file}`;

async function decideOn(date) {
  vi.setSystemTime(date);
  const reviewer = createReviewer();
  await reviewer.review({ prompt: 'Hello', answer: 'Hello.' });
  await reviewer.close();
}

/** The days of the lines in each audit file. */
function contents() {
  const files = readdirSync(inHome('')).filter((file) => file.startsWith('audit'));
  const days = (file) => {
    const bytes = readFileSync(inHome(file));
    const lines = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trim().split('\n');
    return lines.map((line) => JSON.parse(line).at.slice(5, 10));
  };
  return Object.fromEntries(files.map((file) => [file, days(file)]));
}

test('it cannot grow without end: each month is archived and compressed by itself', async () => {
  for (const date of ['2030-01-01', '2030-01-31', '2030-03-02', '2030-04-01']) await decideOn(date);
  expect(contents()).toEqual({
    'audit_wal-203001.jsonl.gz': ['01-01', '01-31'],
    'audit_wal-203003.jsonl.gz': ['03-02'],
    'audit_wal.jsonl': ['04-01'],
  });
});

test('a rotation that crashed is finished, and an archive is never overwritten', async () => {
  await decideOn('2030-01-01');
  renameSync(inHome(), inHome('audit_wal-203001.jsonl'));
  appendFileSync(inHome('audit_wal-203001.jsonl.partial'), 'half');
  for (const date of ['2030-01-02', '2030-02-01']) await decideOn(date);
  expect(contents()).toEqual({
    'audit_wal-203001.jsonl.gz': ['01-01'],
    'audit_wal-203001-2.jsonl.gz': ['01-02'],
    'audit_wal.jsonl': ['02-01'],
  });
});

test('a torn line does not spoil the next', async () => {
  await decideOn('2030-01-01');
  appendFileSync(inHome(), '{"id":"to');
  await decideOn('2030-01-02');
  expect(JSON.parse(readFileSync(inHome(), 'utf8').split('\n')[2]).at).toMatch(/^2030-01-02/);
});

test.each([false, true])('it holds text only if asked (%s), and costs no model call', async (includeText) => {
  const issue = { severity: 'critical', message: 'TOKEN-A is wrong', quote: 'TOKEN-A', fix: 'Drop TOKEN-A' };
  const reviewer = await scriptedReviewer(() => ({ score: 10, issues: [issue] }), {
    store: undefined,
    audit: { includeText },
  });
  const { id } = await reviewer.ask({ prompt: 'Explain TOKEN-P.', answer: 'It is TOKEN-A.' });
  const line = readFileSync(inHome(), 'utf8');
  expect(JSON.parse(line)).toMatchObject({
    id,
    outcome: 'block',
    score: 10,
    issues: [{ severity: 'critical' }],
  });
  expect([line.includes('TOKEN-P'), line.includes('TOKEN-A')]).toEqual([includeText, includeText]);
  expect(reviewer.requests).toHaveLength(3);
});
