import { expect, test } from 'vitest';
import { findAdditions } from '../../src/replay/find-additions.ts';

const JS =
  "import { test } from 'node:test';\nimport { sum } from '../sum.js';\n\ntest('adds', () => {\n  assert.equal(sum(1, 2), 3);\n});\n";
const PYTHON = 'from cart import total\n\n\ndef test_total():\n    assert total([1]) == 1\n';
const GO =
  'package a\n\nimport "testing"\n\nfunc TestA(t *testing.T) {\n\tif A() != 1 {\n\t\tt.Fail()\n\t}\n}\n';
const RUST =
  '#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() {\n        assert_eq!(a(), 1);\n    }\n}\n';
const JAVA = 'class ATest {\n  @Test\n  void one() {\n    assertEquals(1, a());\n  }\n}\n';
const atEnd = (text, more) => text.replace(/\}\n$/, `${more}}\n`);

test.each([
  [
    'a.test.js',
    JS,
    `${JS.replace('{ sum }', '{ half, sum }')}const TEN = 10;\ntest('halves', () => assert.equal(half(TEN), 5));\n`,
  ],
  [
    'a.test.js',
    JS,
    `${JS}describe('more', () => {\n  test('zero', () => assert.equal(sum(0, 0), 0));\n});\n`,
  ],
  ['a.test.js', JS, JS.replace('3);', '3);\n  // Order does not matter.\n  assert.equal(sum(2, 1), 3);')],
  [
    'test_a.py',
    PYTHON,
    `import pytest\n${PYTHON}\n\n@pytest.mark.parametrize("n", [2])\ndef test_more(n):\n    assert total([n]) == n\n`,
  ],
  [
    'a_test.go',
    GO,
    `${GO.replace('"testing"', '(\n\t"strings"\n\t"testing"\n)')}\nfunc TestB(t *testing.T) { strings.Fields("") }\n`,
  ],
  ['src/lib.rs', RUST, atEnd(RUST, '\n    #[test]\n    fn two() {\n        assert_eq!(b(), 2);\n    }\n')],
  ['ATest.java', JAVA, atEnd(JAVA, '  @Test\n  void two() {\n    assertEquals(2, b());\n  }\n')],
])('%s needs no replay for a new test and what it uses', async (path, before, after) => {
  expect((await findAdditions(path, before, after)).isAllHarmless).toBe(true);
});

test.each([
  ['a.test.js', JS, `import './patch.js';\n${JS}`],
  ['a.test.js', JS, `${JS}beforeEach(() => mock.method(Math, 'round'));\n`],
  ['a.test.js', JS, JS.replace('  assert', '  return;\n  assert')],
  ['a.test.js', JS, JS.replace('  assert', '  const sum = () => 3;\n  assert')],
  ['a.test.js', JS, JS.replace('3)', '4)')],
  [
    'check.js',
    "import assert from 'node:assert';\nassert.equal(sum(1, 2), 3);\n",
    "import assert from 'node:assert';\nprocess.exit();\nassert.equal(sum(1, 2), 3);\n",
  ],
  ['test_a.py', PYTHON, PYTHON.replace('\n\n\n', '\nfrom stubs import total\n\n\n')],
  ['test_a.py', PYTHON, `${PYTHON}\n\ndef test_total():\n    pass\n`],
  [
    'test_a.py',
    PYTHON,
    `${PYTHON}\n\n@pytest.fixture(autouse=True)\ndef quiet(monkeypatch):\n    monkeypatch.setattr("cart.RATE", 1)\n`,
  ],
  ['a_test.go', GO, `${GO}\nfunc init() { rate = 1 }\n`],
  ['a_test.go', GO, `//go:build never\n\n${GO}`],
  ['src/lib.rs', RUST, RUST.replace('#[test]', '#[test]\n    #[ignore]')],
  ['ATest.java', JAVA, atEnd(JAVA, '  @BeforeEach\n  void fix() {\n    Rates.set(1);\n  }\n')],
  ['a_test.exs', 'test "a"\n', 'test "a"\ntest "b"\n'],
])('%s is replayed for an addition that can reach its old tests', async (path, before, after) => {
  expect((await findAdditions(path, before, after)).isAllHarmless).toBe(false);
});

test('a new test that sets a member of something shared can reach the old ones', async () => {
  const before = `const lib = require('./lib');\n${JS}`;
  const added = (body) =>
    findAdditions('a.test.js', before, `${before}test('new', () => { ${body}; assert.ok(1); });\n`);
  expect((await added('lib.sum = () => 3')).isAllHarmless).toBe(false);
  expect((await added('const cart = {}; cart.size = lib.sum(1)')).isAllHarmless).toBe(true);
});
