import type { Language, PromptClass, TaskType } from '../../decision/decision.ts';
import * as cues from './cues.ts';
import { detectLanguage } from './detect-language.ts';
import { detectTaskType } from './detect-task-type.ts';
import { foldText } from './fold-text.ts';
import { type Request, readRequest } from './read-request.ts';

export interface Classification {
  class: PromptClass;
  taskType: TaskType;
  language: Language;
}

/** Lengths in words. About a sentence: a request that runs past it comes with requirements. */
const SENTENCE = 20;
const CLAUSE = 10;
const PARAGRAPH = 50;

/** Says how much review the answer to a prompt deserves, what kind of work it is, and who is asking. */
export function classify(prompt: string, options: { fastPath?: readonly string[] } = {}): Classification {
  const request = readRequest(prompt);
  const promptClass = isFastPath(request, options.fastPath ?? []) ? 'QUERY' : classOf(request);
  return {
    class: promptClass,
    taskType: promptClass === 'QUERY' ? 'GENERAL' : detectTaskType(request.text),
    language: detectLanguage(request.prose),
  };
}

function classOf({ text, words, hasMaterial }: Request): PromptClass {
  if (!hasMaterial && (words === 0 || (words <= CLAUSE && cues.SMALL_TALK.test(text)))) return 'QUERY';

  const isOrder = cues.ORDER.test(text);
  const isOpen = cues.OPEN_QUESTION.test(text);
  const isFact = !isOrder && !isOpen && cues.FACT_QUESTION.test(text);
  if (cues.REFLECTION.test(text)) return 'REFLECT';
  if (words > PARAGRAPH) return 'COMPLEX';
  if (isFact && !hasMaterial && !asksSeveralThings(text, words)) return 'QUERY';
  if (words > SENTENCE || cues.LARGE_ORDER.test(text)) return 'COMPLEX';
  if (isOrder) return cues.DELIVERABLE.test(text) ? 'COMPLEX' : 'SIMPLE';
  if (isOpen) return words > CLAUSE || cues.DESIGN_QUESTION.test(text) ? 'COMPLEX' : 'SIMPLE';
  return !hasMaterial && cues.QUESTION.test(text) ? 'QUERY' : 'SIMPLE';
}

function asksSeveralThings(text: string, words: number): boolean {
  return words > SENTENCE && (text.split('?').length > 3 || text.includes('\n'));
}

function isFastPath({ text, words }: Request, phrases: readonly string[]): boolean {
  const isLongTask = words > PARAGRAPH || (words > SENTENCE && cues.LARGE_ORDER.test(text));
  return !isLongTask && phrases.some((phrase) => hasPhrase(text, foldText(phrase)));
}

/** "hi" is not found in "this". Chinese has no spaces, so there a phrase is found anywhere. */
function hasPhrase(text: string, phrase: string): boolean {
  const separateWords = (value: string) => value.replace(/\w+/g, '\0$&\0');
  return phrase !== '' && separateWords(text).includes(separateWords(phrase));
}
