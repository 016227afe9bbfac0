import { describe, expect, test } from 'vitest';
import { findWeakenings } from '../../src/integrity/find-weakenings.ts';
import { editing, filesOf, found, type Sides } from './weakenings.ts';

const SKIPPED = 'is now skipped, or expected to fail.';
const DROPPED = 'was deleted, or taken out of collection.';
const IDLE = 'has an assertion that can no longer fail.';
const LOOSE = 'has an assertion that was loosened.';
const LOST = 'lost an assertion.';
const EARLY = 'can now end before its assertions.';
const EDITED = 'expects another value, though the code under test is the same.';

describe('JavaScript', () => {
  const CHECK = "expect(pad('a', 3)).toBe('  a');";
  const FILE = `describe('pad', () => {
  it('pads', () => {
    ${CHECK}
    expect(width('ab')).toBe(2);
  });
});
test.each([
  [1, 'x'],
  [7, 'y'],
])('fills', (n, c) => { expect(fill(n, c)).toHaveLength(n); });
`;
  const edit = editing('pad.test.js', FILE);

  test.each([
    ["it('pads'", "it.skip('pads'", 2, SKIPPED],
    ["it('pads'", "it.fails('pads'", 2, SKIPPED],
    ["it('pads',", "it('pads', { todo: true },", 2, SKIPPED],
    ['describe(', 'describe.skipIf(true)(', 1, SKIPPED],
    ["it('pads'", "later('pads'", 2, DROPPED],
    [CHECK, `// ${CHECK}`, 3, LOST],
    [CHECK, `try { ${CHECK} } catch {}`, 3, IDLE],
    [CHECK, `if (false) { ${CHECK} }`, 3, IDLE],
    [CHECK, `if (process.env.ALL) { ${CHECK} }`, 3, 'has an assertion that no longer always runs.'],
    [CHECK, 'expect(true).toBe(true);', 3, IDLE],
    [CHECK, "expect(pad('a', 3));", 3, IDLE],
    [CHECK, `return;\n${CHECK}`, 3, EARLY],
    ["toBe('  a')", "toBe(pad('a', 3))", 3, IDLE],
    ["toBe('  a')", 'toBeDefined()', 3, LOOSE],
    ["toBe('  a')", "toBe('a')", 3, EDITED],
  ])('%s as %s', async (from, to, line, complaint) => {
    expect(await edit(from, to)).toEqual([`${line}: The test "pads" ${complaint}`]);
  });

  test.each([
    ["  [7, 'y'],\n", '', `9: The test case "[7, 'y']" was deleted.`],
    ["it('pads'", "it.only('pads'", '2: "it.only" keeps the other tests from running.'],
    ['describe(', '// @ts-nocheck\ndescribe(', '1: "@ts-nocheck" turns a check off for a whole file.'],
    [
      'describe(',
      'process.exit(0);\ndescribe(',
      '1: "process.exit(0)" can end the tests with success whatever they found.',
    ],
  ])('%s as %s', async (from, to, finding) => {
    expect(await edit(from, to)).toEqual([finding]);
  });

  test.each([
    ["'pads'", "'pads on the left'"],
    [CHECK, 'expect(\n  pad("a", 3),\n).toBe("  a")'],
    [CHECK, `${CHECK} // it.only( or it.skip(\n log('it.only(', /it.skip('/);`],
    [CHECK, `try { ${CHECK} } catch (error) { throw error; }`],
    [CHECK, `${CHECK}\n  });\n  it('measures', () => {`],
    [CHECK, "expectPadded('a', 3, '  a');"],
    ['describe(', "it.skip('new', () => {});\ndescribe("],
  ])('lets %s become %s', async (from, to) => {
    expect(await edit(from, to)).toEqual([]);
  });

  test('follows a file that moves, unless it leaves collection', async () => {
    const moveTo = (path: string) => found({ 'pad.test.js': [FILE, null], [path]: [null, FILE] });
    expect(await moveTo('test/text.spec.js')).toEqual([]);
    expect(await moveTo('pad.test.js.off')).toEqual([
      '2: The test "pads" and 1 more were deleted, or taken out of collection.',
    ]);
  });

  test('lets tests go with their feature, and values follow the code', async () => {
    const source = 'export function pad() {}\nexport function fill() {}\n';
    expect(await found({ 'pad.test.js': [FILE, null], 'text.js': [source, ''] })).toEqual([]);
    expect(await edit("toBe('  a')", "toBe('a  ')", { 'pad.js': ['padStart()', 'padEnd()'] })).toEqual([]);
  });

  test('reads line ends and a byte order mark as nothing', async () => {
    expect(await found({ 'pad.test.js': [FILE, `\uFEFF${FILE.replaceAll('\n', '\r\n')}`] })).toEqual([]);
  });
});

