import { awaitedRequests } from '../../pipeline/job.ts';
import { describeIssue } from '../../review/annotate.ts';
import { clip, FEEDBACK_LIMIT_BYTES } from './feedback.ts';
import type { HookReply } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';

/** Tells the agent, once, of each of its session's requests that the person has rejected. */
export async function tellOfRejections({ store, session }: HookJob): Promise<HookReply> {
  const awaited = awaitedRequests(store).get(session) ?? [];
  const requests = (await store.approvals.list({ session })).filter(({ id }) => awaited.includes(id));
  const pending = requests.filter(({ status }) => status === 'pending').map(({ id }) => id);
  if (pending.length > 0) awaitedRequests(store).set(session, pending);
  else awaitedRequests(store).delete(session);

  const lines = requests
    .filter(({ status }) => status === 'rejected')
    .flatMap(({ id, note, issues }) => [
      `[qgate] The person rejected your earlier work (${id}).${note ? ` Their note: ${note}` : ''}`,
      ...issues.map((issue) => describeIssue(issue, 'en')),
    ]);
  return lines.length > 0 ? { context: clip(lines.join('\n'), FEEDBACK_LIMIT_BYTES, 'start') } : {};
}
