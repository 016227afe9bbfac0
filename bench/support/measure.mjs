import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const WARM_UP_ROUNDS = 3;

/**
 * The median milliseconds of each case. The cases take turns, so that a busy moment slows them all.
 * A case is `{ run, before? }`; `before` is not timed.
 */
export async function timeInterleaved(cases, rounds = 40, warmUpRounds = WARM_UP_ROUNDS) {
  const samples = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const [name, { before, run }] of Object.entries(cases)) {
      await before?.();
      const start = performance.now();
      await run();
      if (round >= 0) samples[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]));
}

/** The peak resident memory of a Node program, in megabytes. */
export function peakMemory(sandbox, [node, ...args]) {
  const probe = join(sandbox.top, 'peak.cjs');
  writeFileSync(probe, `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`);
  return (/peak (\d+)/.exec(sandbox.run([node, '--require', probe, ...args]).stderr)[1] * 1024) / 1e6;
}

/** A row that gives a time as a multiple of another. */
export function ratio(label, timeMs, baseMs, limit) {
  return { label, value: timeMs / baseMs, unit: 'x', limit, detail: `${timeMs.toFixed(1)} ms` };
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}
