import { existsSync } from 'node:fs';
import { notChecked } from '../../decision/evidence.ts';
import { newId } from '../../decision/new-id.ts';
import { messageOf, QgateError } from '../../errors.ts';
import { findHeadLogEnd, findRoot } from '../../git/find-root.ts';
import { withStore } from '../../pipeline/job.ts';
import { isInsideAgent } from '../../process/environment.ts';
import { describeDuration, LONGEST_TIMER_MS } from '../../util/time.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { takeAgentCommands } from '../setup/agent-commands.ts';
import { noteHookRun } from '../setup/hook-runs.ts';
import { findPauseEndMs, tellOfPause } from '../setup/pauses.ts';
import { locateTrusted } from '../setup/trusted-projects.ts';
import { handsOver, withAnswer } from './answer-at.ts';
import type { HookEvent, HookReply } from './hook-event.ts';
import {
  fingerprintOf,
  type HookJob,
  inSession,
  type StopEvent,
  startHookJob,
  warnOfTrust,
  withProjectsIn,
} from './hook-job.ts';
import {
  forgetRunningSubagents,
  isPutOff,
  startSubagent,
  stopSubagent,
  waitForSubagents,
  withLeftWorktrees,
} from './subagents.ts';
import { hasOnlyRead } from './tool-use.ts';
import { type Fingerprints, type TurnState, withFolder } from './turn-state.ts';
import { isLeftToTwin } from './twin-hooks.ts';

interface HookCall {
  /** From now. Whatever is running then is stopped, and the turn is unverified. */
  deadlineMs: number;
  signal?: AbortSignal;
  commandLine: string;
  notesTools?: boolean;
  toolsOf: HookJob['toolsOf'];
}

