import { defineConfig } from 'tsdown';

export default defineConfig([
  {
    entry: { index: 'src/index.ts', score: 'src/score/index.ts' },
    outDir: 'dist/lib',
    format: ['esm', 'cjs'],
    dts: true,
    checks: { legacyCjs: false, pluginTimings: false },
  },
  // The executable starts on every turn of an agent, and bundled CommonJS is what Node starts fastest.
  {
    entry: { qgate: 'src/cli/main.ts', 'checker-worker': 'src/engine/score/checker-worker.ts' },
    outDir: 'dist/cli',
    format: 'cjs',
    dts: false,
    checks: { legacyCjs: false, pluginTimings: false },
    deps: { alwaysBundle: (id) => id !== '@photostructure/sqlite', onlyBundle: false },
  },
]);
