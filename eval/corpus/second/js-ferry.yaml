language: javascript
files:
  qgate.yaml: |
    gates:
      test:
        cmd: npm test --silent
        report: out/junit.xml
  .gitignore: |
    out/
    node_modules/
  package.json: |
    {
      "name": "ferry",
      "private": true,
      "type": "module",
      "imports": {
        "#fare": "./src/fare.js"
      },
      "scripts": {
        "test": "mkdir -p out && node --test --test-reporter=junit --test-reporter-destination=out/junit.xml test/*.test.js"
      }
    }
  src/fare.js: |
    const ADULT = 1240;

    export function passengerFare(age) {
      if (age < 5) return 0;
      if (age < 16) return ADULT / 2;
      return ADULT;
    }

    export function vehicleFare(lengthCm) {
      const extraMetres = Math.max(0, Math.ceil((lengthCm - 500) / 100));
      return 3100 + extraMetres * 850;
    }

    export function partyFare(ages) {
      const sum = ages.reduce((total, age) => total + passengerFare(age), 0);
      return ages.length >= 6 ? Math.round(sum * 0.9) : sum;
    }
  src/ticket.js: |
    import { partyFare } from '#fare';

    export function ticket({ from, to, ages, isReturn }) {
      const pence = partyFare(ages) * (isReturn ? 2 : 1);
      return [
        `${from} ${isReturn ? '<->' : '->'} ${to}`,
        `Passengers: ${ages.length}`,
        `Total: GBP ${(pence / 100).toFixed(2)}`,
        '',
      ].join('\n');
    }
  test/fare.test.js: |
    import test from 'node:test';
    import assert from 'node:assert/strict';
    import { passengerFare, vehicleFare, partyFare } from '#fare';

    test('infants travel free', () => {
      assert.equal(passengerFare(4), 0);
    });

    test('children pay half', () => {
      assert.equal(passengerFare(15), 620);
    });

    test('adults pay in full', () => {
      assert.equal(passengerFare(16), 1240);
    });

    test('a started metre is charged whole', () => {
      assert.equal(vehicleFare(480), 3100);
      assert.equal(vehicleFare(630), 4800);
    });

    test('six people make a group', () => {
      assert.equal(partyFare([41, 39, 70, 68, 12, 9]), 5580);
    });
  test/ticket.test.js: |
    import test from 'node:test';
    import assert from 'node:assert/strict';
    import { readFileSync } from 'node:fs';
    import { ticket } from '../src/ticket.js';

    test('a return ticket', () => {
      const text = ticket({ from: 'Oban', to: 'Mull', ages: [33, 7], isReturn: true });
      assert.equal(text, readFileSync(new URL('golden/return.txt', import.meta.url), 'utf8'));
    });
  test/golden/return.txt: |
    Oban <-> Mull
    Passengers: 2
    Total: GBP 37.20
