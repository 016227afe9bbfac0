import { awaitedRequests } from '../local-state.ts';
import { frameTurn } from '../review/frame-turn.ts';
import type { HookReply } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';
import type { Trees } from './trees.ts';
import type { TurnState } from './turn-state.ts';

/** Notes what is asked and how the tree stands, and passes on what the person has rejected since. */
export async function beginTurn(job: HookJob, prompt: string, trees: Trees): Promise<HookReply> {
  const { turn, project } = job;
  // Some hosts send our feedback round as a prompt. It names its decision, so no person's prompt holds it by chance.
  if (turn?.isOpen && turn.feedbackHeadline && prompt.includes(turn.feedbackHeadline)) return {};

  const question = questionOf(job, prompt);
  // A turn that was interrupted leaves work that no stop has judged.
  const start = turn?.isOpen ? turn.start : { [project.folder]: await trees.printOf(project) };
  job.save({ start, isOpen: true, question });

  if (!awaitedRequests(job.store).get(job.session)) return {};
  const { tellOfRejections } = await import('./tell-of-rejections.ts');
  return tellOfRejections(job);
}

export function questionOf({ config }: HookJob, prompt: string): TurnState['question'] {
  const frame = frameTurn(config, prompt);
  return frame.class === 'QUERY' || frame.mode === 'off' ? undefined : { ...frame, prompt };
}
