import { locateProject } from '../../config/locate.ts';
import type { Caller } from '../../pipeline/events.ts';
import { startJob, withJob } from '../../pipeline/job.ts';
import { type AnswerDecision, type ReviewRequest, reviewAnswer } from './review-answer.ts';

interface ReviewEachOptions<Request> extends Caller {
  /** How many answers are reviewed at once. */
  jobs: number;
  /** Called in the order of the requests. */
  onDecision: (decision: AnswerDecision, request: Request) => void;
  /** Called as each review ends, which may be before its turn for `onDecision`. */
  onReviewed?: () => void;
}

/** Reviews answers with the project's configuration, until they end, one throws or the caller aborts. */
export function reviewEach<Request extends ReviewRequest>(
  requests: readonly Request[],
  { jobs, onDecision, onReviewed, ...caller }: ReviewEachOptions<Request>,
): Promise<void> {
  return withJob(locateProject(caller.cwd), caller, async (job) => {
    const unreported = new Map<number, () => void>();
    let nextToReport = 0;
    const reportInOrder = () => {
      for (; unreported.has(nextToReport); unreported.delete(nextToReport++))
        unreported.get(nextToReport)?.();
    };

    // The workers share one iterator, so each request is taken once.
    const waiting = requests.entries();
    const errors: unknown[] = [];
    const work = async () => {
      for (const [index, request] of waiting) {
        if (errors.length > 0 || caller.signal?.aborted) return;
        const decision = await reviewAnswer(startJob(job), request);
        unreported.set(index, () => onDecision(decision, request));
        onReviewed?.();
        reportInOrder();
        // Without a model nothing here waits, and a signal would not be heard until the end.
        await new Promise(setImmediate);
      }
    };
    await Promise.all(Array.from({ length: jobs }, () => work().catch((error) => errors.push(error))));

    // After an early end, decisions that were paid for may still wait behind a request that was never reviewed.
    for (const [, report] of [...unreported].sort(([one], [other]) => one - other)) report();
    if (errors.length > 0) throw errors[0];
  });
}
