// A subagent in its parent's tree is part of the parent's turn. One in a worktree of its own has a turn of its own.
import { existsSync } from 'node:fs';
import { findRoot } from '../../git/find-root.ts';
import { DAY_MS } from '../../util/time.ts';
import type { HookEvent, HookReply } from './hook-event.ts';
import { type HookJob, inSession, type StopEvent } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** A subagent that never ends must not put the judgement off for ever. */
const LONGEST_DELAY_MS = 60 * 60_000;
/** The person sits through this wait, so it is short. */
const LONGEST_WAIT_MS = 20_000;
const POLL_MS = 100;

interface Subagents {
  running: string[];
  /** By subagent: how its worktree stood at its start, until its work there is accepted or left to the parent. */
  worktrees: Record<string, Pick<TurnState, 'start' | 'manifests'>>;
}

type EndTurn = (job: HookJob, event: StopEvent) => Promise<HookReply>;

export async function startSubagent(job: HookJob, agent: string): Promise<HookReply> {
  setRunning(job, agent, true);
  const own = jobInOwnWorktree(job, agent);
  if (!own) return {};
  const { start, manifests } = await (await import('./begin-turn.ts')).openTurn(own);
  update(job, (all) => ({ ...all, worktrees: { ...all.worktrees, [agent]: { start, manifests } } }));
  return {};
}

/** Judges a subagent's own worktree, or its parent's turn if no stop of the parent is to come. */
export async function stopSubagent(
  job: HookJob,
  { agent, resumesParent, ...rest }: Extract<HookEvent, { type: 'subagent-stop' }>,
  endTurn: EndTurn,
): Promise<HookReply> {
  const stop = { ...rest, type: 'stop', isOfSubagent: true } as const;
  const own = jobInOwnWorktree(job, agent);
  if (own) {
    const reply = await endTurn(own, stop);
    if (!reply.feedback) await leaveWorktree(job, agent, own);
    return reply;
  }

  const { turn } = job;
  const isLast = setRunning(job, agent, false).running.length === 0;
  if (resumesParent || !isLast || !turn || (turn.isOpen && !turn.isLeftToSubagent)) return {};
  // The subagent's report is not an answer to the person's question.
  return endTurn({ ...job, turn: { ...turn, question: undefined, isLeftToSubagent: true } }, stop);
}

/** Work that has neither passed nor gone to a person stays on the list, and the parent answers for it. */
async function leaveWorktree(job: HookJob, agent: string, own: HookJob): Promise<void> {
  const start = own.turn?.start ?? { [own.project.folder]: null };
  const [decision] = await job.store.decisions.findByPrefix(own.id);
  const { isAccepted } = await import('../../decision/decide.ts');
  const isSettled = !decision || isAccepted(decision) || decision.outcome === 'approval';
  update(job, ({ running, worktrees: { [agent]: _, ...others } }) => ({
    running: running.filter((each) => each !== agent),
    worktrees: isSettled ? others : { ...others, [agent]: { start, manifests: own.turn?.manifests } },
  }));
}

/** Whether the host will bring the agent back when its subagents end, and the judgement should wait for that stop. */
export function isPutOff(event: StopEvent, { putOffAtMs = Date.now() }: TurnState): boolean {
  return (
    event.type === 'stop' && !!event.background?.hasSubagents && Date.now() - putOffAtMs < LONGEST_DELAY_MS
  );
}

/**
 * Gives subagents a little time to end, under a host that lists no background tasks: `codex exec` kills them once the
 * stop has passed. Returns whether one is still at work.
 */
export async function waitForSubagents(job: HookJob, event: StopEvent): Promise<boolean> {
  const isRunning = () => (recordsOf(job).get(keyOf(job))?.running.length ?? 0) > 0;
  if (event.type !== 'stop' || event.background || event.isOfSubagent || !isRunning()) return false;
  const { hookDeadlineAtMs = Number.POSITIVE_INFINITY, signal, project } = job;
  const untilMs = Date.now() + Math.min(LONGEST_WAIT_MS, (hookDeadlineAtMs - Date.now()) / 4);
  while (isRunning() && Date.now() < untilMs && !signal?.aborted) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  job.workspaceAt(project.root).forget();
  return isRunning();
}

/** A subagent that is interrupted sends no stop, so none is waited for past the turn that started it. */
export function forgetRunningSubagents(job: HookJob): void {
  if (recordsOf(job).get(keyOf(job))?.running[0]) update(job, (all) => ({ ...all, running: [] }));
}

/** Adds to a turn the worktrees in which its subagents have left work that was not accepted. */
export function withLeftWorktrees(job: HookJob, turn: TurnState): TurnState {
  const left = Object.values(recordsOf(job).get(keyOf(job))?.worktrees ?? {});
  if (left.length === 0) return turn;
  const next: TurnState = {
    ...turn,
    start: Object.assign({}, turn.start, ...left.map(({ start }) => start)),
    manifests: Object.assign({}, turn.manifests, ...left.map(({ manifests }) => manifests)),
    // The subagents may have run their tools before this turn began.
    toolsFrom: undefined,
  };
  job.save(next);
  update(job, (all) => ({ ...all, worktrees: {} }));
  return next;
}

function jobInOwnWorktree(job: HookJob, agent: string): HookJob | null {
  const own = inSession(job, `${job.session}/${agent}`);
  const { root, folder } = job.project;
  if (own.turn) return folder in own.turn.start ? own : null;
  const roots = Object.keys(job.turn?.start ?? {}).flatMap((each) =>
    existsSync(each) ? [findRoot(each)] : [],
  );
  return root !== null && roots.length > 0 && !roots.includes(root) ? own : null;
}

function setRunning(job: HookJob, agent: string, isRunning: boolean): Subagents {
  return update(job, (all) => ({
    ...all,
    running: [...all.running.filter((each) => each !== agent), ...(isRunning ? [agent] : [])],
  }));
}

/** Subagents start and stop side by side, so they are kept apart from the turn, and changed in a transaction. */
function update(job: HookJob, change: (all: Subagents) => Subagents): Subagents {
  return recordsOf(job).update(keyOf(job), (all) => change(all ?? { running: [], worktrees: {} }));
}

const recordsOf = ({ store }: HookJob) => store.records<Subagents>('subagents', 7 * DAY_MS);
const keyOf = ({ host, session }: HookJob) => `${host}:${session}`;
