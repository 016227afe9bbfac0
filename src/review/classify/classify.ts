import type { Language, PromptClass, TaskType } from '../../decision/decision.ts';
import * as cues from './cues.ts';
import { detectLanguage } from './detect-language.ts';
import { detectTaskType } from './detect-task-type.ts';
import { foldText } from './fold-text.ts';
import { type Request, readRequest, WORD } from './read-request.ts';

export interface Classification {
  class: PromptClass;
  taskType: TaskType;
  language: Language;
}

// Lengths in words. A request that runs past a sentence comes with requirements.
const CLAUSE = 10;
const LONG_CLAUSE = 15;
const SENTENCE = 20;
const PARAGRAPH = 50;

const SEVERAL_QUESTIONS = /\?[^?(]{6,}\?/;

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

function classOf({ text, words, hasCode }: Request): PromptClass {
  if (!hasCode && isSmallTalk(text)) return 'QUERY';
  if (cues.REFLECTION.test(text)) return 'REFLECT';
  if (words > PARAGRAPH || cues.LARGE_ORDER.test(text)) return 'COMPLEX';
  if (cues.ORDER.test(text)) {
    return words > LONG_CLAUSE || cues.DELIVERABLE.test(text) || cues.WIDE_SCOPE.test(text)
      ? 'COMPLEX'
      : 'SIMPLE';
  }
  if (words > LONG_CLAUSE && SEVERAL_QUESTIONS.test(text)) return 'COMPLEX';
  if (cues.OPEN_QUESTION.test(text) && !cues.WHICH_ONE.test(text)) {
    return words > CLAUSE || cues.DESIGN_QUESTION.test(text) ? 'COMPLEX' : 'SIMPLE';
  }

  const standsAlone = !hasCode && !cues.OWN_WORK.test(text);
  if (standsAlone && !text.includes('\n') && cues.FACT_QUESTION.test(text)) return 'QUERY';
  if (words > SENTENCE) return 'COMPLEX';
  return standsAlone && cues.QUESTION.test(text) ? 'QUERY' : 'SIMPLE';
}

function isSmallTalk(text: string): boolean {
  return !WORD.test(text.replace(cues.PLEASANTRIES, ''));
}

function isFastPath({ text, words }: Request, phrases: readonly string[]): boolean {
  const isLongTask = words > PARAGRAPH || (words > SENTENCE && cues.ORDER.test(text));
  return !isLongTask && phrases.some((phrase) => hasPhrase(text, foldText(phrase)));
}

/** "hi" is not found in "this". Chinese has no spaces, so there a phrase is found anywhere. */
function hasPhrase(text: string, phrase: string): boolean {
  const separateWords = (value: string) => value.replace(/\w+/g, '\0$&\0');
  return phrase !== '' && separateWords(text).includes(separateWords(phrase));
}
