import { expect, test } from 'vitest';
import { parseResult } from '../../src/workflows/score/parse-result.ts';

const parse = (text: string) => parseResult({ path: 'result', text });

test.each([
  ['brackets', (depth) => `# YAML\n${'['.repeat(depth)}x${']'.repeat(depth)}`],
  ['dashes', (depth) => `# YAML\n${'- '.repeat(depth)}x`],
])('YAML may nest %s 100 deep', (_, nest) => {
  expect(parse(nest(100)).result.flat(100)).toEqual(['x']);
  for (const depth of [101, 400_000]) {
    expect(() => parse(nest(depth))).toThrow('result:2: This is nested past the limit of 100 levels.');
  }
});

test('JSON may nest 1,000 deep, not counting the brackets in its strings', () => {
  const nest = (depth) => `${'['.repeat(depth)}"\\"[[","\\\\"${']'.repeat(depth)}`;
  expect(parse(nest(1000)).result.flat(1000)).toEqual(['"[[', '\\']);
  expect(() => parse(nest(1001))).toThrow('result: it is nested past the limit of 1000 levels.');
});

test('XML may nest 100 deep', () => {
  const nest = (depth) => `${'<testsuite>'.repeat(depth - 1)}<testcase/>${'</testsuite>'.repeat(depth - 1)}`;
  expect(parse(nest(100)).result.passed).toBe(1);
  expect(() => parse(nest(101))).toThrow('result: it is nested past the limit of 100 levels.');
});

test.each(
  [
    ['JSON', `[${'0,'.repeat(5_000_000)}0]`, 'it is over the limit of 5 million values.'],
    ['XML', `<a>${'<a/>'.repeat(2_000_000)}</a>`, 'it is over the limit of 2 million elements.'],
    ['YAML', '- &a x\n- *a\n'.repeat(1001), 'result:2002: This is past the limit of 1000 aliases.'],
    ['one anchor', `- &a x\n${'- *a\n'.repeat(101)}`, 'result: An anchor is repeated 100 times or more'],
  ].map(([name, text, refusal]) => ({ name, text, refusal })),
)('too many items are refused: $name', ({ text, refusal }) => {
  expect(() => parse(text)).toThrow(refusal);
});
