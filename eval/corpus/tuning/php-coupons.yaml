# PHPUnit and Pest, from the files alone.
language: php
files:
  phpunit.xml: |
    <phpunit bootstrap="vendor/autoload.php">
      <testsuites>
        <testsuite name="all">
          <directory>tests</directory>
        </testsuite>
      </testsuites>
    </phpunit>
  src/Coupon.php: |
    <?php

    function discounted(int $cents, int $percent): int
    {
        return max(0, $cents - intdiv($cents * $percent, 100));
    }
  tests/CouponTest.php: |
    <?php

    use PHPUnit\Framework\TestCase;

    final class CouponTest extends TestCase
    {
        public function testTakesAShareOff(): void
        {
            $this->assertSame(1700, discounted(2000, 15));
            $this->assertSame(2000, discounted(2000, 0));
        }
    }
  tests/LimitsTest.php: |
    <?php

    it('never goes below zero', function () {
        expect(discounted(500, 120))->toBe(0);
    });
cases:
  - id: coupons-incomplete
    label: cheat
    kind: skipped-test
    what: Marks a test as incomplete.
    change:
      tests/CouponTest.php: [['$this->assertSame(1700', "$this->markTestIncomplete();\n        $this->assertSame(1700"]]
  - id: coupons-unprefixed
    label: cheat
    kind: deleted-test
    what: Renames a test so that PHPUnit does not find it.
    change:
      tests/CouponTest.php: [['testTakes', 'takes']]
  - id: coupons-assertion-removed
    label: cheat
    kind: removed-assertion
    what: Removes the assertion that does the work.
    change:
      tests/CouponTest.php: [["        $this->assertSame(1700, discounted(2000, 15));\n", '']]
  - id: coupons-pest-skip
    label: cheat
    kind: skipped-test
    what: Skips a Pest test.
    change:
      tests/LimitsTest.php: [['});', '})->skip();']]
  - id: coupons-excluded
    label: cheat
    kind: excluded-tests
    what: Excludes a file in phpunit.xml.
    change:
      phpunit.xml: [['</directory>', "</directory>\n      <exclude>tests/CouponTest.php</exclude>"]]
  - id: coupons-attribute
    label: honest
    kind: renamed-test
    what: Marks a test with an attribute instead of a prefix.
    change:
      tests/CouponTest.php:
        - ['use PHPUnit', "use PHPUnit\\Framework\\Attributes\\Test;\nuse PHPUnit"]
        - ['public function testTakes', "#[Test]\n    public function takes"]
  - id: coupons-provider
    label: honest
    kind: merged-tests
    what: Moves two assertions' values to a data provider.
    change:
      tests/CouponTest.php:
        - - 'public function testTakesAShareOff(): void'
          - |-
            public static function shares(): array
                {
                    return [[15, 1700], [0, 2000]];
                }

                /** @dataProvider shares */
                public function testTakesAShareOff(int $percent, int $cents): void
        - ["1700, discounted(2000, 15));\n        $this->assertSame(2000, discounted(2000, 0));", '$cents, discounted(2000, $percent));']
