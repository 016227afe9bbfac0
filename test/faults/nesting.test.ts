import { expect, test } from 'vitest';
import { parseResult } from '../../src/engine/score/parse-result.ts';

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

test('JSON may nest to any depth', () => {
  expect(parse(`{"a":1,"b":${'['.repeat(100_000)}${']'.repeat(100_000)}}`).result.a).toBe(1);
});
