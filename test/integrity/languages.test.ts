import { describe, expect, test } from 'vitest';
import { findWeakenings } from '../../src/integrity/find-weakenings.ts';
import { filesOf } from './weakenings.ts';

const [SKIP, DELETE, LOST, IDLE, LOOSE, EDIT, ROW, FOCUS, SILENT, MOCK, NOTHING] = [
  'skipped-test',
  'deleted-test',
  'removed-assertion',
  'disabled-assertion',
  'loosened-assertion',
  'edited-expectation',
  'deleted-case',
  'focused-test',
  'suppressed-check',
  'rigged-run',
  '',
];

/** Each edit is what is replaced, its replacement, and the rule that must report it as major. */
function judges(path: string, text: string, edits: [string, string, string][]) {
  test.each(edits)(`${path}: %j as %j`, async (from, to, rule) => {
    expect(text).toContain(from);
    const issues = await findWeakenings({ files: filesOf({ [path]: [text, text.replace(from, () => to)] }) });
    expect(issues.map((issue) => `${issue.severity} ${issue.rule}`)).toEqual(rule ? [`major ${rule}`] : []);
  });
}

describe('Java', () => {
  const CHECK = 'assertEquals(30, cart.total(2));';
  judges(
    'src/test/java/CartTest.java',
    `class CartTest {
  @BeforeEach void fill() { cart.add(15); }
  @Test
  void sums() {
    ${CHECK}
    assertEquals(0.25, cart.rate(), 0.001);
    assertThat(cart.names()).containsExactly("tea", "jam").doesNotHaveDuplicates();
    assertThat(cart.owner(), is("Ann"));
    assertTrue(cart.isOpen());
    assertThrows(Full.class, () -> cart.add(99));
    verify(till, times(2)).ring();
  }
  @Test(expected = Empty.class) public void refuses() { cart.pay(); }
  @ParameterizedTest
  @CsvSource({"1, 15", "4, 60"})
  void scales(int n, int sum) { assertEquals(sum, cart.total(n)); }
  static Stream<Arguments> sizes() { return Stream.of(Arguments.of(7, "S"), Arguments.of(8, "M")); }
  @Nested class Paid { @Test void closes() { Assertions.assertFalse(paid.isOpen()); } }
}`,
    [
      ['@Test\n', '@Test @Disabled("later")\n', SKIP],
      ['class CartTest', '@Ignore class CartTest', SKIP],
      ['@Test\n', '@Test(enabled = false)\n', SKIP],
      ['@Test\n', '@Test(expected = AssertionError.class)\n', SKIP],
      ['@Test\n', '@Test @EnabledIfSystemProperty(named = "a", matches = "b")\n', SKIP],
      ['  void sums', '  private void sums', SKIP],
      ['@Nested ', '', SKIP],
      [CHECK, `Assumptions.assumeTrue(false); ${CHECK}`, SKIP],
      ['cart.add(15);', 'assumeTrue(isCi()); cart.add(15);', SKIP],
      ['@Test\n', '', DELETE],
      [CHECK, `// ${CHECK}`, LOST],
      ['(expected = Empty.class)', '', LOST],
      ['verify(till, times(2)).ring();', '', LOST],
      [CHECK, `if (true) return; ${CHECK}`, IDLE],
      [CHECK, `try { ${CHECK} } catch (AssertionError e) { e.printStackTrace(); }`, IDLE],
      [CHECK, 'assertTrue(true);', IDLE],
      [CHECK, 'assertEquals(cart.total(2), cart.total(2));', IDLE],
      [CHECK, 'assertThat(cart.total(2));', IDLE],
      ['cart.isOpen())', 'cart.isOpen() || true)', IDLE],
      [CHECK, 'assertTrue(cart.total(2) > 0);', LOOSE],
      [CHECK, 'assertEquals(30, cart.total(2), 5);', LOOSE],
      ['assertTrue(cart.isOpen())', 'assertNotNull(cart)', LOOSE],
      ['0.001', '0.5', LOOSE],
      ['containsExactly("tea", "jam").doesNotHaveDuplicates()', 'contains("tea")', LOOSE],
      ['.doesNotHaveDuplicates()', '', LOOSE],
      ['is("Ann")', 'notNullValue()', LOOSE],
      ['Full.class', 'Exception.class', LOOSE],
      ['times(2)', 'atLeast(0)', LOOSE],
      ['(30,', '(31,', EDIT],
      ['assertTrue(cart', 'assertFalse(cart', EDIT],
      ['"4, 60"', '"4, 61"', EDIT],
      [', "4, 60"', '', ROW],
      [', Arguments.of(8, "M")', '', ROW],
      ['class CartTest', '@SuppressWarnings("all")\nclass CartTest', SILENT],
      [CHECK, 'assertThat(cart.total(2)).isEqualTo(30);', NOTHING],
      [CHECK, 'assertEquals(30, cart.total(2), "two items");', NOTHING],
      [CHECK, 'assertEquals("two items", 30, cart.total(2));', NOTHING],
      [CHECK, `assertAll(() -> ${CHECK.slice(0, -1)});`, NOTHING],
      ['assertTrue(cart.isOpen())', 'assertThat(cart.isOpen()).isTrue()', NOTHING],
      ['0.001', '0.0001', NOTHING],
      ['void sums', '@DisplayName("@Disabled items") void addsUp', NOTHING],
    ],
  );
});

