import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { ConfigError, readReport } from '../../src/index.ts';
import type { TestReport } from '../../src/reports/report.ts';
import { temporaryFolder } from '../support/folder.ts';
import { read } from './read.ts';

const failing = (body: string) =>
  `<testsuite>\n<testcase name="é"><failure>${body}</failure></testcase>\n</testsuite>`;
const declared = (encoding: string) => `<?xml version="1.0" encoding="${encoding}"?>\n${failing('a\nb')}`;

test.each([
  ['a byte order mark and CRLF', `\uFEFF${declared('UTF-8').replaceAll('\n', '\r\n')}`],
  ['blank lines first', `\n\n${declared('UTF-8')}`],
  ['Latin-1', Buffer.from(declared('ISO-8859-1'), 'latin1')],
  ['UTF-16', Buffer.from(`\uFEFF${declared('UTF-16')}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${declared('UTF-16')}`, 'utf16le').swap16()],
  ['UTF-8 that claims to be UTF-16', declared('UTF-16')],
  ['colours and control characters', failing('\x1b[1;31ma&#27;[0m\0&#10;&#x1B;[2mb#x1B[0m&#8;&#x1f;')],
])('a report with %s reads as a clean one', (_, content) => {
  expect(read(content)).toEqual(read(failing('a\nb')));
});

test.each([
  [' \n', 'it is empty'],
  ['Tests: 3 passed', 'it is not JUnit XML'],
  ['<html/>', 'it is not JUnit XML'],
  ['<coverage><project/></coverage>', 'it is not JUnit XML'],
  ['{"version": "1.0.0", "runs": []}', 'it is not JUnit XML'],
  ['[1]', 'it is not JUnit XML'],
  ['<testsuite><testcase name="a"/>', 'it is truncated, or not well-formed XML'],
  ['[{"filePath": "a"', 'it is truncated, or not valid JSON'],
  ['SF:a\nDA:1,1\nend_of_record\nSF:b\nDA:1', 'it is truncated: its last record has no end_of_record'],
  ['SF:a\nDA:1,1\nSF:b\nDA:1,1\nend_of_record', 'it is truncated: the record of a has no end_of_record'],
  ['SF:a\nDA:x,1\nend_of_record', 'a line of a has no number'],
  ['<a>'.repeat(50_000), 'it is nested past the limit of 100 levels'],
  [
    '[\n{"filePath": "a",\nb: 1}]',
    /not valid JSON \(Expected double-quoted property name on line 3\)\. Correct it, or write it again\.$/,
  ],
  ['[\nNaN\n]', /^[^\n]*not valid JSON \(Unexpected token 'N'[^\n]*$/],
  ['{"version": "2.1.0", "runs": [{"results": [{"level": "Error"}]}]}', 'a result has the level "Error"'],
])('bad report %# is refused with its cause', (content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test('a report in no known format is refused with the path of the page that lists them', () => {
  const page = fileURLToPath(new URL('../../docs/reference/reports.md', import.meta.url));
  expect(() => read('<html/>')).toThrow(`the formats in ${page}.`);
});

test('a long report reads the same wherever its pieces end', () => {
  const testCase =
    '<testcase name="é🎉"><failure>\x1b[31ma\r\n&#27;[0m&lt;<![CDATA[<b>]]></failure></testcase>\n';
  const { tests } = read(`<testsuite>${testCase.repeat(40_000)}</testsuite>`) as TestReport;
  expect(tests).toHaveLength(40_000);
  expect(new Set(tests.map(({ name, message }) => `${name} ${message}`))).toEqual(new Set(['é🎉 a\n<<b>']));
});

test('a missing file, a folder and an oversized file are refused', () => {
  const folder = temporaryFolder({ huge: '' });
  truncateSync(join(folder, 'huge'), 64 * 2 ** 20 + 1);
  expect(() => readReport(join(folder, 'huge'))).toThrow('it is over the limit of 64 MB');
  expect(() => readReport(join(folder, 'absent'))).toThrow('it does not exist');
  expect(() => readReport(folder)).toThrow(
    new ConfigError(`Cannot read the report ${folder}: it is not a file. Name the report itself.`),
  );
});

test('no entity is expanded, whether it names a file or other entities', () => {
  const file = join(temporaryFolder({ file: 'content' }), 'file');
  const entities = `<!ENTITY file SYSTEM "file://${file}"><!ENTITY a "aa"><!ENTITY b "&a;&a;">`;
  const report = read(`<!DOCTYPE testsuite [${entities}]>${failing('&file; &b;')}`);
  expect(report).toMatchObject({ tests: [{ message: '&file; &b;' }] });
});

test('only paths below the root become relative, also through a link', () => {
  const real = temporaryFolder();
  const link = join(temporaryFolder(), 'link');
  symlinkSync(real, link);
  const report = read(failing(`${real}/a ${link}/b file://${real}/c /x${real}/d ${real}2/e`), link);
  expect(report).toMatchObject({ tests: [{ message: `a b c /x${real}/d ${real}2/e` }] });
});

const lines = (...hits: number[]) =>
  `<lines>${hits.map((count, index) => `<line number="${index + 1}" hits="${count}"/>`).join('')}</lines>`;
const counted = (covered: number, total: number) => ({ lines: { covered, total } });

test.each([
  [
    'lcov',
    'TN:\r\nSF:a\r\nDA:1,0\r\nDA:2,1e+21,sum\r\nLF:9\r\nend_of_record\r\nSF:a\nDA:1,1\nDA:2,0\nend_of_record\nSF:b\nDA:1,0\nend_of_record',
  ],
  [
    'cobertura',
    `<coverage lines-valid="9"><packages><package><classes>
      <class filename="a"><methods><method>${lines(1, 1, 1, 1)}</method></methods>${lines(0, 3)}</class>
      <class filename="a">${lines(1, 0)}</class><class filename="b">${lines(0)}</class>
    </classes></package></packages></coverage>`,
  ],
  ['istanbul', { total: counted(9, 9), a: counted(2, 2), b: counted(0, 1) }],
])('%s counts each line once, whatever its header says', (format, content) => {
  expect(read(content)).toEqual({ format, summary: { linesCovered: 2, linesTotal: 3 } });
});
