import { plainText } from '../process/plain-text.ts';
import { MAX_MESSAGE_CHARACTERS } from './report.ts';

/** The lines of what a tool printed that are not empty, without colours. Each is capped, which bounds the work of a pattern on it. */
export function* linesOf(text: string): Generator<string> {
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const plain = plainText(line.slice(0, MAX_MESSAGE_CHARACTERS)).trimEnd();
    if (plain !== '') yield plain;
  }
}

/** Whether any of those lines has this form. */
export function hasLine(text: string, form: RegExp): boolean {
  for (const line of linesOf(text)) if (form.test(line)) return true;
  return false;
}