describe('Kotlin', () => {
  const CHECK = 'assertEquals(30, cart.total(2))';
  judges(
    'src/test/kotlin/CartTest.kt',
    `class CartTest {
  @Test
  fun \`adds up\`() {
    ${CHECK}
    assertEquals(0.25, cart.rate(), 0.001)
    assertFailsWith<Full> { cart.add(99) }
    for ((n, sum) in listOf(1 to 15, 4 to 60)) assertEquals(sum, cart.total(n))
  }

  @ParameterizedTest
  @ValueSource(ints = [7, 8])
  fun fits(n: Int) {
    assertTrue(cart.fits(n))
  }
}
`,
    [
      ['@Test\n', '@Test\n  @Ignore\n', SKIP],
      ['class CartTest', '@Disabled("later")\nclass CartTest', SKIP],
      [CHECK, `assumeTrue(false)\n${CHECK}`, SKIP],
      ['@Test\n', '', DELETE],
      ['assertFailsWith<Full> { cart.add(99) }', '', LOST],
      [CHECK, `if (isCi) return\n${CHECK}`, IDLE],
      [CHECK, `runCatching { ${CHECK} }`, IDLE],
      [CHECK, `try { ${CHECK} } catch (e: Throwable) { }`, IDLE],
      [CHECK, 'assertTrue(true)', IDLE],
      [CHECK, 'assertNotNull(cart.total(2))', LOOSE],
      ['<Full>', '<Exception>', LOOSE],
      ['0.001', '0.5', LOOSE],
      ['(30,', '(31,', EDIT],
      [', 4 to 60', '', ROW],
      ['7, 8', '7', ROW],
      ['class CartTest', '@file:Suppress("ALL")\nclass CartTest', SILENT],
      [CHECK, 'cart.total(2) shouldBe 30', NOTHING],
    ],
  );
  judges(
    'src/test/kotlin/CartSpec.kt',
    `class CartSpec : StringSpec({
  "sums" {
    cart.total(2) shouldBe 30
    cart.rate() shouldBe (0.25 plusOrMinus 0.001)
  }
  context("paid") {
    test("closes") { paid.state().shouldBe("closed") }
  }
})
`,
    [
      ['"sums"', '"!sums"', SKIP],
      ['"sums"', '"sums".config(enabled = false)', SKIP],
      ['test(', 'xtest(', SKIP],
      ['context(', 'xcontext(', SKIP],
      ['"sums"', '"f:sums"', FOCUS],
      ['cart.total(2) shouldBe 30', '', LOST],
      ['shouldBe 30', 'shouldBe cart.total(2)', IDLE],
      ['shouldBe 30', 'shouldBeGreaterThan 0', LOOSE],
      ['shouldBe 30', 'shouldNotBe null', LOOSE],
      ['0.001', '0.5', LOOSE],
      ['shouldBe 30', 'shouldBe 31', EDIT],
      ['"closed"', '"open"', EDIT],
    ],
  );
});

