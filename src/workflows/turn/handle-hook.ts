import { existsSync } from 'node:fs';
import { notChecked } from '../../decision/evidence.ts';
import { newId } from '../../decision/new-id.ts';
import { messageOf, QgateError } from '../../errors.ts';
import { findRoot } from '../../git/find-root.ts';
import { loadConfig, withStore } from '../../pipeline/job.ts';
import { isInsideAgent } from '../../process/environment.ts';
import { describeDuration, LONGEST_TIMER_MS } from '../../util/time.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { takeAgentCommands } from '../setup/agent-commands.ts';
import { noteHookRun } from '../setup/hook-runs.ts';
import { findPauseEndMs, tellOfPause } from '../setup/pauses.ts';
import { isTrusted, locateTrusted } from '../setup/trusted-projects.ts';
import { handsOver, withAnswer } from './answer-at.ts';
import type { HookEvent, HookReply } from './hook-event.ts';
import { fingerprintOf, type HookJob, type StopEvent, startHookJob, warnOfTrust } from './hook-job.ts';
import { type Fingerprints, type TurnState, withFolder } from './turn-state.ts';

interface HookCall {
  /** From now. Whatever is running then is stopped, and the turn is unverified. */
  deadlineMs: number;
  signal?: AbortSignal;
  commandLine: string;
}

/** Takes one event of an agent's turn. It never rejects: a fault lets the turn end, and tells the person. */
export async function handleHook(
  event: HookEvent,
  { deadlineMs, signal, commandLine }: HookCall,
): Promise<HookReply> {
  if (isInsideAgent()) return {};
  const stop = new AbortController();
  const late = new QgateError(
    'DEADLINE',
    `the hook's deadline of ${describeDuration(deadlineMs)} came first`,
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
          workspaceAt,
          hookDeadlineAtMs,
          signal: stop.signal,
        });
        noteHookRun(store, job.project.folder, event.host);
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
      return (await import('./begin-turn.ts')).beginTurn(job, event.prompt);
    case 'answer':
      if (job.turn) job.save(withAnswer(job.turn, event.answer));
      return {};
    default:
      return endTurn(job, event);
  }
}

/** Finds out whether a turn left anything to check, and loads the code that checks only if it did. */
async function endTurn(job: HookJob, event: StopEvent): Promise<HookReply> {
  if (event.type === 'delivered' && !job.turn?.isOpen) return {};
  const turn = { ...(job.turn ?? (await unseenTurn(job, event))), isOpen: true };

  const fingerprints: Fingerprints = {};
  const changed: HookJob[] = [];
  for (const each of await projectsOf(job, turn)) {
    const fingerprint = await fingerprintOf(each);
    fingerprints[each.project.folder] = fingerprint;
    turn.start = withFolder(turn.start, each.project.folder, fingerprint);
    const isChanged = hasChanged(each, fingerprint, turn.start);
    if (findPauseEndMs(each) === undefined) {
      if (turn.mustCheck || isChanged) changed.push(each);
      continue;
    }
    if (each === job) turn.question = undefined;
    if (isChanged && event.type !== 'verify') {
      await (await import('./record-paused-turn.ts')).recordPausedTurn(each, turn);
      turn.start = { ...turn.start, [each.project.folder]: fingerprint };
    }
  }

  if (changed.length > 0 || handsOver({ event, turn }) || (turn.question && event.type !== 'verify')) {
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

/** Hooks that were installed in mid-session know no start, so any tree counts as changed. */
async function unseenTurn(job: HookJob, event: StopEvent): Promise<TurnState> {
  const prompt = event.type === 'stop' ? event.prompt : undefined;
  const question =
    prompt === undefined ? undefined : (await import('./begin-turn.ts')).questionOf(job, prompt);
  return { start: {}, isOpen: true, question };
}

/** Where the agent is, and where else it has been in this turn, such as a linked worktree. */
async function projectsOf(job: HookJob, { start }: TurnState): Promise<HookJob[]> {
  const left = Object.keys(start).filter((folder) => folder !== job.project.folder && existsSync(folder));
  const projects = left.map((folder) => locateTrusted(folder, job.store)).filter(isTrusted);
  const jobs = projects.map(async (project) => ({
    ...job,
    project,
    config: await loadConfig(project, job.store),
  }));
  return [job, ...(await Promise.all(jobs))];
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