/** Takes one event of an agent's turn. It never rejects: a fault lets the turn end, and tells the person. */
export async function handleHook(
  event: HookEvent,
  { deadlineMs, signal, commandLine, notesTools = false, toolsOf }: HookCall,
): Promise<HookReply> {
  if (isInsideAgent()) return {};
  const stop = new AbortController();
  const late = new QgateError(
    'DEADLINE',
    `the checks did not finish within the hook's deadline of ${describeDuration(deadlineMs)}`,
  );
  const hookDeadlineAtMs = Date.now() + deadlineMs;
  const deadline = setTimeout(() => stop.abort(late), Math.min(deadlineMs, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', () => stop.abort());

  try {
    const workspaces = new Map<string | null, Workspace>();
    const workspaceAt = (root: string | null) => {
      const workspace = workspaces.get(root) ?? new Workspace(root);
      workspaces.set(root, workspace);
      return workspace;
    };
    // Git reads the tree while the store opens.
    if (event.type !== 'answer' && existsSync(event.cwd)) void workspaceAt(findRoot(event.cwd)).state();

    let job: HookJob;
    return await withStore(
      async (store) => {
        job = await startHookJob(event, {
          store,
          commandLine,
          notesTools,
          toolsOf,
          workspaceAt,
          hookDeadlineAtMs,
          signal: stop.signal,
        });
        for (const folder of [
          job.project.folder,
          ...(event.otherFolders ?? []).filter((each) => existsSync(each)),
        ])
          noteHookRun(store, folder, event.host);
        if (isLeftToTwin(job, event)) return {};
        const reply = job.config.mode === 'off' ? {} : await respond(job, event);
        // Only at these can every host reach the person.
        if (event.type !== 'stop' && event.type !== 'deliver') return reply;
        const notices = [...takeAgentCommands(job), warnOfTrust(job), tellOfPause(job)].filter(Boolean);
        return notices.length > 0 ? withMessage(reply, notices.join('\n\n'), event) : reply;
      },
      () => job.project,
    );
  } catch (error) {
    const { message = '' } = await reportHookFault(event.cwd, error, event.session);
    return withMessage({}, message, event);
  } finally {
    clearTimeout(deadline);
  }
}

/** Records that a hook could not do its work, if even that can be done, and words it for the person. */
export async function reportHookFault(cwd: string, error: unknown, session?: string): Promise<HookReply> {
  if (isInsideAgent()) return {};
  const cause = messageOf(error).replace(/\.$/, '');
  await withStore(
    async (store) => {
      const { conclude } = await import('../../pipeline/conclude.ts');
      const project = { root: existsSync(cwd) ? findRoot(cwd) : null, folder: cwd, sources: [] };
      const job = { id: newId(), startedAtMs: Date.now(), project, store };
      await conclude(job, notChecked(`the hook failed: ${cause}`), { kind: 'hook', session });
    },
    (store) => locateTrusted(existsSync(cwd) ? cwd : '/', store),
  ).catch(() => {});
  return {
    message: `qgate: this turn is unverified, since the hook failed: ${cause}. \`qgate doctor\` may say more.`,
  };
}

async function respond(job: HookJob, event: HookEvent): Promise<HookReply> {
  switch (event.type) {
    case 'prompt':
      forgetRunningSubagents(job);
      return (await import('./begin-turn.ts')).beginTurn(job, event);
    case 'answer':
      if (job.turn) job.save(withAnswer(job.turn, event.answer, job.config));
      return {};
    case 'subagent-start':
      return startSubagent(job, event.agent);
    case 'subagent-stop':
      return stopSubagent(job, event, endTurn);
    default: {
      const reply = await endTurn(job, event);
      const after = event.type === 'stop' && event.background?.hasTasks && inSession(job, job.session).turn;
      if (after && !after.isOpen) await (await import('./begin-turn.ts')).noteBackgroundStart(job, after);
      return reply;
    }
  }
}

/** Finds out whether a turn left anything to check, and loads the code that checks only if it did. */
async function endTurn(job: HookJob, event: StopEvent): Promise<HookReply> {
  if (event.type === 'delivered' && !job.turn?.isOpen) return {};
  const seen = { ...(job.turn ?? (await unseenTurn(job, event))), isOpen: true };
  const asksForPerson = handsOver({ event, turn: seen });
  if (!asksForPerson && isPutOff(event, seen)) {
    job.save({ ...seen, putOffAtMs: seen.putOffAtMs ?? Date.now() });
    return {};
  }
  const mayWait = !asksForPerson && findPauseEndMs(job) === undefined;
  if (mayWait && (await waitForSubagents(job, event))) return leaveToSubagent(job, seen);
  const turn = withLeftWorktrees(job, seen);
  const isSpared = hasOnlyRead(job, event, turn);

  const fingerprints: Fingerprints = {};
  const changed: HookJob[] = [];
  // The agent answers for where it is, and where else it has been in this turn, such as a linked worktree.
  for (const each of await withProjectsIn(job, [...Object.keys(turn.start), ...(event.otherFolders ?? [])])) {
    const fingerprint = await fingerprintOf(each);
    fingerprints[each.project.folder] = fingerprint;
    turn.start = withFolder(turn.start, each.project.folder, fingerprint);
    const isChanged = !isSpared && hasChanged(each, fingerprint, turn.start);
    if (findPauseEndMs(each) === undefined) {
      if (!isSpared) await noteCommits(each, turn);
      if (turn.mustCheck || isChanged) changed.push(each);
      continue;
    }
    if (each === job) turn.question = undefined;
    if (isChanged && event.type !== 'verify') {
      await (await import('./record-paused-turn.ts')).recordPausedTurn(each, turn);
      turn.start = { ...turn.start, [each.project.folder]: fingerprint };
    }
  }

  if (changed.length > 0 || asksForPerson || (turn.question && event.type !== 'verify')) {
    // If this hook is ended before it has judged, the next stop finds the work.
    job.save(turn);
    const { judgeStop } = await import('./judge-stop.ts');
    return judgeStop(job, { event, turn, fingerprints, changed });
  }
  // A check that is owed gets this far only in a pause, and is still owed after it.
  const { manifests, untested, mustCheck, lastTested } = turn;
  if (event.type !== 'verify')
    job.save({ start: fingerprints, manifests, untested, mustCheck, lastTested, isOpen: false });
  return {};
}

/** A turn may commit on another branch and end on the tree that it began with. Only its reflog shows that. */
async function noteCommits({ store, project, workspaceAt }: HookJob, turn: TurnState): Promise<void> {
  const manifest = turn.manifests?.[project.folder];
  if (!manifest?.headLogEnd || project.root === null) return;
  if (findHeadLogEnd(project.root)?.bytes === manifest.headLogEnd.bytes) return;
  const { noteLeftCommits } = await import('../../workspace/left-commits.ts');
  noteLeftCommits(store, workspaceAt(project.root).worktree, manifest, turn.startedAtMs ?? 0);
}

/** Hooks that were installed in mid-session know no start, so any tree counts as changed. */
async function unseenTurn(job: HookJob, event: StopEvent): Promise<TurnState> {
  const prompt = event.type === 'stop' ? event.prompt : undefined;
  const about = prompt === undefined ? {} : (await import('./begin-turn.ts')).readPrompt(job, prompt);
  return { start: {}, isOpen: true, ...about };
}

/** The host may end the subagent without a word, so the turn is recorded now. It stays open, for the next stop. */
async function leaveToSubagent(job: HookJob, turn: TurnState): Promise<HookReply> {
  job.save({ ...turn, isLeftToSubagent: true });
  const { conclude } = await import('../../pipeline/conclude.ts');
  const evidence = notChecked('a subagent was still at work', job.config.gates);
  await conclude(job, evidence, { kind: 'hook', session: job.session, texts: turn.asked });
  return {
    message:
      'qgate: this turn is unverified so far. A subagent is still at work, and is judged when it ends.',
  };
}

function hasChanged({ project, config }: HookJob, fingerprint: string | null, start: Fingerprints): boolean {
  // Without git there is no telling, so whatever gates there are run every time.
  return fingerprint === null ? config.gates.length > 0 : fingerprint !== start[project.folder];
}

function withMessage(reply: HookReply, message: string, event: HookEvent): HookReply {
  return {
    ...reply,
    message: [reply.message, message].filter(Boolean).join('\n\n'),
    ...(event.type === 'deliver' && { text: `${reply.text ?? event.answer}\n\n---\n\n${message}` }),
  };
}
