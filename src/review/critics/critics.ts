import type { ReviewConfig } from '../../config/schema/review.ts';
import type { Language, TaskType } from '../../decision/decision.ts';
import type { Context } from '../context.ts';

export interface CritiqueRequest extends Context {
  subject: 'answer' | 'diff';
  prompt: string;
  answer: string;
  /** What is known of a diff's tests. It quotes the project, so it is data like the rest. */
  facts?: string;
  language: Language;
  taskType: TaskType;
  /** Whether a second round re-examines what the first found. */
  reflect: boolean;
  critics: readonly Critic[];
  /** How much a critic is shown of each of the prompt, the answer, the sources and the history. */
  maxCharacters: number;
  maxOutputTokens: number;
}

export interface Critic {
  name: string;
  /** What it looks for. The built-in critics have their own. */
  focus?: string;
  /** It blocks by its own score, and nothing passes without its verdict. */
  required?: boolean;
}

const BUILT_IN_FOCUS = new Map([
  [
    'correctness',
    'false statements, wrong calculations, invented facts or APIs, and code that would not work',
  ],
  ['completeness', 'parts of the request that were skipped, and stated constraints that were ignored'],
  ['reasoning', 'conclusions that do not follow, contradictions, and assumptions that nothing supports'],
  [
    'grounding',
    'claims that the sources contradict or do not support, and citations of a source that does not say what is cited',
  ],
]);

export const DEFAULT_CRITICS: Critic[] = [
  { name: 'correctness' },
  { name: 'completeness' },
  { name: 'reasoning' },
];

/** Who reviews a piece of work. The built-in grounding critic takes part exactly when there are sources. */
export function criticsFor(
  { critics = DEFAULT_CRITICS }: ReviewConfig = {},
  { sources }: Context,
): readonly Critic[] {
  if (sources)
    return critics.some(({ name }) => name === 'grounding') ? critics : [...critics, { name: 'grounding' }];
  const others = critics.filter(({ name, focus }) => name !== 'grounding' || focus !== undefined);
  return others.length > 0 ? others : DEFAULT_CRITICS;
}

/** The gap that is left when no critic is asked, if the settings do not let heuristics stand in. */
export function gapsWithoutCritics(review: ReviewConfig | undefined, work: Context, why: string): string[] {
  const areRequired = review?.requireCritics || criticsFor(review, work).some(({ required }) => required);
  return areRequired ? [`critics are required, but ${why}`] : [];
}

export function focusOf({ name, focus }: Critic): string {
  return focus ?? BUILT_IN_FOCUS.get(name) ?? `faults of ${name}`;
}
