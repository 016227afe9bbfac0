import { findHeadLogEnd } from '../../git/find-root.ts';
import { awaitedRequests, keepsText, MOST_TEXT_CHARACTERS } from '../../pipeline/job.ts';
import { frameTurn } from '../../review/frame-turn.ts';
import { manifestOf } from '../../workspace/tree-manifest.ts';
import type { HookEvent, HookReply } from './hook-event.ts';
import { fingerprintOf, type HookJob, withProjectsIn } from './hook-job.ts';
import { endOfToolLog } from './tool-log.ts';
import { type TurnState, withFolder } from './turn-state.ts';

/** Notes what is asked and how the tree stands, and passes on what the person has rejected since. */
export async function beginTurn(
  job: HookJob,
  { prompt, isNotification, otherFolders }: Extract<HookEvent, { type: 'prompt' }>,
): Promise<HookReply> {
  const { turn } = job;
  // Some hosts send our feedback round as a prompt. It names its decision, so no person's prompt holds it by chance.
  if (turn?.isOpen && turn.feedbackHeadline && prompt.includes(turn.feedbackHeadline)) return {};
  if (turn?.isOpen && isNotification) return {};

  // What a command wrote in the background, after the last stop, is judged when the host reports its end.
  const resumed =
    isNotification && turn?.atLastStop ? { ...job, turn: { ...turn, ...turn.atLastStop } } : job;
  const about = isNotification ? { asked: resumed.turn?.asked } : readPrompt(job, prompt);
  const next = await openTurn(resumed, about, otherFolders);

  if (!awaitedRequests(job.store).get(job.session)) return {};
  const { tellOfRejections } = await import('./rejections.ts');
  // With the store down, the news waits for a later prompt.
  return tellOfRejections(job, next).catch(() => ({}));
}

/** Notes how the trees of the job's project and of any other folders stand. */
export async function openTurn(
  job: HookJob,
  { asked, question }: Pick<TurnState, 'asked' | 'question'> = {},
  otherFolders: readonly string[] = [],
): Promise<TurnState> {
  const { turn } = job;
  const jobs = await withProjectsIn(job, otherFolders);
  // A turn that was interrupted or put off leaves work that no stop has judged.
  const { start, manifests, startedAtMs, toolsFrom, putOffAtMs } = turn?.isOpen
    ? turn
    : await noteStart(job, jobs);
  const next: TurnState = {
    start,
    manifests,
    startedAtMs,
    toolsFrom,
    putOffAtMs,
    mustCheck: turn?.mustCheck,
    untested: turn?.untested,
    lastTested: turn?.lastTested,
    isOpen: true,
    asked,
    question,
  };
  for (const each of jobs)
    next.start = withFolder(next.start, each.project.folder, await fingerprintOf(each));
  job.save(next);
  return next;
}

/** After a stop that has left a command running, notes the tree from which that command goes on. */
export async function noteBackgroundStart(job: HookJob, closed: TurnState): Promise<void> {
  const atLastStop = await noteStart({ ...job, notesTools: false }, [job]);
  job.save({ ...closed, atLastStop: { ...atLastStop, asked: job.turn?.asked } });
}

async function noteStart({ notesTools }: HookJob, jobs: HookJob[]): Promise<TurnState> {
  const turn: TurnState = { start: {}, isOpen: true, toolsFrom: notesTools ? endOfToolLog() : undefined };
  for (const job of jobs) {
    const { folder } = job.project;
    const fingerprint = await fingerprintOf(job);
    const manifest = await noteManifest(job, fingerprint);
    turn.start[folder] = fingerprint;
    if (manifest) turn.manifests = { ...turn.manifests, [folder]: manifest };
  }
  return { ...turn, startedAtMs: Date.now() };
}

async function noteManifest({ turn, project, workspaceAt }: HookJob, fingerprint: string | null) {
  const status = (await workspaceAt(project.root).state())?.status;
  if (!status || !fingerprint) return undefined;
  const last = turn?.manifests?.[project.folder];
  try {
    const manifest = last?.fingerprint === fingerprint ? last : manifestOf(status);
    return { ...manifest, fingerprint, headLogEnd: findHeadLogEnd(status.root) };
  } catch {
    // A file that cannot be read must not fail the prompt. The turn is then compared with HEAD as it was.
    return { head: status.head, files: [], fingerprint };
  }
}

/** What a turn keeps of its prompt. */
export function readPrompt(job: HookJob, prompt: string): Pick<TurnState, 'asked' | 'question'> {
  // The stop hides the secrets and then cuts the middle out, so a cut made here must lie inside that one.
  const ends =
    prompt.length > 2 * MOST_TEXT_CHARACTERS
      ? prompt.slice(0, MOST_TEXT_CHARACTERS) + prompt.slice(-MOST_TEXT_CHARACTERS)
      : prompt;
  const asked = { turn: job.id, prompt: keepsText(job.config) ? ends : undefined };
  return { asked, question: questionOf(job, prompt) };
}

function questionOf({ config }: HookJob, prompt: string): TurnState['question'] {
  const frame = frameTurn(config, prompt);
  const isReviewed = frame.class !== 'QUERY' && frame.mode !== 'off';
  return isReviewed || config.review?.checkers?.length ? { ...frame, prompt } : undefined;
}
