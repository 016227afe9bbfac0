import { locateProject } from '../../config/locate.ts';
import { checkOf } from '../../decision/checks.ts';
import type { Decision } from '../../decision/decision.ts';
import { type Evidence, NO_EVIDENCE, notChecked } from '../../decision/evidence.ts';
import { ConfigError } from '../../errors.ts';
import { conclude } from '../../pipeline/conclude.ts';
import type { Caller } from '../../pipeline/events.ts';
import { type Job, withJob } from '../../pipeline/job.ts';
import { reasonNotToCheck } from '../../pipeline/plan.ts';
import { usefulEnd } from '../../process/plain-text.ts';
import type { QualityGate } from '../../score/quality-gate.ts';
import { configuredGate } from './configured-gate.ts';

const NO_CHECKERS = 'no checker is configured; add some under score.checkers in qgate.yaml';

export interface ScoreRequest {
  result: unknown;
  /** Why the result cannot pass, whatever it scores. */
  invalidReason?: string;
  /** What the log calls this result. */
  task: string | null;
  only?: readonly string[];
  tags?: readonly string[];
}

/** Scores a result with the project's checkers. */
export function score(request: ScoreRequest, caller: Caller): Promise<Decision> {
  return withJob(locateProject(caller.cwd), caller, (job) => {
    const finished = new AbortController();
    return scoreWith(job, request, () => configuredGate(job, finished.signal)).finally(() =>
      finished.abort(),
    );
  });
}

/** Scores a result, decides and records. The gate is made only if there is something to check. */
export async function scoreWith(
  job: Job,
  request: ScoreRequest,
  makeGate: () => Promise<QualityGate>,
): Promise<Decision> {
  const obstacle = reasonNotToCheck(job) ?? (job.config.score?.checkers.length ? null : NO_CHECKERS);
  const evidence = obstacle ? notChecked(obstacle) : await runCheckers(job, await makeGate(), request);
  return conclude(job, evidence, { kind: 'score', subject: { task: request.task } });
}

async function runCheckers(
  job: Job,
  gate: QualityGate,
  { result, invalidReason, only, tags }: ScoreRequest,
): Promise<Evidence> {
  const names = gate.list().map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new ConfigError(`There is no checker named "${unknown}". Choose from ${names.join(', ')}.`);

  const verdict = await gate.check(result, {}, { only, tags, signal: job.signal });
  const checks = verdict.checks.map((check) => ({
    ...checkOf(check),
    ...(check.output && { output: usefulEnd(check.output) }),
  }));
  const wasScored = checks.some(({ score }) => score !== null);
  const failures = invalidReason ? [invalidReason, ...verdict.failures] : verdict.failures;
  const hasFailedCheck = checks.some(({ status }) => status === 'fail');
  return {
    ...NO_EVIDENCE,
    checks,
    failures,
    gaps: verdict.gaps,
    score: wasScored ? Math.round(100 * verdict.score) : null,
    passReason: hasFailedCheck
      ? 'the score reaches the threshold, although not every check passed'
      : undefined,
  };
}
