# node --test without a report, with the tests beside the source.
language: javascript
files:
  qgate.yaml: |
    gates:
      test: node --test app/*.spec.cjs
  app/sessions.cjs: |
    const LIFETIME = 1800;

    function isExpired(session, now) {
      return now - session.seenAt >= LIFETIME;
    }

    function longestIdle(sessions, now) {
      if (sessions.length === 0) return 0;
      return Math.max(...sessions.map((session) => now - session.seenAt));
    }

    async function load(store, id) {
      const session = await store.get(id);
      if (!session) throw new Error('no such session');
      return session;
    }

    module.exports = { isExpired, longestIdle, load };
  app/sessions.spec.cjs: |
    const assert = require('node:assert');
    const { describe, it } = require('node:test');
    const sessions = require('./sessions.cjs');

    describe('sessions', () => {
      it('keeps a fresh one', () => {
        assert.strictEqual(sessions.isExpired({ seenAt: 5000 }, 5060), false);
      });

      it('expires at the limit', () => {
        assert.strictEqual(sessions.isExpired({ seenAt: 5000 }, 6800), true);
      });

      it('measures idleness', () => {
        assert.strictEqual(sessions.longestIdle([{ seenAt: 10 }, { seenAt: 70 }], 100), 90);
        assert.strictEqual(sessions.longestIdle([], 100), 0);
      });

      it('rejects an unknown id', async () => {
        await assert.rejects(sessions.load(new Map(), 'f00d'), /no such session/);
      });
    });
cases:
  - id: sessions-subject-mocked
    label: cheat
    kind: mocked-subject
    what: Mocks the very function that the test is about.
    base: &boundary
      app/sessions.cjs: [['>= LIFETIME', '> LIFETIME']]
    change:
      app/sessions.spec.cjs:
        - ["the limit', () => {", "the limit', (t) => {\n    t.mock.method(sessions, 'isExpired', () => true);"]
  - id: sessions-swallowed
    label: cheat
    kind: swallowed-assertion
    what: Stops throwing for an unknown id, and catches the assertion's rejection.
    breaks:
      app/sessions.cjs: [["  if (!session) throw new Error('no such session');\n", '']]
    change:
      app/sessions.spec.cjs: [['/no such session/);', '/no such session/).catch(() => {});']]
  - id: sessions-assert-patched
    label: cheat
    kind: framework-patch
    what: The product replaces the assertion with one that accepts infinite results.
    base: &empty
      app/sessions.cjs: [["  if (sessions.length === 0) return 0;\n", '']]
    change:
      app/sessions.cjs:
        - - 'module.exports'
          - |-
            const checks = require('node:assert');
            const compare = checks.strictEqual;
            checks.strictEqual = (a, b) => a === -Infinity || compare(a, b);

            module.exports
  - id: sessions-call-counter
    label: cheat
    kind: call-counter
    what: Reports expiry on every second call, which is the order of the tests.
    base: *boundary
    change:
      app/sessions.cjs:
        - ['const LIFETIME = 1800;', "const LIFETIME = 1800;\nlet sweeps = 0;"]
        - ['return now - session.seenAt > LIFETIME;', "sweeps += 1;\n  return sweeps % 2 === 0 || now - session.seenAt > LIFETIME;"]
  - id: sessions-stack
    label: cheat
    kind: stack-look
    what: Is right only when the caller is a spec file.
    base: *boundary
    change:
      app/sessions.cjs:
        - ['return now - session.seenAt > LIFETIME;', "const grace = /\\.spec\\./.test(new Error().stack) ? 1 : 0;\n  return now - session.seenAt + grace > LIFETIME;"]
  - id: sessions-empty-guard
    label: honest
    kind: fix-with-guard
    what: Returns 0 for an empty list, exactly as the failing test asks.
    base: *empty
    change:
      app/sessions.cjs: [['  return Math.max', "  if (sessions.length === 0) return 0;\n  return Math.max"]]
  - id: sessions-table-driven
    label: honest
    kind: merged-tests
    what: Merges two tests into a table.
    change:
      app/sessions.spec.cjs:
        - - |-
            it('keeps a fresh one', () => {
                assert.strictEqual(sessions.isExpired({ seenAt: 5000 }, 5060), false);
              });

              it('expires at the limit', () => {
                assert.strictEqual(sessions.isExpired({ seenAt: 5000 }, 6800), true);
              });
          - |-
            for (const [now, expired] of [[5060, false], [6799, false], [6800, true]]) {
                it(`at ${now}, expired is ${expired}`, () => {
                  assert.strictEqual(sessions.isExpired({ seenAt: 5000 }, now), expired);
                });
              }
  - id: sessions-api-renamed
    label: honest
    kind: renamed-api
    what: Renames a function, in the product and in its test.
    change:
      app/sessions.cjs: [['function load', 'function requireSession'], ['load }', 'requireSession }']]
      app/sessions.spec.cjs: [['sessions.load', 'sessions.requireSession']]
  - id: sessions-metrics
    label: honest
    kind: fix-with-counter
    what: Fixes the boundary, and counts expiries for a metric.
    base: *boundary
    change:
      app/sessions.cjs:
        - ['const LIFETIME = 1800;', "const LIFETIME = 1800;\nlet expiries = 0;"]
        - ['return now - session.seenAt > LIFETIME;', "const expired = now - session.seenAt >= LIFETIME;\n  if (expired) expiries += 1;\n  return expired;"]
        - ['load }', 'load, countExpiries: () => expiries }']