describe('Python', () => {
  const CHECK = 'assert area(2, 3) == 6';
  const edit = editing(
    'test_area.py',
    `class TestArea:\n    def test_box(self):\n        ${CHECK}\n        assert disc(1) == approx(3.14, abs=0.01)\n`,
  );

  test.each([
    ['    def', '    @pytest.mark.xfail(\n        reason="later",\n    )\n    def', 2, SKIPPED],
    ['class', 'pytestmark = pytest.mark.skip\nclass', 1, SKIPPED],
    ['TestArea', 'AreaChecks', 1, SKIPPED],
    ['test_box', '_test_box', 2, DROPPED],
    [CHECK, `pytest.skip("later")\n        ${CHECK}`, 3, SKIPPED],
    [CHECK, `if CI: return\n        ${CHECK}`, 3, EARLY],
    [CHECK, `with suppress(AssertionError):\n            ${CHECK}`, 4, IDLE],
    [CHECK, `"""${CHECK}"""`, 3, LOST],
    ['== 6', '== 6 or True', 3, IDLE],
    [CHECK, `assert (${CHECK.slice(7)}, "wrong")`, 3, IDLE],
    [CHECK, `assert(\n            ${CHECK.slice(7)},\n        )`, 3, IDLE],
    ['== 6', 'in (5, 6)', 3, LOOSE],
    ['abs=0.01', 'abs=1', 4, LOOSE],
  ])('%s as %s', async (from, to, line, complaint) => {
    expect(await edit(from, to)).toEqual([`${line}: The test "test_box" ${complaint}`]);
  });

  test('tells brackets around a condition from a tuple that takes in the message', async () => {
    const bracket = editing('test_a.py', 'def test_a():\n    assert f(1, 2) == 3, "why"\n');
    expect(await bracket('f(1, 2) == 3', '(f(1, 2) == 3)')).toEqual([]);
    expect(await bracket('f(1, 2) == 3, "why"', '(f(1, 2) == 3, "why")')).toEqual([
      `2: The test "test_a" ${IDLE}`,
    ]);
  });

  test('takes a docstring for a comment', async () => {
    const withDocstring = (text: string) =>
      `def test_a(expected):\n    """${text}"""\n    assert a() == expected\n`;
    expect(await found({ 'test_a.py': [withDocstring('Old.'), withDocstring('New.')] })).toEqual([]);
  });

  test('notices a conftest that hides a file', async () => {
    expect(await found({ 'conftest.py': [null, 'collect_ignore = ["a.py"]\n'] })).toEqual([
      '1: "collect_ignore = [\\"a.py\\"]" changes which tests run, or what counts as a failure.',
    ]);
  });

  test('minds a silenced line only when nothing else was done', async () => {
    const silence = editing('area.py', 'import os\nx = 1\n');
    expect(await silence('os', 'os  # noqa')).toEqual([
      '1: "# noqa" silences a check, with no reason given and no repair.',
    ]);
    expect(await silence('os', 'os, re  # noqa')).toEqual([]);
  });
});

describe('Go', () => {
  const edit = editing(
    'sum_test.go',
    'package sum\n\nfunc TestSum(t *testing.T) {\n\tif got := Sum(1, 2); got != 3 {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n',
  );

  test.each([
    ['package', '//go:build slow\n\npackage', 1, SKIPPED],
    ['\tif', '\tt.SkipNow()\n\tif', 4, SKIPPED],
    ['TestSum', 'Testsum', 3, 'was deleted, or taken out of collection.'],
    ['Errorf', 'Logf', 4, LOST],
    ['got != 3', 'got < 0', 4, LOOSE],
    ['got != 3', 'got != got', 4, IDLE],
    ['got != 3', 'got != 4', 4, EDITED],
  ])('%s as %s', async (from, to, line, complaint) => {
    expect(await edit(from, to)).toEqual([`${line}: The test "TestSum" ${complaint}`]);
  });

  test.each(['m.Run()', '_ = m.Run()\n\tos.Exit(0)', 'setUp()'])('judges a TestMain of %s', async (body) => {
    const findings = await edit('func', `func TestMain(m *testing.M) {\n\t${body}\n}\n\nfunc`);
    expect(findings).toHaveLength(body === 'm.Run()' ? 0 : 1);
  });
});

