// BENCH_ROUNDS sets the number of rounds, and BENCH_TREE picks one of 5000, 50000, monitored and project.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { floorsOf } from '../peers/floors.mjs';
import { configureTools, installPeers, TOOLS } from '../peers/tools.mjs';
import { median, ratio, timeInterleaved } from '../support/measure.mjs';
import { BARE_NODE, createSandbox } from '../support/sandbox.mjs';

export const title = 'Peers: the same five gates, one after another, each tool started as npm starts it';

const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const NO_OPS = { format: 'true', lint: 'true', types: 'true', test: 'true', imports: 'true' };
const REAL_GATES = {
  format: 'node_modules/.bin/biome format src test',
  lint: 'node_modules/.bin/biome lint src test',
  types: 'node_modules/.bin/tsc',
  test: 'node_modules/.bin/vitest run test/score/quality-gate test/score/aggregate --no-cache',
  imports: 'node scripts/check-imports.mjs src',
};
const SMALL_TREE_LIMITS = { nodeStarts: 3, lefthooks: 1.25 };
const LARGE_TREE_LIMITS = { nodeStarts: 3.5, lefthooks: 1.4 };
const generated = (count) => ({
  heading: `${count.toLocaleString('en')} files, no-op gates`,
  create: () => createSandbox(count),
  gates: NO_OPS,
  file: 'src/module-0/file-0.js',
});
const TREES = {
  5000: { ...generated(5000), rounds: 9, limits: SMALL_TREE_LIMITS, showsFloors: true },
  50000: { ...generated(50_000), rounds: 9, limits: LARGE_TREE_LIMITS, showsFloors: true },
  monitored: {
    ...generated(50_000),
    heading: '50,000 files, with core.fsmonitor',
    rounds: 9,
    limits: LARGE_TREE_LIMITS,
    isMonitored: true,
  },
  project: {
    heading: 'this project, real gates, two test files',
    create: copyProject,
    gates: REAL_GATES,
    file: 'src/errors.ts',
    rounds: 1,
    limits: SMALL_TREE_LIMITS,
  },
};

export async function* measure() {
  installPeers();
  const { BENCH_TREE, BENCH_ROUNDS } = process.env;
  assert(!BENCH_TREE || BENCH_TREE in TREES, `BENCH_TREE is one of ${Object.keys(TREES).join(', ')}.`);
  for (const tree of BENCH_TREE ? [TREES[BENCH_TREE]] : Object.values(TREES)) {
    const rounds = Number(BENCH_ROUNDS ?? tree.rounds);
    const isPossible = !tree.isMonitored || hasFileMonitor();
    const detail = isPossible ? '' : 'this git has no file-system monitor';
    yield { label: tree.heading, value: isPossible ? rounds : 0, unit: 'rounds', detail };
    if (!isPossible) continue;
    const sandbox = tree.create();
    const stopMonitor = tree.isMonitored ? startFileMonitor(sandbox) : undefined;
    try {
      yield* compareTools(sandbox, tree, rounds);
      yield* timeGuard(sandbox, tree.file, rounds);
    } finally {
      stopMonitor?.();
    }
  }
}

function hasFileMonitor() {
  return execFileSync('git', ['version', '--build-options']).includes('fsmonitor--daemon');
}

/** Turns on what docs/reference/check.md suggests for a large repository. Returns a function that ends git's daemon. */
function startFileMonitor({ run }) {
  const settings = {
    'core.fsmonitor': 'true',
    'core.untrackedCache': 'true',
    'status.showUntrackedFiles': 'all',
  };
  for (const setting of Object.entries(settings)) run(['git', 'config', ...setting]);
  run(['git', 'fsmonitor--daemon', 'start']);
  return () => run(['git', 'fsmonitor--daemon', 'stop']);
}

