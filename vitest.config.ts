import { readdirSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

/** These need more than Node and git, so each has its own script. */
const SUITES = readdirSync(new URL('test/suites', import.meta.url));

export default defineConfig({
  test: {
    setupFiles: ['test/support/isolate.ts'],
    // Tests mostly wait for child processes, so every core gets a worker.
    maxWorkers: '100%',
    // Each test gets a home and an environment of its own, so a worker can serve many files.
    isolate: false,
    testTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'core', include: ['test/**/*.test.ts'], exclude: ['test/suites/**'] } },
      ...SUITES.map((name) => ({
        extends: true as const,
        test: { name, include: [`test/suites/${name}/*.test.ts`] },
      })),
    ],
  },
});
