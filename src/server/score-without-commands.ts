import { decide } from '../decision/decide.ts';
import type { Decision } from '../decision/decision.ts';
import type { Job } from '../engine/job.ts';
import { notChecked, reasonNotToCheck } from '../engine/judge-gates.ts';
import { recordDecision } from '../engine/record-decision.ts';
import { configuredGate } from '../engine/score/configured-gate.ts';
import type { ScoreRequest } from '../engine/score/score.ts';
import type { QualityGate } from '../score/quality-gate.ts';

/** The checkers that only read the result. A gate is a command, and a module may start one. */
const HARMLESS = ['protagonist', 'duration', 'threshold', 'lint'];

/** Scores a result as `qgate score` does, except that a checker which could run a command leaves it unverified. */
export async function scoreWithoutCommands(
  job: Job,
  { result, task, only }: ScoreRequest,
): Promise<Decision> {
  const about = { kind: 'score', enforced: job.config.mode === 'enforce', task } as const;
  const obstacle =
    reasonNotToCheck(job) ?? (job.config.score?.checkers.length ? null : 'no checker is configured');
  if (obstacle) return recordDecision(job, { ...about, ...decide(notChecked([], obstacle)) });

  const verdict = await (await harmlessGate(job)).check(result, {}, { only, signal: job.signal });
  const checks = verdict.checks.map(({ name, status, score, reason }) => ({
    name,
    status,
    score: status === 'skip' ? null : score,
    reason,
    cached: false,
    durationMs: 0,
  }));
  const score = checks.some(({ score }) => score !== null) ? Math.round(100 * verdict.score) : null;
  const ruling = decide({ ...verdict, issues: [] });
  if (ruling.outcome === 'pass' && checks.some(({ status }) => status === 'fail')) {
    ruling.reason = 'the score reaches the threshold, although not every check passed';
  }
  return recordDecision(job, { ...about, ...ruling, checks, score });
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
