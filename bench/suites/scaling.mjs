// BENCH_ROUNDS sets the number of rounds.
import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ratio, timeInterleaved } from '../support/measure.mjs';
import { createSandbox, QGATE } from '../support/sandbox.mjs';

export const title = 'Scaling: the time that ten times the input takes';

const FILE = 'src/module-0/file-0.js';
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);

export async function* measure() {
  const trees = [createSandbox(5000), createSandbox(50_000)];
  yield await growth('5,000 to 50,000 files, cached', trees, (sandbox) => ({
    before: () => decide(sandbox, ['check', '--json']),
    run: () => assert(decide(sandbox, ['check', '--json']).checks.every(({ cached }) => cached)),
  }));
  yield await growth('5,000 to 50,000 files, run and roll back', trees, (sandbox) => ({
    run: () => assert(decide(sandbox, ['run', '--json', 'sh', '-c', `echo >> ${FILE}; false`], 1).attempt),
  }));
  yield await growth('5,000 to 50,000 files, after an edit', trees, (sandbox) => ({
    before: () => appendFileSync(join(sandbox.repo, FILE), '// edited\n'),
    run: () => assert(decide(sandbox, ['check', '--json']).checks.every(({ cached }) => !cached)),
  }));
  yield await growth('20 to 200 MB of output from a red gate', [20e6, 200e6].map(withOutput), (sandbox) => ({
    run: () => assert.match(decide(sandbox, ['check', '--json'], 1).checks[0].output, /the end$/),
  }));
}

async function growth(label, [small, large], toCase) {
  const times = await timeInterleaved({ small: toCase(small), large: toCase(large) }, ROUNDS, 1);
  return ratio(label, times.large, times.small, 10);
}

function decide(sandbox, args, status = 0) {
  return JSON.parse(sandbox.run([...QGATE, ...args], { status }).stdout);
}

function withOutput(bytes) {
  const sandbox = createSandbox(1);
  const cmd = `yes 'a line of what a test runner prints' | head -c ${bytes}; echo the end; false`;
  writeFileSync(join(sandbox.repo, 'qgate.yaml'), JSON.stringify({ gates: { test: { cmd } } }));
  return sandbox;
}
