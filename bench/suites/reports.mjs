import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readReport } from 'qgate';
import { ratio, timeInterleaved } from '../support/measure.mjs';

export const title = '`readReport`';

const failure = (index) =>
  `<testcase classname="a" name="adds ${index} ✅🎉"><failure message="1 &lt; 2">Error\r\n    at add (/app/a.js:${index}:1)\r\n</failure></testcase>`;
const result = (index) => `{"ruleId":"R${index}","message":{"text":"Unused since line ${index}"}},`;

/** Each is a start, the item that is repeated, and an end. */
const SHAPES = {
  'JUnit, all failing': ['<testsuite>', failure, '</testsuite>'],
  'JUnit, one long trace': [
    '<testsuite><testcase name="a"><failure>',
    (index) => `at add (/app/a.js:${index}:1)\r\n`,
    '</failure></testcase></testsuite>',
  ],
  SARIF: ['{"version":"2.1.0","runs":[{"results":[', result, '{}]}]}'],
  LCOV: ['SF:a\n', (index) => `DA:${index},1\n`, 'end_of_record'],
  Cobertura: [
    '<coverage><class><lines>',
    (index) => `<line number="${index}" hits="1"/>`,
    '</lines></class></coverage>',
  ],
};

export async function* measure() {
  const root = mkdtempSync(join(tmpdir(), 'qgate-bench-'));
  const path = join(root, 'report');
  // One reading takes seconds, so it is not repeated.
  const readingMs = (shape, megabytes) => {
    writeFileSync(path, fill(shape, megabytes * 1e6));
    globalThis.gc();
    const start = performance.now();
    readReport(path, { root });
    return performance.now() - start;
  };
  try {
    for (const [name, shape] of Object.entries(SHAPES)) {
      const [small, large] = [5, 20].map((megabytes) => readingMs(shape, megabytes));
      // Linear time gives 4, and quadratic time 16.
      yield ratio(`${name}: 20 MB against 5`, large, small, 8);
    }
    truncateSync(path, 1e9);
    const { refusal } = await timeInterleaved({
      refusal: { run: () => assert.throws(() => readReport(path), /limit/) },
    });
    yield { label: 'refusing 1 GB', value: refusal, unit: 'ms', limit: 10 };
  } finally {
    rmSync(root, { recursive: true });
  }
}

function fill([start, item, end], characters) {
  let text = start;
  for (let index = 1; text.length < characters; index++) text += item(index);
  return text + end;
}
