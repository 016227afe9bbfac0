import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/isolate.ts'],
    // Tests mostly wait for child processes, so every core gets a worker.
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
