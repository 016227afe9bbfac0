import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These need more than Node and git, so each has its own script. */
const SUITES = readdirSync(new URL('test/suites', import.meta.url));

/** These need only Node and git too, but would take `npm test` past three minutes on two cores. */
const LONG = [
  'test/ai/*.test.ts',
  'test/cli/{cache,cache-inputs,reports,review,submodules}.test.ts',
  'test/day/*.test.ts',
  'test/faults/{endings,killed-run,round-trip}.test.ts',
  'test/guard/{commit-work,inner-repositories,recover}.test.ts',
  'test/hosts/install.test.ts',
  'test/pipeline/{entry-points,excuses,late-edits,notify,requests}.test.ts',
  'test/reports/{build-tools,repeats}.test.ts',
  'test/store/server-down.test.ts',
  'test/surface/{installed-hooks,unfinished-work,upgrade}.test.ts',
  'test/workflows/{turn-base,turns}.test.ts',
  'test/workspace/*.test.ts',
];

export default defineConfig({
  test: {
    setupFiles: ['test/support/isolate.ts'],
    // Tests mostly wait for child processes, so there are more workers than cores.
    maxWorkers: availableParallelism() + 1,
    // Each test gets a home and an environment of its own, so a worker can serve many files.
    isolate: false,
    testTimeout: 60_000,
    // Cleaning up after a test can mean removing several workspaces, each with its own node_modules.
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'core', include: ['test/**/*.test.ts'], exclude: ['test/suites/**', ...LONG] },
      },
      { extends: true, test: { name: 'long', include: LONG } },
      ...SUITES.map((name) => ({
        extends: true as const,
        test: { name, include: [`test/suites/${name}/*.test.ts`] },
      })),
    ],
  },
});
