import { frameTurn } from '../../review/frame-turn.ts';
import { manifestOf } from '../../workspace/tree-manifest.ts';
import { awaitedRequests } from '../local-state.ts';
import type { HookReply } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';
import type { Trees } from './trees.ts';
import type { TurnState } from './turn-state.ts';
import { withTree } from './with-tree.ts';

/** Notes what is asked and how the tree stands, and passes on what the person has rejected since. */
export async function beginTurn(job: HookJob, prompt: string, trees: Trees): Promise<HookReply> {
  const { turn, project } = job;
  // Some hosts send our feedback round as a prompt. It names its decision, so no person's prompt holds it by chance.
  if (turn?.isOpen && turn.feedbackHeadline && prompt.includes(turn.feedbackHeadline)) return {};

  const question = questionOf(job, prompt);
  const print = await trees.printOf(project);
  // A turn that was interrupted leaves work that no stop has judged.
  const { start, sketches, startedAtMs } = turn?.isOpen ? turn : await noteStart(job, trees, print);
  job.save({ start: withTree(start, project.folder, print), sketches, startedAtMs, isOpen: true, question });

  if (!awaitedRequests(job.store).get(job.session)) return {};
  const { tellOfRejections } = await import('./tell-of-rejections.ts');
  // With the store down, the news waits for a later prompt.
  return tellOfRejections(job).catch(() => ({}));
}

async function noteStart(
  { turn, project, config }: HookJob,
  trees: Trees,
  print: string | null,
): Promise<Pick<TurnState, 'start' | 'sketches' | 'startedAtMs'>> {
  const { root, folder } = project;
  const status = (await trees.readingOf(root))?.status;
  const noted = { start: { [folder]: print }, startedAtMs: Date.now() };
  if (!status || !print || config.integrity === 'off') return noted;
  const last = turn?.sketches?.[folder];
  try {
    return {
      ...noted,
      sketches: { [folder]: last?.print === print ? last : { ...manifestOf(status), print } },
    };
  } catch {
    // A file that cannot be read must not fail the prompt. The turn is then compared with HEAD as it was.
    return { ...noted, sketches: { [folder]: { head: status.head, files: [], print } } };
  }
}

export function questionOf({ config }: HookJob, prompt: string): TurnState['question'] {
  const frame = frameTurn(config, prompt);
  return frame.class === 'QUERY' || frame.mode === 'off' ? undefined : { ...frame, prompt };
}