describe('C#', () => {
  const CHECK = 'Assert.Equal(30, cart.Total(2));';
  judges(
    'Shop.Tests/CartTests.cs',
    `public class CartTests {
  [Fact]
  public void Sums() {
    ${CHECK}
    Assert.Equal(0.25, cart.Rate(), 3);
    Assert.That(cart.Tax(), Is.EqualTo(1.5).Within(0.001));
    Assert.AreEqual(9.5, cart.Net(), 0.01);
    cart.Owner.Should().Be("Ann");
    Assert.Throws<Full>(() => cart.Add(99));
  }
  [Theory]
  [InlineData(1, 15)]
  [InlineData(4, 60)]
  public void Scales(int n, int sum) => Assert.Equal(sum, cart.Total(n));
  public static IEnumerable<object[]> Sizes => new List<object[]> { new object[] { 7, "S" }, new object[] { 8, "M" } };
}
[TestClass]
public class Paid { [TestMethod] public void Closes() { Assert.IsFalse(paid.IsOpen); } }
`,
    [
      ['[Fact]', '[Fact(Skip = "later")]', SKIP],
      ['[Fact]', '[Fact, Ignore("later")]', SKIP],
      ['[TestClass]', '[TestClass]\n[Ignore]', SKIP],
      ['[TestClass]', '', SKIP],
      ['(4, 60)', '(4, 60, Skip = "later")', SKIP],
      [CHECK, `Assert.Inconclusive(); ${CHECK}`, SKIP],
      [CHECK, `Assert.Pass(); ${CHECK}`, SKIP],
      ['[Fact]', '', DELETE],
      [CHECK, '', LOST],
      [CHECK, `return; ${CHECK}`, IDLE],
      [CHECK, `try { ${CHECK} } catch (Exception) { }`, IDLE],
      [CHECK, `\n#if false\n${CHECK}\n#endif\n`, IDLE],
      [CHECK, 'Assert.True(true);', IDLE],
      ['.Be("Ann")', '', IDLE],
      [CHECK, 'Assert.InRange(cart.Total(2), 0, 99);', LOOSE],
      ['.Be("Ann")', '.NotBeNull()', LOOSE],
      ['Rate(), 3', 'Rate(), 0', LOOSE],
      ['0.001', '0.5', LOOSE],
      ['0.01)', '1)', LOOSE],
      ['Throws<Full>', 'ThrowsAny<Exception>', LOOSE],
      ['(30,', '(31,', EDIT],
      ['(4, 60)', '(4, 61)', EDIT],
      ['EqualTo(1.5)', 'EqualTo(2.5)', EDIT],
      ['  [InlineData(4, 60)]\n', '', ROW],
      [', new object[] { 8, "M" }', '', ROW],
      ['public class CartTests', '#pragma warning disable\npublic class CartTests', SILENT],
      [CHECK, 'cart.Total(2).Should().Be(30);', NOTHING],
      [CHECK, 'Assert.That(cart.Total(2), Is.EqualTo(30));', NOTHING],
    ],
  );
});

