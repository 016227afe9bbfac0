import { foldText } from './fold-text.ts';

/** What the person wrote, apart from the code that they pasted. */
export interface Request {
  /** As typed. */
  prose: string;
  /** Folded, for matching. */
  text: string;
  /** Its length, with a little added for the code. */
  words: number;
  hasCode: boolean;
}

/** People say what they want before or after what they paste, so the middle of a long prompt is not read. */
const EDGE_LENGTH = 400;
const CHARACTERS_PER_CHINESE_WORD = 1.6;
const CODE_CHARACTERS_PER_WORD = 15;
const FENCED_CODE = /```[\s\S]*?(?:```|$)/g;

/** The start of a word, in any script that a person is likely to type. */
export const WORD = /[\w\u00c0-\u1fff\u3040-\u9fff\uac00-\ud7af]/;

export function readRequest(prompt: string): Request {
  const whole = prompt.replace(FENCED_CODE, '\n').trim();
  const prose =
    whole.length > 2 * EDGE_LENGTH ? `${whole.slice(0, EDGE_LENGTH)}\n${whole.slice(-EDGE_LENGTH)}` : whole;
  const text = foldText(prose);
  const codeWords = (prompt.trim().length - whole.length) / CODE_CHARACTERS_PER_WORD;
  const words = whole.length > prose.length ? Number.POSITIVE_INFINITY : countWords(text) + codeWords;
  return { prose, text, words, hasCode: codeWords > 0 };
}

/** A path or an address counts as one word. */
function countWords(text: string): number {
  const chinese = text.match(/[\u4e00-\u9fff]/g)?.length ?? 0;
  const others = text.match(/[\w\u00c0-\u1fff\u3040-\u30ff\uac00-\ud7af][^\s\u4e00-\u9fff]*/g)?.length ?? 0;
  return others + chinese / CHARACTERS_PER_CHINESE_WORD;
}