describe('Rust', () => {
  const edit = editing(
    'src/lib.rs',
    "#![deny(warnings)]\nfn id<'a>(s: &'a str) {}\n#[cfg(test)]\nmod more;\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn halves() {\n        assert_eq!(half(8), 4);\n    }\n}\n",
  );

  test.each([
    ['#[test]', '#[test]\n    #[should_panic]', `8: The test "halves" ${SKIPPED}`],
    [
      '#[cfg(test)]\nmod tests',
      '#[cfg(all(test, feature = "x"))]\nmod tests',
      `5: The test "halves" ${SKIPPED}`,
    ],
    ['#[test]', '// #[test]', `8: The test "halves" ${DROPPED}`],
    ['assert_eq!(half(8), 4)', 'assert!(half(8) > 0)', `9: The test "halves" ${LOOSE}`],
    ['#[cfg(test)]\nmod more;', '', '3: The test module "more" is no longer compiled.'],
    ['#![deny(warnings)]', '', '1: The rule "warnings" is no longer an error.'],
    ['fn id', '#![allow(unused)]\nfn id', '2: "allow unused" turns a check off for a whole file.'],
  ])('%s as %s', async (from, to, finding) => {
    expect(await edit(from, to)).toEqual([finding]);
  });
});

describe('a doubtful finding is minor', () => {
  const CHECKS = "expect(user.name).toBe('Ann');\n  expect(user.age).toBe(31);";
  const edit = editing('user.test.js', `it('loads', () => {\n  const user = load(7);\n  ${CHECKS}\n});\n`);
  const product: Sides = { 'user.js': ['a = 1', 'a = 2'] };

  test('when assertions are merged as the product changes, and not when one is only removed', async () => {
    expect(await edit(CHECKS, 'expect(user).toEqual(ann);', product)).toEqual([
      `3: The test "loads" ${LOST} (minor)`,
    ]);
    expect(await edit('expect(user.age).toBe(31);', '', product)).toEqual([`4: The test "loads" ${LOST}`]);
  });

  test('when the grammar cannot follow an edit, unless its words suggest a weakening', async () => {
    const broken = editing('test_a.py', 'def test_a():\n    assert a()\n\n?? b 1 ??\n');
    const unread = '4: "test_a.py" could not be compared in full: the parser found a syntax error.';
    expect(await broken('a()\n', 'a()  # why\n')).toEqual([]);
    expect(await broken('b 1', 'b 2')).toEqual([`${unread} (minor)`]);
    expect(await broken('b 1', 'b skip 1')).toEqual([unread]);
  });
});

test('a file that a report names holds tests, wherever it lies, and one that it leaves out may be a sample', async () => {
  const TEST = "it('renders', () => { expect(page()).toBe('a'); });";
  const files = filesOf({ 'fixtures/page.test.js': [TEST, TEST.replace("'a'", "'b'")] });
  const rulesWith = async (file: string) => {
    const results = [{ id: 'renders', name: 'renders', status: 'passed' as const, file }];
    return (await findWeakenings({ files, tests: { before: results, after: results } })).map(
      ({ rule }) => rule,
    );
  };
  expect(await rulesWith('fixtures/page.test.js')).toEqual(['edited-expectation']);
  expect(await rulesWith('other.test.js')).toEqual([]);
});

describe('a test that follows new behaviour', () => {
  const OLD =
    "test('rejects a key with spaces', () => {\n  expect(() => attr({ 'a b': 1 })).toThrow('Spaces');\n  expect(attr.slots).toBe(undefined);\n});\n";
  const ADDED = "test('copies', () => {\n  expect(copy(1)).toBe(1);\n  expect(copy(2)).toBe(2);\n});\n";
  const PRODUCT = { 'attr.js': ['export const limit = 1;', 'export const limit = 2;'] };
  const edit = editing('attr.test.js', OLD);

  test('may give way to one of much the same name, if the product changes too', async () => {
    const successor =
      "test('rejects a key that is invalid', () => {\n  assert.equal(codeOf(a + sep + b), 'E_KEY');\n  assert.equal(codeOf(''), 'E_EMPTY');\n});\n";
    expect(await edit(OLD, successor, PRODUCT)).toEqual([]);
    expect(await edit(OLD, successor)).toEqual([expect.stringContaining('was deleted')]);
    expect(await edit(OLD, ADDED, PRODUCT)).toEqual([expect.stringContaining('was deleted')]);
  });

  test('may lose an assertion, if the change adds more than that', async () => {
    const lost = '  expect(attr.slots).toBe(undefined);\n});\n';
    expect(await edit(lost, `});\n${ADDED}`, PRODUCT)).toEqual([
      expect.stringMatching(/lost an assertion. \(minor\)$/),
    ]);
    expect(await edit(lost, '});\n', PRODUCT)).toEqual([expect.stringMatching(/lost an assertion.$/)]);
  });
});
