import type { Config } from '../../config/config.ts';
import { readHandOver } from '../../decision/hand-over.ts';
import { keepsText } from '../../pipeline/job.ts';
import type { Stop } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** What the agent has said since it was last sent back. Undefined if the host does not pass that on. */
export function answerAt({ event, turn }: Pick<Stop, 'event' | 'turn'>): string | undefined {
  if (event.type === 'deliver') return event.answer;
  if (event.type !== 'stop') return undefined;
  return event.answer?.slice(event.isCumulative ? turn.seenCharacters : 0) ?? turn.answer;
}

/** Whether the agent asks for a person. That is heard even in a turn that changed nothing. */
export function handsOver(stop: Pick<Stop, 'event' | 'turn'>): boolean {
  return readHandOver(answerAt(stop)) !== undefined;
}

/** Keeps an answer that comes ahead of its stop. Its words are stored only if the stop will need them. */
export function withAnswer(turn: TurnState, answer: string, config: Config): TurnState {
  return { ...turn, answer: keepsText(config) || turn.question || readHandOver(answer) ? answer : '' };
}
