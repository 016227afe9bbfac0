import type { Language, Severity } from '../../decision/decision.ts';
import type { Answer } from './read-answer.ts';

/** A fault that shows without understanding the answer. */
export interface Heuristic {
  name: string;
  /** Critical only where the fault is certain, because critical blocks. */
  severity: Severity;
  /** Fixed text: it goes to the audit file, so it quotes nothing. */
  wording: Record<Language, { message: string; fix: string }>;
  finds: (answer: Answer, prompt: string) => boolean;
}
