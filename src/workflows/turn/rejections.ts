import type { ApprovalSummary } from '../../decision/approval.ts';
import { isAccepted, isWeakening } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import type { Evidence } from '../../decision/evidence.ts';
import { withoutRepeats } from '../../decision/show-issues.ts';
import { awaitedRequests, projectPath, TURN_LIFETIME_MS } from '../../pipeline/job.ts';
import type { Weakened } from '../../pipeline/plan.ts';
import { describeIssue } from '../../review/annotate.ts';
import { isSameWeakening } from '../../review/same-issue.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';
import { clip, FEEDBACK_LIMIT_BYTES } from './feedback.ts';
import type { HookReply } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** A weakened check that a hook has put to a person. */
interface AskedWeakening extends Weakened {
  atMs: number;
  isRejected?: boolean;
}

const ASKED_LIFETIME_MS = 90 * DAY_MS;

/** By the top of a working tree, so that they outlast the turn and the session. */
const askedIn = (store: Store) => store.records<AskedWeakening[]>('asked-weakenings', ASKED_LIFETIME_MS);

const MOST_REQUESTS_KEPT = 100;

/** By the top of a working tree: the ids of the latest requests about it. A request itself names only the repository. */
export const requestsIn = (store: Store) => store.records<string[]>('requests-in-tree', TURN_LIFETIME_MS);

/** The weakened checks of a working tree whose latest answer from a person is no. */
export async function findRejected({ store, project }: HookJob): Promise<Weakened[]> {
  const asked = project.root === null ? undefined : askedIn(store).get(project.root);
  if (!asked?.[0] || project.root === null) return [];

  const answers = (
    await store.approvals.summaries({ statuses: ['approved', 'rejected'], sinceMs: asked[0].atMs })
  ).filter((request) => request.project === projectPath(project));
  const open = asked.flatMap((each) => {
    const isAbout = ({ at, issues }: ApprovalSummary) =>
      Date.parse(at) >= each.atMs && issues.some((issue) => isSameWeakening(issue, each.issue));
    const status = answers.find(isAbout)?.status;
    const isForgotten = status === undefined && Date.now() - each.atMs > ASKED_LIFETIME_MS;
    return status === 'approved' || isForgotten ? [] : [{ ...each, isRejected: status === 'rejected' }];
  });
  askedIn(store).set(project.root, open);
  return open.filter(({ isRejected }) => isRejected);
}

/** At the end of a turn: remembers what its request asks about, and forgets what was rejected and has been undone. */
export function updateAsked(
  { store }: HookJob,
  { changes, stoppedTests }: Evidence,
  decision: Decision,
): void {
  const standing = decision.issues.filter((issue) => isWeakening(issue) && !issue.approved);
  const stands = ({ issue }: AskedWeakening) => standing.some((other) => isSameWeakening(issue, other));
  const wasSearched = isAccepted(decision) || decision.outcome === 'approval';
  const { approval } = decision;

  for (const { root, base, tree } of changes) {
    if (approval) requestsIn(store).update(root, (ids = []) => [...ids, approval].slice(-MOST_REQUESTS_KEPT));
    const before = askedIn(store).get(root) ?? [];
    const kept = before.filter((each) => !(each.isRejected && wasSearched) || stands(each));
    const added = standing
      .filter((issue) => approval !== null && !kept.some((each) => isSameWeakening(issue, each.issue)))
      .map((issue) => ({ issue, base, tree, stoppedTests, atMs: Date.parse(decision.at) }));
    if (kept.length < before.length || added.length > 0) askedIn(store).set(root, [...kept, ...added]);
  }
}

/** Tells the agent, once, of each of its session's requests that the person has rejected. */
export async function tellOfRejections(
  { store, session, save }: HookJob,
  turn: TurnState,
): Promise<HookReply> {
  const awaited = awaitedRequests(store).get(session) ?? [];
  const requests = (await store.approvals.list({ session })).filter(({ id }) => awaited.includes(id));
  const pending = requests.filter(({ status }) => status === 'pending').map(({ id }) => id);
  if (pending.length > 0) awaitedRequests(store).set(session, pending);
  else awaitedRequests(store).delete(session);

  const rejected = requests.filter(({ status }) => status === 'rejected');
  // An agent that changes nothing has not undone the weakening, or fixed the failure, either.
  if (rejected.some(({ issues }) => issues.some((issue) => isWeakening(issue) || issue.source === 'gates')))
    save({ ...turn, mustCheck: true });

  const lines = rejected.flatMap(({ id, note, issues }) => [
    `[qgate] The person rejected your earlier work (${id}).${note ? ` Their note: ${note}` : ''}`,
    ...withoutRepeats(issues).map((issue) => describeIssue(issue, 'en')),
  ]);
  return lines.length > 0 ? { context: clip(lines.join('\n'), FEEDBACK_LIMIT_BYTES) } : {};
}
