/** fast-check's settings: the same few cases every time, or `FAULT_EFFORT` times as many from `FAULT_SEED`. */
export function effort(quickRuns: number) {
  return { seed: Number(process.env.FAULT_SEED ?? 1), numRuns: quickRuns * EFFORT };
}

const EFFORT = Number(process.env.FAULT_EFFORT ?? 1);

export const PATIENCE = { timeout: 60_000 * EFFORT };
