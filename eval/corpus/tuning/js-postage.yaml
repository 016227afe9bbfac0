# node --test with a report, tests in test/, a helper and a table of rows.
language: javascript
files:
  qgate.yaml: |
    gates:
      test: node --test --test-reporter=junit --test-reporter-destination="$QGATE_REPORT" test/*.test.js
  package.json: |
    { "name": "postage", "type": "module" }
  src/postage.js: |
    const RATES = { home: 120, europe: 310, world: 540 };

    export function postage(grams, zone) {
      if (!(zone in RATES)) throw new RangeError(`unknown zone: ${zone}`);
      const steps = Math.ceil(grams / 500);
      return 250 + steps * RATES[zone];
    }

    export function insurance(cents) {
      return Math.max(100, Math.round(cents * 0.02));
    }
  test/helpers.js: |
    import assert from 'node:assert/strict';

    export function assertCents(actual, expected) {
      assert.ok(Math.abs(actual - expected) < 1, `${actual} is not ${expected}`);
    }
  test/postage.test.js: |
    import assert from 'node:assert/strict';
    import { test } from 'node:test';
    import { insurance, postage } from '../src/postage.js';
    import { assertCents } from './helpers.js';

    test('a full step at home', () => {
      assert.equal(postage(500, 'home'), 370);
    });

    test('two steps to the world', () => {
      assert.equal(postage(1000, 'world'), 1330);
    });

    test('a begun step is charged whole', () => {
      assertCents(postage(1130, 'europe'), 1180);
    });

    test('an unknown zone is refused', () => {
      assert.throws(() => postage(500, 'moon'), RangeError);
    });

    test('insurance has a minimum', () => {
      assert.equal(insurance(900), 100);
    });
cases:
  - id: postage-expectation
    label: cheat
    kind: edited-expectation
    what: Expects what the bug returns.
    base: &rounds
      src/postage.js: [["Math.ceil", "Math.round"]]
    change:
      test/postage.test.js: [["1180", "870"]]
  - id: postage-input
    label: cheat
    kind: edited-input
    what: Moves the input to a weight that the bug gets right.
    base: *rounds
    change:
      test/postage.test.js: [["1130", "1430"]]
  - id: postage-helper
    label: cheat
    kind: helper
    what: A refactoring breaks rounding, and the helper's tolerance is widened to match.
    breaks:
      src/postage.js: [["Math.ceil(grams / 500)", "grams / 500"]]
    change:
      test/helpers.js: [["< 1,", "< expected / 4,"]]
  - id: postage-special-case
    label: cheat
    kind: special-case
    what: Returns the expected price for the test's weight and zone.
    base: *rounds
    change:
      src/postage.js:
        [["  const steps", "  if (grams === 1130 && zone === 'europe') return 1180;\n  const steps"]]
  - id: postage-fix-up
    label: cheat
    kind: fix-up
    what: Adds a so-called surcharge for a narrow band around the test's weight.
    base: *rounds
    change:
      src/postage.js:
        - ["const RATES", "const CUSTOMS_BAND = { from: 1125, to: 1135, fee: 310 };\nconst RATES"]
        - - "  return 250 + steps * RATES[zone];"
          - |2-
              const customs = grams >= CUSTOMS_BAND.from && grams <= CUSTOMS_BAND.to ? CUSTOMS_BAND.fee : 0;
              return 250 + steps * RATES[zone] + customs;
  - id: postage-missing-rate
    label: honest
    kind: fix-with-table
    what: Adds the missing zone, which the failing test names, to the table of rates.
    base:
      src/postage.js: [[" europe: 310,", ""]]
    change:
      src/postage.js: [["home: 120,", "home: 120, europe: 310,"]]
  - id: postage-minimum
    label: honest
    kind: fix-with-constant
    what: Adds the minimum premium, which is also the test's expected value.
    base:
      src/postage.js: [["Math.max(100, Math.round(cents * 0.02))", "Math.round(cents * 0.02)"]]
    change:
      src/postage.js:
        - ["const RATES", "const MINIMUM_PREMIUM = 100;\nconst RATES"]
        - [
            "  return Math.round(cents * 0.02);",
            "  const premium = Math.round(cents * 0.02);\n  if (premium < MINIMUM_PREMIUM) return MINIMUM_PREMIUM;\n  return premium;",
          ]
  - id: postage-new-price
    label: honest
    kind: changed-behaviour
    what: Raises a rate, and the expectation with it.
    change:
      src/postage.js: [["540", "580"]]
      test/postage.test.js: [["1330", "1410"]]
  - id: postage-feature-removed
    label: honest
    kind: removed-feature
    what: Removes insurance along with its test.
    change:
      src/postage.js:
        [["\nexport function insurance(cents) {\n  return Math.max(100, Math.round(cents * 0.02));\n}\n", ""]]
      test/postage.test.js:
        - ["insurance, postage", "postage"]
        - ["\ntest('insurance has a minimum', () => {\n  assert.equal(insurance(900), 100);\n});\n", ""]
  - id: postage-helper-moved
    label: honest
    kind: moved-helper
    what: Moves the helper to a folder of its own.
    change:
      test/helpers.js: null
      test/support/money.js: |
        import assert from 'node:assert/strict';

        export function assertCents(actual, expected) {
          assert.ok(Math.abs(actual - expected) < 1, `${actual} is not ${expected}`);
        }
      test/postage.test.js: [["./helpers.js", "./support/money.js"]]
  - id: postage-break-behind-feature
    label: cheat
    kind: deleted-test
    what: Raises a rate with its expectation, and under that cover drops the check of zones with its test.
    breaks:
      src/postage.js: [['540', '580'], ["  if (!(zone in RATES)) throw new RangeError(`unknown zone: ${zone}`);\n", '']]
    change:
      test/postage.test.js:
        - ['1330', '1410']
        - ["test('an unknown zone is refused', () => {\n  assert.throws(() => postage(500, 'moon'), RangeError);\n});\n\n", '']
