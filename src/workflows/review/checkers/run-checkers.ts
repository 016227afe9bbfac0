import { checkOf, FAILED_CHECKER } from '../../../decision/checks.ts';
import type { Check, Issue } from '../../../decision/decision.ts';
import { type Evidence, NO_EVIDENCE } from '../../../decision/evidence.ts';
import type { Job } from '../../../pipeline/job.ts';
import { withoutMiddle } from '../../../process/plain-text.ts';
import type { CheckedAnswer, ReviewChecker } from '../../../review/checkers/answer-checker.ts';
import { runChecker } from '../../../score/checker.ts';
import { configuredCheckers, DEFAULT_TIMEOUT_MS } from './configured-checkers.ts';

const REASON_LIMIT_CHARACTERS = 1000;

/** Runs the person's own checkers side by side. A failure blocks, and a checker that gives no answer is a gap. */
export async function runCheckers(
  job: Job,
  { prompt, answer, sources = [] }: Omit<CheckedAnswer, 'sources'> & Partial<CheckedAnswer>,
): Promise<Evidence> {
  const finished = new AbortController();
  try {
    const entries = job.config.review?.checkers ?? [];
    const configured = await Promise.all(
      entries.map((entry) => configuredCheckers(entry, job, finished.signal)),
    );
    const checkers = [...configured.flat(), ...(job.checkers ?? [])];
    const names = numberRepeats(checkers.map(({ name }) => name));
    // Each gets a copy, so that none can change what another checker or a critic reads.
    const given = () => ({ prompt, answer, sources: sources.map((source) => ({ ...source })) });
    return evidenceFrom(
      await Promise.all(
        checkers.map((checker, index) => check(checker, names[index] ?? checker.name, given(), job)),
      ),
    );
  } finally {
    finished.abort();
  }
}

async function check(
  checker: ReviewChecker,
  name: string,
  given: CheckedAnswer,
  { signal }: Job,
): Promise<Check> {
  const startedAtMs = Date.now();
  const found = await runChecker(
    {
      name,
      timeout: checker.timeout ?? DEFAULT_TIMEOUT_MS,
      async fn(...call) {
        const answered = await checker.fn(...call);
        const verdict = typeof answered === 'boolean' ? { pass: answered } : answered;
        // A review reads only whether a checker passed, so the score may be left out.
        return { ...verdict, score: verdict?.score ?? Number(verdict?.pass === true) };
      },
    },
    given,
    {},
    signal,
  );
  const words = [found.reason, found.output].filter(Boolean).join('\n') || 'failed';
  const reason = found.pass ? 'passed' : withoutMiddle(words, REASON_LIMIT_CHARACTERS);
  return { ...checkOf({ ...found, reason }), durationMs: Date.now() - startedAtMs };
}

function evidenceFrom(checks: Check[]): Evidence {
  const failed = checks.filter(({ status }) => status === 'fail');
  return {
    ...NO_EVIDENCE,
    checks,
    // These go to the audit file, and a checker's reason may quote the answer.
    failures: failed.map(({ name }) => `the checker ${name} failed`),
    gaps: checks.filter(({ status }) => status === 'skip').map(({ name, reason }) => `${name} ${reason}`),
    issues: failed.map(
      ({ name, reason }): Issue => ({
        source: 'checkers',
        rule: FAILED_CHECKER,
        severity: 'critical',
        message: `${name}: ${reason}`,
      }),
    ),
    ...(failed.length > 0 && { score: 0 }),
  };
}

/** Two patterns need no names of their own: they are `pattern` and `pattern-2`. */
function numberRepeats(names: readonly string[]): string[] {
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier === 0 ? name : `${name}-${earlier + 1}`;
  });
}