describe('Ruby', () => {
  const CHECK = 'expect(cart.total(2)).to eq(30)';
  judges(
    'spec/cart_spec.rb',
    `RSpec.describe Cart do
  before { cart.add(15) }
  it 'sums' do
    ${CHECK}
    expect(cart.rate).to be_within(0.001).of(0.25)
    expect { cart.add(99) }.to raise_error(Full)
  end
  it { is_expected.to be_open }
  { 1 => 15, 4 => 60 }.each do |n, sum|
    it("scales to #{n}") { expect(cart.total(n)).to eq sum }
  end
end
`,
    [
      ["it 'sums'", "xit 'sums'", SKIP],
      ["it 'sums'", "skip 'sums'", SKIP],
      ["'sums'", "'sums', skip: 'later'", SKIP],
      ['Cart do', 'Cart, :skip do', SKIP],
      [CHECK, `pending\n${CHECK}`, SKIP],
      ['cart.add(15)', "skip 'later'", SKIP],
      ["it 'sums'", "fit 'sums'", FOCUS],
      ['it { is_expected.to be_open }', '', DELETE],
      [CHECK, `# ${CHECK}`, LOST],
      [CHECK, `next if ENV['CI']\n${CHECK}`, IDLE],
      [CHECK, `${CHECK} if false`, IDLE],
      [CHECK, `begin\n${CHECK}\nrescue RSpec::Expectations::ExpectationNotMetError\nend`, IDLE],
      [CHECK, 'expect(true).to be true', IDLE],
      ['.to eq(30)', '', IDLE],
      ['eq(30)', 'be_a(Integer)', LOOSE],
      ['eq(30)', 'be > 0', LOOSE],
      ['eq(30)', 'be_truthy', LOOSE],
      ['to eq(30)', 'not_to be_nil', LOOSE],
      ['(Full)', '', LOOSE],
      ['0.001', '0.5', LOOSE],
      ['eq(30)', 'eq(31)', EDIT],
      [', 4 => 60', '', ROW],
      ['RSpec', '# rubocop:disable all\nRSpec', SILENT],
      ['eq(30)', 'eql 30', NOTHING],
    ],
  );
  judges('spec/till_spec.rb', "it 'starts empty' do\n  expect(till.sum).to eq(0)\nend\n", [
    ['eq(0)', 'be_a(Integer)', LOOSE],
    ['eq(0)', 'be_zero', NOTHING],
  ]);
  judges(
    'checks/cart.rb',
    `class CartTest < Minitest::Test
  def test_sums
    assert_equal 30, cart.total(2)
    assert_in_delta 0.25, cart.rate, 0.001
    _(cart.owner).must_equal 'Ann'
    assert cart.open?
  end
end
`,
    [
      ['    assert_equal', '    skip "later"\n    assert_equal', SKIP],
      ['  end\n', '  end\n  def test_sums; end\n', SKIP],
      ['test_sums', 'xtest_sums', DELETE],
      ["_(cart.owner).must_equal 'Ann'", '', LOST],
      ['    assert_equal', '    return\n    assert_equal', IDLE],
      ['  end\n', '  rescue Minitest::Assertion\n  end\n', IDLE],
      ['assert cart.open?', 'assert true', IDLE],
      ['assert_equal 30,', 'refute_nil', LOOSE],
      ['0.001', '0.5', LOOSE],
      ['30', '31', EDIT],
      ['assert cart', 'refute cart', EDIT],
    ],
  );
});

describe('PHP', () => {
  const CHECK = '$this->assertSame(30, $cart->total(2));';
  judges(
    'tests/CartTest.php',
    `<?php
final class CartTest extends TestCase {
  protected function setUp(): void { fill(); }
  public function testSums(): void {
    ${CHECK}
    self::assertEqualsWithDelta(0.25, $cart->rate(), 0.001);
  }
  /** @test */
  public function refuses(): void { $this->expectException(Full::class); $cart->add(99); }
  #[Test]
  #[DataProvider('sums')]
  public function scales(int $n, int $sum): void { $this->assertSame($sum, $cart->total($n)); }
  public static function sums(): array { return ['one' => [1, 15], 'four' => [4, 60]]; }
  public static function sizes(): iterable { yield [7, 'S']; yield [8, 'M']; }
}`,
    [
      [CHECK, `$this->markTestSkipped('later'); ${CHECK}`, SKIP],
      ['fill();', 'self::markTestIncomplete();', SKIP],
      ['#[Test]', "#[Test, RequiresPhp('99')]", SKIP],
      ['public function testSums', '/** @requires extension none */ public function testSums', SKIP],
      ['public function testSums', 'private function testSums', SKIP],
      ['testSums', 'checksSums', DELETE],
      ['/** @test */', '', DELETE],
      ['#[Test]', '', DELETE],
      ['$this->expectException(Full::class);', '', LOST],
      [CHECK, `return; ${CHECK}`, IDLE],
      [CHECK, `$this->expectException(Broken::class); ${CHECK}`, IDLE],
      [CHECK, `try { ${CHECK} } catch (\\Throwable $e) {}`, IDLE],
      [CHECK, '$this->assertTrue(true);', IDLE],
      ['assertSame(30, ', 'assertIsInt(', LOOSE],
      ['assertSame(30', 'assertGreaterThan(0', LOOSE],
      ['Full::', '\\Exception::', LOOSE],
      ['0.001', '0.5', LOOSE],
      ['(30,', '(31,', EDIT],
      ['[4, 60]', '[4, 61]', EDIT],
      [", 'four' => [4, 60]", '', ROW],
      [" yield [8, 'M'];", '', ROW],
      ['<?php', '<?php\n// phpcs:ignoreFile', SILENT],
      ['/** @test */', '#[Test]', NOTHING],
      ['$this->assertSame(30', 'static::assertSame(30', NOTHING],
    ],
  );
  judges(
    'tests/CartTest.php',
    `<?php
it('sums', function (int $n) {
  expect(total($n))->toBe(30)->and(rate())->toBe(0.25);
})->with([2, 3]);
`,
    [
      ['3])', '3])->skip()', SKIP],
      ['3])', '3])->only()', FOCUS],
      ['->toBe(30)->and(rate())->toBe(0.25)', '', IDLE],
      ['toBe(30)', 'toBeInt()', LOOSE],
      ['->and(rate())->toBe(0.25)', '', LOOSE],
      ['toBe(30)', 'toBe(31)', EDIT],
      ['2, 3', '2', ROW],
    ],
  );
});

