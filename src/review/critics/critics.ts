import type { Language, TaskType } from '../../decision/decision.ts';

export interface CritiqueRequest {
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
  /** How much of the prompt, and of the answer, a critic is shown. */
  maxCharacters: number;
  maxOutputTokens: number;
}

export interface Critic {
  name: string;
  /** What it looks for. The built-in critics have their own. */
  focus?: string;
}

const BUILT_IN_FOCUS = new Map([
  [
    'correctness',
    'false statements, wrong calculations, invented facts or APIs, and code that would not work',
  ],
  ['completeness', 'parts of the request that were skipped, and stated constraints that were ignored'],
  ['reasoning', 'conclusions that do not follow, contradictions, and assumptions that nothing supports'],
]);

export const DEFAULT_CRITICS: Critic[] = [...BUILT_IN_FOCUS.keys()].map((name) => ({ name }));

export function focusOf({ name, focus }: Critic): string {
  return focus ?? BUILT_IN_FOCUS.get(name) ?? `faults of ${name}`;
}
