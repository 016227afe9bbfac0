import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store/store.ts';
import { importAudit } from '../../src/workflows/history/import-audit.ts';
import { decision } from '../support/records.ts';

const FIRST = decision('a', { task: '界\u2028😀' });
const SECOND = decision('b');
const [ONE, TWO] = [FIRST, SECOND].map((each) => `${JSON.stringify(each)}\n`);
const CLEAN = { added: 2, known: 0, skipped: 0, firstSkipped: null, failure: null };

async function read(...chunks) {
  const store = openStore(null);
  const report = await importAudit(store, Readable.from(chunks.map((chunk) => Buffer.from(chunk))));
  return { report, stored: await store.decisions.list({ limit: 9 }) };
}

const byteByByte = (content) => Array.from(Buffer.from(content), (byte) => [byte]);

test.each([
  ['plain, a byte at a time', byteByByte(ONE + TWO)],
  ['gzipped, a byte at a time', byteByByte(gzipSync(ONE + TWO))],
  ['with a time in another zone', [ONE.replace('00:00:00.000Z', '05:30:00+05:30'), TWO]],
  ['in two gzip members', [Buffer.concat([gzipSync(ONE), gzipSync(TWO)])]],
  [
    'with a BOM, CRLF, blank lines and no last newline',
    [`\ufeff${ONE}\n ${TWO}`.replaceAll('\n', '\r\n').trimEnd()],
  ],
  [
    'with texts and a label',
    [JSON.stringify({ ...FIRST, prompt: 'p', answer: 'a', text: 't', label: 'good' }), '\n', TWO],
  ],
])('a file %s gives the same decisions', async (_, chunks) => {
  expect(await read(...chunks)).toEqual({ report: CLEAN, stored: [SECOND, FIRST] });
});

test.each([
  [ONE.slice(0, 40), 'is torn, or is not JSON'],
  [Buffer.from('"界').subarray(0, 2), 'is torn, or is not UTF-8'],
  ['null', 'is not a JSON object'],
  [JSON.stringify(decision('c', { at: '2030-02-30T00:00:00Z' })), 'has no valid "at"'],
  [JSON.stringify(decision('c', { score: 101 })), 'has no valid "score"'],
  [JSON.stringify(decision('c', { session: '\0' })), 'has no valid "session"'],
  [JSON.stringify(decision('\u001b[2J')), 'has no valid "id"'],
  [JSON.stringify(decision('c', { attempt: '\u001b[2J' })), 'has no valid "attempt"'],
  [JSON.stringify(decision('c', { checks: [{}] })), 'has no valid "checks.0.name"'],
])('bad line %# is skipped and counted', async (line, problem) => {
  const { report } = await read(ONE, line, '\n', TWO);
  expect(report).toEqual({ ...CLEAN, skipped: 1, firstSkipped: { line: 2, problem } });
});

test('twins are counted as known, across batches', async () => {
  const many = Array.from({ length: 600 }, (_, index) => `${JSON.stringify(decision(`d${index % 550}`))}\n`);
  expect((await read(...many)).report).toEqual({ ...CLEAN, added: 550, known: 50 });
});

test('an empty file adds nothing', async () => {
  expect((await read()).report).toEqual({ ...CLEAN, added: 0 });
});

test('an archive that is cut short gives what it holds, and says so', async () => {
  const { report } = await read(gzipSync(ONE + TWO).subarray(0, -4));
  expect(report).toEqual({ ...CLEAN, failure: 'reading stopped after line 2: unexpected end of file' });
});

test('a line without end is refused at the limit', async () => {
  const megabyte = Buffer.alloc(1024 * 1024, 'x');
  const { failure } = await importAudit(openStore(null), Readable.from(Array(1000).fill(megabyte)));
  expect(failure).toBe('reading stopped after line 0: a line is over 128 MB');
});
