import { defineConfig, type TsdownPluginOption, type UserConfig } from 'tsdown';
import { licenceNotices } from './scripts/licence-notices.mjs';
import { precompile } from './scripts/precompile.mjs';
import { shipGrammars } from './scripts/ship-grammars.mjs';

/** pg asks for its native binding only on request, which qgate never makes. */
const NATIVE = ['@photostructure/sqlite', 'pg-native'];

/** Each file costs half a millisecond to find and read, so each of these is one file, with all that it imports. */
const HOT_PATHS = [
  { name: 'start', tags: ['$initial' as const] },
  { name: 'store', test: /src\/store\/store\.ts$/ },
  { name: 'blobs', test: /src\/git\/stand-ins\.ts$/ },
  { name: 'prompt', test: /src\/workflows\/turn\/begin-turn\.ts$/ },
  { name: 'pipeline', test: /src\/(pipeline\/(evaluate|conclude|plan)|process\/plain-text)\.ts$/ },
  { name: 'check', test: /src\/cli\/(run-command-line|report-check)\.ts$/ },
  { name: 'trees', test: /src\/git\/save-snapshot\.ts$/ },
  {
    name: 'change',
    test: /src\/pipeline\/(covering-gates|doubt-unstopped-work|scope-gates|stages\/replay)\.ts$/,
  },
  { name: 'integrity', test: /src\/pipeline\/stages\/integrity\.ts$/ },
  { name: 'stop', test: /src\/workflows\/turn\/judge-stop\.ts$/ },
];

const checks = { legacyCjs: false, pluginTimings: false };

// The executable starts on every turn of an agent, and bundled CommonJS is what Node starts fastest.
const bundled = (entry: Record<string, string>, ...plugins: TsdownPluginOption[]): UserConfig => ({
  entry,
  outDir: 'dist/cli',
  format: 'cjs',
  dts: false,
  checks,
  plugins,
  outputOptions: { codeSplitting: { groups: HOT_PATHS } },
  deps: { alwaysBundle: (id) => !NATIVE.includes(id), neverBundle: NATIVE, onlyBundle: false },
});

export default defineConfig([
  {
    entry: { index: 'src/index.ts', score: 'src/score/index.ts', ai: 'src/ai/review-middleware.ts' },
    outDir: 'dist/lib',
    format: ['esm', 'cjs'],
    dts: true,
    checks,
  },
  bundled({ qgate: 'src/cli/launch.ts' }, shipGrammars('dist/grammars')),
  bundled({ main: 'src/cli/main.ts' }, licenceNotices('qgate.licenses.txt'), precompile()),
  // Built apart, or it would take shared code from the executable, and so run that in its thread.
  bundled(
    { 'checker-worker': 'src/workflows/score/checker-worker.ts' },
    licenceNotices('checker-worker.licenses.txt'),
  ),
  {
    entry: { app: 'web/main.tsx' },
    outDir: 'dist/web',
    platform: 'browser',
    tsconfig: 'web/tsconfig.json',
    target: 'es2022',
    dts: false,
    minify: true,
    plugins: [licenceNotices('app.licenses.txt')],
    checks,
    deps: { alwaysBundle: () => true, onlyBundle: false },
    copy: ['web/index.html', 'web/icon.svg', 'web/styles/*.css', 'node_modules/uplot/dist/uPlot.min.css'],
  },
]);
