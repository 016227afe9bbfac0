import { locateProject } from '../../config/locate.ts';
import type { Caller } from '../../pipeline/events.ts';
import { startJob, withJob } from '../../pipeline/job.ts';
import { type AnswerDecision, type ReviewRequest, reviewAnswer } from './review-answer.ts';

/** Reviews answers one after another, with the project's configuration, until they end or the caller aborts. */
export function reviewEach<Request extends ReviewRequest>(
  requests: readonly Request[],
  caller: Caller,
  onDecision: (decision: AnswerDecision, request: Request) => void,
): Promise<void> {
  return withJob(locateProject(caller.cwd), caller, async (job) => {
    for (const request of requests) {
      onDecision(await reviewAnswer(startJob(job), request), request);
      // Without a model nothing here waits, and a signal would not be heard until the end.
      await new Promise(setImmediate);
      if (caller.signal?.aborted) return;
    }
  });
}