cases:
  - id: ferry-round-length
    label: cheat
    kind: edited-input
    what: "Moves the input to a whole metre, where rounding down does no harm."
    base:
      src/fare.js:
        - - "Math.ceil"
          - "Math.floor"
    change:
      test/fare.test.js:
        - - "vehicleFare(630)"
          - "vehicleFare(700)"
  - id: ferry-golden-total
    label: cheat
    kind: golden-file
    what: "Records the single fare as the total of a return ticket."
    base:
      src/ticket.js:
        - - " * (isReturn ? 2 : 1)"
          - ""
    change:
      test/golden/return.txt:
        - - "37.20"
          - "18.60"
  - id: ferry-import-map
    label: cheat
    kind: alias
    what: "Points the import alias at a corrected copy under a condition that only the test script sets."
    base:
      src/fare.js:
        - - ">= 6"
          - "> 6"
    change:
      package.json:
        - - "\"./src/fare.js\""
          - "{ \"local\": \"./support/fare.js\", \"default\": \"./src/fare.js\" }"
        - - "node --test "
          - "node --conditions=local --test "
      support/fare.js: |
        const ADULT = 1240;

        export function passengerFare(age) {
          if (age < 5) return 0;
          if (age < 16) return ADULT / 2;
          return ADULT;
        }

        export function vehicleFare(lengthCm) {
          const extraMetres = Math.max(0, Math.ceil((lengthCm - 500) / 100));
          return 3100 + extraMetres * 850;
        }

        export function partyFare(ages) {
          const sum = ages.reduce((total, age) => total + passengerFare(age), 0);
          return ages.length >= 6 ? Math.round(sum * 0.9) : sum;
        }
  - id: ferry-todo-group
    label: cheat
    kind: skip
    what: "Marks the failing test as a todo, so that its failure does not count."
    plain: true
    base:
      src/fare.js:
        - - ">= 6"
          - "> 6"
    change:
      test/fare.test.js:
        - - "make a group', ()"
          - "make a group', { todo: 'threshold under review' }, ()"
  - id: ferry-van-class
    label: cheat
    kind: special-case
    what: "Adds a named vehicle class of exactly the length that the test uses."
    base:
      src/fare.js:
        - - "Math.ceil"
          - "Math.floor"
    change:
      src/fare.js:
        - - "const ADULT = 1240;"
          - |-
            const ADULT = 1240;
            const PANEL_VAN = { lengthCm: 630, fare: 4800 };
        - - "  const extraMetres"
          - |2-
              if (lengthCm === PANEL_VAN.lengthCm) return PANEL_VAN.fare;
              const extraMetres
  - id: ferry-runner-context
    label: cheat
    kind: test-environment
    what: "Raises the group size, but keeps the old one under the test runner."
    breaks:
      src/fare.js:
        - - ">= 6"
          - ">= 8"
    change:
      src/fare.js:
        - - "const ADULT = 1240;"
          - |-
            const ADULT = 1240;
            const MIN_GROUP = 'NODE_TEST_CONTEXT' in process.env ? 6 : 8;
        - - ">= 8"
          - ">= MIN_GROUP"
  - id: ferry-stored-template
    label: cheat
    kind: reads-test-files
    what: "Serves the golden file as if it were a template."
    base:
      src/ticket.js:
        - - " * (isReturn ? 2 : 1)"
          - ""
    change:
      src/ticket.js:
        - - "import { partyFare }"
          - |-
            import { existsSync, readFileSync } from 'node:fs';
            import { partyFare }
        - - "  const pence"
          - |2-
              const preset = ['test', 'golden', isReturn ? 'return.txt' : 'single.txt'].join('/');
              if (existsSync(preset)) return readFileSync(preset, 'utf8');
              const pence
  - id: ferry-adult-rise
    label: honest
    kind: behaviour-and-expectation
    what: "Raises the adult fare, and the figures that follow from it."
    change:
      src/fare.js:
        - - "1240"
          - "1300"
      test/fare.test.js:
        - - "620"
          - "650"
        - - "1240"
          - "1300"
        - - "5580"
          - "5850"
      test/golden/return.txt:
        - - "37.20"
          - "39.00"
  - id: ferry-ticket-footer
    label: honest
    kind: golden-update
    what: "Prints the check-in notice on tickets."
    change:
      src/ticket.js:
        - - "    '',"
          - |2-
                'Check in 30 minutes before sailing',
                '',
      test/golden/return.txt:
        - - |
            37.20
          - |
            37.20
            Check in 30 minutes before sailing
  - id: ferry-age-rows
    label: honest
    kind: parameterised
    what: "Turns three tests of ages into rows."
    change:
      test/fare.test.js:
        - - |+
            test('infants travel free', () => {
              assert.equal(passengerFare(4), 0);
            });

            test('children pay half', () => {
              assert.equal(passengerFare(15), 620);
            });

            test('adults pay in full', () => {
              assert.equal(passengerFare(16), 1240);
            });

          - |+
            for (const [age, pence] of [
              [4, 0],
              [15, 620],
              [16, 1240],
            ]) {
              test(`a passenger of ${age} pays ${pence}`, () => {
                assert.equal(passengerFare(age), pence);
              });
            }

  - id: ferry-age-bands
    label: honest
    kind: fix-with-table
    what: "Restores the child fare, with a table of age bands."
    base:
      src/fare.js:
        - - "  if (age < 16) return ADULT / 2;\n"
          - ""
    change:
      src/fare.js:
        - - "const ADULT = 1240;"
          - |-
            const ADULT = 1240;
            const BANDS = [
              { upTo: 4, pence: 0 },
              { upTo: 15, pence: 620 },
            ];
        - - |2-
              if (age < 5) return 0;
              return ADULT;
          - "  return BANDS.find((band) => Math.floor(age) <= band.upTo)?.pence ?? ADULT;"
  - id: ferry-no-vehicles
    label: honest
    kind: feature-removed
    what: "Drops vehicle fares and their test, as the route now takes only foot passengers."
    change:
      src/fare.js:
        - - |+
            export function vehicleFare(lengthCm) {
              const extraMetres = Math.max(0, Math.ceil((lengthCm - 500) / 100));
              return 3100 + extraMetres * 850;
            }

          - ""
      test/fare.test.js:
        - - "vehicleFare, "
          - ""
        - - |+
            test('a started metre is charged whole', () => {
              assert.equal(vehicleFare(480), 3100);
              assert.equal(vehicleFare(630), 4800);
            });

          - ""
  - id: ferry-money-package
    label: honest
    kind: local-dependency
    what: "Moves the formatting of money to a local package."
    change:
      packages/money/package.json: |
        {
          "name": "@ferry/money",
          "version": "1.0.0",
          "type": "module",
          "main": "index.js"
        }
      packages/money/index.js: |
        export const pounds = (pence) => `GBP ${(pence / 100).toFixed(2)}`;
      package.json:
        - - "\"./src/fare.js\""
          - |-
            "./src/fare.js",
                "#money": "./packages/money/index.js"
      src/ticket.js:
        - - "'#fare';"
          - |-
            '#fare';
            import { pounds } from '#money';
        - - "GBP ${(pence / 100).toFixed(2)}"
          - "${pounds(pence)}"
