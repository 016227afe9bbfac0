import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as score from 'qgate/score';
import { timeInterleaved } from '../support/measure.mjs';

export const title = '`QualityGate`';

const RESULT = { protagonist_ratio: 0.5, target_duration: 30, total_duration: 32, quality: 9, errorCount: 0 };
const BATCH = 1000;

const builtInGate = () =>
  new score.QualityGate()
    .register(score.createProtagonistChecker())
    .register(score.createDurationChecker())
    .register(score.createThresholdChecker({ field: 'quality', minValue: 7 }))
    .register(score.createLintPassChecker());

export async function* measure() {
  const gate = builtInGate();
  const slowGate = new score.QualityGate();
  for (const name of 'abcd') slowGate.register({ name, fn: () => sleep(100, { pass: true, score: 1 }) });
  const checkBatch = async () => {
    for (let done = 0; done < BATCH; done++) assert((await gate.check(RESULT)).verified);
  };
  const times = await timeInterleaved(
    { batch: { run: checkBatch }, slow: { run: () => slowGate.check({}) } },
    11,
  );
  yield { label: 'check() with the four built-ins', value: times.batch / BATCH, unit: 'ms', limit: 0.1 };
  yield { label: 'four checkers of 100 ms', value: times.slow, unit: 'ms', limit: 120 };

  const before = liveBytes();
  const gates = Array.from({ length: BATCH }, builtInGate);
  yield {
    label: 'a gate with the four built-ins',
    value: (liveBytes() - before) / gates.length / 1000,
    unit: 'KB',
    limit: 50,
  };
}

function liveBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}