async function* compareTools(sandbox, { gates, file, limits, showsFloors, isMonitored }, rounds) {
  const names = Object.keys(gates);
  const takeRan = configureTools(sandbox, gates);
  // Staged, or lint-staged would run nothing.
  const edit = () => {
    // The stash that lint-staged makes has git forget what its monitor knew, until the next status.
    if (isMonitored) sandbox.run(['git', 'status']);
    appendFileSync(join(sandbox.repo, file), '// edited\n');
    sandbox.run(['git', 'add', file]);
  };
  const peaksMb = {};
  const cases = { node: { run: () => sandbox.run(BARE_NODE) } };
  for (const [tool, { command, state, replayed }] of Object.entries(TOOLS)) {
    const forget = () => {
      if (state) rmSync(state(sandbox), { recursive: true, force: true });
      edit();
    };
    for (const [scene, before] of [['first run', forget], ['one edit', edit], ['unchanged']]) {
      const name = `${scene}: ${tool}`;
      const isReplay = scene === 'unchanged' && replayed !== undefined;
      const run = () => {
        // The warm-up round measures memory, so that no timed one pays for that.
        const { stdout, peakMb } =
          name in peaksMb ? sandbox.run(command(names)) : weigh(sandbox, command(names));
        peaksMb[name] ??= peakMb;
        assert.deepEqual(takeRan().toSorted(), isReplay ? [] : names.toSorted(), name);
        if (isReplay) assert.equal(replayed(stdout), names.length, name);
      };
      cases[name] = { before, run };
    }
  }

  const floors = showsFloors ? floorsOf(sandbox, names) : {};
  // The last floor runs the gates too, which must not count for the tool that follows.
  const forgetGates = { run: takeRan };

  const times = await timeInterleaved({ ...cases, ...floors, forgetGates }, rounds, 1);
  yield { label: '  node -e 0', value: times.node, unit: 'ms' };
  for (const name of Object.keys(peaksMb).toSorted()) {
    const detail = `largest process ${Math.round(peaksMb[name])} MB`;
    yield { label: `  ${name}`, value: times[name], unit: 'ms', detail };
  }
  const peers = Object.keys(TOOLS).filter((tool) => tool !== 'qgate');
  const fastestPeerMs = Math.min(...peers.map((tool) => times[`unchanged: ${tool}`]));
  yield ratio('  unchanged, to the fastest peer', times['unchanged: qgate'], fastestPeerMs, 1);
  yield ratio('  unchanged, to node -e 0', times['unchanged: qgate'], times.node, limits.nodeStarts);
  for (const scene of ['first run', 'one edit']) {
    yield ratio(
      `  ${scene}, to lefthook`,
      times[`${scene}: qgate`],
      times[`${scene}: lefthook`],
      limits.lefthooks,
    );
  }
  for (const name of Object.keys(floors)) {
    const lefthooks = (times[name] / times['one edit: lefthook']).toFixed(2);
    const row = ratio(`  git alone: ${name}`, times[name], times.node);
    yield { ...row, detail: `${row.detail}, ${lefthooks} x lefthook` };
  }
}

/** Runs a command, and adds the peak memory of the largest process that it started. */
function weigh(sandbox, command) {
  const report = join(sandbox.top, 'peak');
  const [flag, pattern, bytes] =
    process.platform === 'darwin'
      ? ['-l', /(\d+) +maximum resident/, 1]
      : ['-v', /Maximum resident.*: (\d+)/, 1024];
  const { stdout } = sandbox.run(['/usr/bin/time', flag, '-o', report, ...command]);
  return { stdout, peakMb: (pattern.exec(readFileSync(report, 'utf8'))[1] * bytes) / 1e6 };
}

function* timeGuard(sandbox, file, rounds) {
  sandbox.run(['git', 'commit', '-qm', 'edits']);
  const command = [process.execPath, join(PROJECT, 'bench/peers/time-guard.mjs'), file];
  const samples = Array.from({ length: rounds }, () => JSON.parse(sandbox.run(command).stdout));
  for (const step of Object.keys(samples[0])) {
    yield { label: `  ${step}: qgate`, value: median(samples.map((sample) => sample[step])), unit: 'ms' };
  }
}

function copyProject() {
  const sandbox = createSandbox(1);
  sandbox.run(['sh', '-ec', 'rm -r src; git -C "$0" archive HEAD | tar -x', PROJECT]);
  symlinkSync(join(PROJECT, 'node_modules'), join(sandbox.repo, 'node_modules'));
  return sandbox;
}
