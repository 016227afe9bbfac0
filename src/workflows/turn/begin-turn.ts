import { awaitedRequests } from '../../pipeline/job.ts';
import { frameTurn } from '../../review/frame-turn.ts';
import { manifestOf } from '../../workspace/tree-manifest.ts';
import type { HookReply } from './hook-event.ts';
import { fingerprintOf, type HookJob } from './hook-job.ts';
import { type TurnState, withFolder } from './turn-state.ts';

/** Notes what is asked and how the tree stands, and passes on what the person has rejected since. */
export async function beginTurn(job: HookJob, prompt: string): Promise<HookReply> {
  const { turn, project } = job;
  // Some hosts send our feedback round as a prompt. It names its decision, so no person's prompt holds it by chance.
  if (turn?.isOpen && turn.feedbackHeadline && prompt.includes(turn.feedbackHeadline)) return {};

  const question = questionOf(job, prompt);
  const fingerprint = await fingerprintOf(job);
  // A turn that was interrupted leaves work that no stop has judged.
  const { start, manifests, startedAtMs } = turn?.isOpen ? turn : await noteStart(job, fingerprint);
  const next: TurnState = {
    start: withFolder(start, project.folder, fingerprint),
    manifests,
    startedAtMs,
    mustCheck: turn?.mustCheck,
    untested: turn?.untested,
    lastTested: turn?.lastTested,
    isOpen: true,
    question,
  };
  job.save(next);

  if (!awaitedRequests(job.store).get(job.session)) return {};
  const { tellOfRejections } = await import('./rejections.ts');
  // With the store down, the news waits for a later prompt.
  return tellOfRejections(job, next).catch(() => ({}));
}

async function noteStart(
  { turn, project, workspaceAt }: HookJob,
  fingerprint: string | null,
): Promise<Pick<TurnState, 'start' | 'manifests' | 'startedAtMs'>> {
  const { root, folder } = project;
  const status = (await workspaceAt(root).state())?.status;
  const noted = { start: { [folder]: fingerprint }, startedAtMs: Date.now() };
  if (!status || !fingerprint) return noted;
  const last = turn?.manifests?.[folder];
  try {
    return {
      ...noted,
      manifests: {
        [folder]: last?.fingerprint === fingerprint ? last : { ...manifestOf(status), fingerprint },
      },
    };
  } catch {
    // A file that cannot be read must not fail the prompt. The turn is then compared with HEAD as it was.
    return { ...noted, manifests: { [folder]: { head: status.head, files: [], fingerprint } } };
  }
}

export function questionOf({ config }: HookJob, prompt: string): TurnState['question'] {
  const frame = frameTurn(config, prompt);
  return frame.class === 'QUERY' || frame.mode === 'off' ? undefined : { ...frame, prompt };
}
