import { describe, expect, test } from 'vitest';
import { isTestCode, mayHoldInlineChecks } from '../../src/integrity/languages/test-files.ts';
import { findInlineChecks } from '../../src/integrity/syntax/find-inline-checks.ts';
import { parserFor } from '../../src/integrity/syntax/parse.ts';

describe('a parser', () => {
  test('gives captures with offsets into the string, and says what it could not read', async () => {
    const parser = await parserFor('python');
    const script = 'print("größe 🙂")\nif ready:\n    run(tests)\n';
    const tree = parser.parse(script, '(call function: (_) @name) @call');
    expect(tree?.matches.map(({ call }) => call?.text)).toEqual(['print("größe 🙂")', 'run(tests)']);
    expect(tree?.errors).toEqual([]);
    expect(parser.parse('if ready: (')?.errors).not.toEqual([]);
  });

  test('reads a tree that is deeper than the call stack', async () => {
    const tree = (await parserFor('python')).parse(`x = 1${' + 1'.repeat(12_000)}`);
    expect([...(tree?.root.walk() ?? [])].filter(({ type }) => type === 'integer')).toHaveLength(12_001);
  });
});

test.each([
  ['lib/a.spec.ts', '', true],
  ['checks/a.mjs', "import { test } from 'node:test';", true],
  ['verify.js', "const assert = require('assert');\nassert.equal(sum(1), 1);", true],
  ['src/a.js', "import assert from 'node:assert';\nfunction f(a) {\n  assert.equal(a, 1);\n}", false],
  ['vitest.config.ts', "import { defineConfig } from 'vitest/config';", false],
  ['qa/cart.py', 'import unittest\n', true],
  ['app/db.py', 'def test_connection(url):\n    return ping(url)\n', false],
  ['internal/check/check.go', 'func Equal(t *testing.T, a, b int) {}', true],
  ['src/lib.rs', '#[cfg(test)]\nmod tests {}', false],
  ['checks/Cart.java', 'import org.junit.jupiter.api.Test;', true],
  ['src/main/java/SpeedTest.java', 'class SpeedTest { void run() { assert ready; } }', false],
  ['src/commonTest/kotlin/Cart.kt', '', true],
  ['Shop/Checks.cs', 'class Checks {\n  [Fact]\n  void Adds() {}\n}', true],
  ['qa/cart.rb', "require 'minitest/autorun'", true],
  ['qa/Cart.php', 'class Cart extends TestCase {}', true],
  ['test/data.json', '', false],
])('%s with %j is test code: %s', (path, text, expected) => {
  expect(isTestCode(path, text)).toBe(expected);
});

describe('checks among product code', () => {
  const checksOf = async (path: string, ...pieces: string[]) => {
    const text = pieces.join('\n');
    return (await findInlineChecks(path, text)).map(({ key, start, end }) => [key, text.slice(start, end)]);
  };

  test('in Rust', async () => {
    const doc = '/// Sums.\n/// ```\n/// assert_eq!(total(), 0);\n/// ```';
    const module = '#[allow(unused)]\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn a() {}\n}';
    const prose = '/// ```text\n/// a\n/// ```\n#[cfg(not(test))]\nfn other() {}';
    const loose = '#[test]\nfn b() {}';
    expect(await checksOf('a.rs', 'impl Cart {', doc, 'fn total() {}\n}', prose, module, loose)).toEqual([
      ['doc of impl Cart/fn total', doc],
      ['mod tests', module],
      ['fn b', loose],
    ]);
  });

  test('in Python', async () => {
    const doc = '"""\n    >>> total()\n    0\n    """';
    expect(await checksOf('a.py', 'class Cart:\n  """Prose."""\n  def total():', `    ${doc}`)).toEqual([
      ['doc of class Cart/def total', doc],
    ]);
  });

  test('in TypeScript', async () => {
    const block = "if (import.meta.vitest) {\n  it('a', () => {});\n}";
    expect(await checksOf('a.ts', 'export const a = <T>(b: T) => b;', block)).toEqual([
      ['if (import.meta.vitest)', block],
    ]);
    expect(mayHoldInlineChecks('a.ts', 'export const a = 1;')).toBe(false);
  });
});
