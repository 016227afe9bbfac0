import type { Decision } from '../decision/decision.ts';
import type { Job } from '../pipeline/job.ts';
import type { QualityGate } from '../score/quality-gate.ts';
import { configuredGate } from '../workflows/score/configured-gate.ts';
import { type ScoreRequest, scoreWith } from '../workflows/score/score.ts';

/** The checkers that only read the result. A gate is a command, and a module may start one. */
const HARMLESS = ['protagonist', 'duration', 'threshold', 'lint'];

/** Scores a result as `qgate score` does, except that a checker which could run a command leaves it unverified. */
export function scoreWithoutCommands(job: Job, request: ScoreRequest): Promise<Decision> {
  return scoreWith(job, request, () => harmlessGate(job));
}

async function harmlessGate(job: Job): Promise<QualityGate> {
  const { checkers = [], ...settings } = job.config.score ?? {};
  const score = { ...settings, checkers: checkers.filter(({ use }) => HARMLESS.includes(use)) };
  const gate = await configuredGate({ ...job, config: { ...job.config, score } }, AbortSignal.abort());
  for (const entry of checkers.filter(({ use }) => !HARMLESS.includes(use))) {
    gate.register({
      name: entry.name ?? entry.gate ?? entry.use,
      fn() {
        throw new Error('`qgate serve` runs no command or module; use `qgate score`');
      },
    });
  }
  return gate;
}