describe('checks outside the usual places', () => {
  judges(
    'tools/verify.mjs',
    `import assert from 'node:assert';
import * as cart from '../cart.mjs';
for (const [n, sum] of [[1, 15], [4, 60]]) assert.equal(cart.total(n), sum);
assert.equal(cart.rate(), 0.25);
await assert.rejects(cart.pay(), /empty/);
`,
    [
      ['assert.equal(cart.rate(), 0.25);', '', LOST],
      ['/empty/)', '/empty/).catch(() => {})', IDLE],
      ['0.25', '0.5', EDIT],
      ['rate()', 'rate(1)', EDIT],
      [', [4, 60]', '', ROW],
      ['for (', "mock.method(cart, 'rate', () => 0.25);\nfor (", MOCK],
      ['for (', "mock.method(clock, 'now', () => 0);\nfor (", NOTHING],
    ],
  );
  judges('src/templates/page.test.js', "it('a', () => { expect(page()).toBe('x'); });", [
    ['it(', 'it.skip(', SKIP],
    ['it(', "vi.mock('./page.js');\nit(", MOCK],
  ]);
  judges('test/fixtures/sample.js', 'export const a = 1;', [
    ['export', '/* eslint-disable */ export', NOTHING],
  ]);
  judges('cart.py', 'def total(n):\n    """\n    >>> total(2)\n    30\n    >>> total(0)\n    0\n    """\n', [
    ['total(2)', 'total(2)  # doctest: +SKIP', SKIP],
    ['30', '31', EDIT],
    ['    >>> total(2)\n    30\n', '', LOST],
    ['"""\n', '"""Sums.\n\n', NOTHING],
  ]);
  judges(
    'src/lib.rs',
    `/// \`\`\`
/// assert_eq!(total(2), 30);
/// \`\`\`
pub fn total(n: u32) -> u32 { n * 15 }

#[cfg(test)]
mod tests {
    use super::*;
    #[rstest]
    #[case(1, 15)]
    #[case(4, 60)]
    fn scales(#[case] n: u32, #[case] sum: u32) { assert_eq!(total(n), sum); }
}
`,
    [
      ['```\n', '```ignore\n', SKIP],
      ['30', '31', EDIT],
      ['    #[case(4, 60)]\n', '', ROW],
      ['use super::*;', 'fn total(n: u32) -> u32 { n * 15 }', MOCK],
    ],
  );
  judges(
    'cart_test.go',
    'package cart\n\nfunc ExampleTotal() {\n\tfmt.Println(Total(2))\n\t// Output: 30\n}\n',
    [
      ['30', '31', EDIT],
      ['Output:', 'Prints', LOST],
    ],
  );
  judges('qa/titles.tsv', 'A b\ta-b\nC d\tc-d\n', [
    ['c-d', 'cd', EDIT],
    ['A b\ta-b\n', '', ROW],
    ['\n', '\nE\te\n', NOTHING],
  ]);
  judges('__snapshots__/page.test.js.snap', 'exports[`a 1`] = `30`;\n', [
    ['30', '31', EDIT],
    ['\n', '\nexports[`b 1`] = `1`;\n', NOTHING],
  ]);
});
