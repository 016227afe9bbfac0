import fc from 'fast-check';
import { expect, test } from 'vitest';
import { qgate, type startQgate } from '../../support/cli.ts';
import { AGENTS_LAST_WORD, PLOTS, type Plot, setScene, tally } from './scene.ts';

const KILLS_A_PLOT = Number(process.env.FAULT_KILLS ?? 200) / Object.keys(PLOTS).length;
const SEED = Number(process.env.FAULT_SEED ?? 1);

test.for(Object.keys(PLOTS) as Plot[])('a %s run survives SIGKILL', { timeout: 900_000 }, async (plot) => {
  const thousandths = fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: 2 * KILLS_A_PLOT });
  const nextFraction = () => (thousandths.pop() ?? 0) / 1000;
  // Most of a run's time goes on starting up, so every other kill is timed from the agent's end.
  const spans = [];
  for (const cue of [undefined, AGENTS_LAST_WORD]) {
    spans.push({ cue, ...(await killAfter(setScene(plot).startRun(), 60_000, cue)) });
  }
  const endings: string[] = [];
  let killedRecoveries = 0;

  for (let round = 0; round < KILLS_A_PLOT; round++) {
    const span = spans[round % 2];
    // Each kill has its own slice of the span, so that no stretch of it is spared.
    const share = (round + nextFraction()) / KILLS_A_PLOT;
    let scene: ReturnType<typeof setScene>;
    for (;;) {
      scene = setScene(plot);
      const { wasKilled, livedMs } = await killAfter(scene.startRun(), span.livedMs * share, span.cue);
      if (wasKilled) break;
      span.livedMs = livedMs;
    }
    if (round % 3 === 0) {
      const recovery = await killAfter(scene.startRecover(), (spans[0].livedMs / 2) * nextFraction());
      if (recovery.wasKilled) killedRecoveries++;
    }
    endings.push(await scene.recover());
  }

  console.log(`${plot}: ${tally(endings)}; ${killedRecoveries} recoveries killed too`);
  expect(endings).toContain('untouched');
  expect(endings).toContain('rolled back');
  expect((await qgate(['log', '--all'], { cwd: `${process.env.HOME}` })).status).toBe(0);
});

/** The clock starts now or, given a cue, when that is printed as a line. */
async function killAfter({ child, finished }: ReturnType<typeof startQgate>, delayMs: number, cue?: string) {
  if (cue) {
    await new Promise((resolve) =>
      child.stderr.on('data', (chunk) => `${chunk}`.split('\n').includes(cue) && resolve(null)),
    );
  }
  const startedAt = performance.now();
  const timer = setTimeout(() => child.kill('SIGKILL'), delayMs);
  const { signal } = await finished;
  clearTimeout(timer);
  return { wasKilled: signal === 'SIGKILL', livedMs: performance.now() - startedAt };
}
