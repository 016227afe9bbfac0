import type { Language, TaskType } from '../../decision/decision.ts';
import type { Critic } from './critics.ts';

export interface CritiqueRequest {
  subject: 'answer' | 'diff';
  prompt: string;
  answer: string;
  language: Language;
  taskType: TaskType;
  /** Whether a second round re-examines what the first found. */
  reflect: boolean;
  critics: readonly Critic[];
  /** How much of the prompt, and of the answer, a critic is shown. */
  maxCharacters: number;
  maxOutputTokens: number;
}
