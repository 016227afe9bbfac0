// Each major version of Node writes the same results a little differently, and a baseline has to hold across them.
import type { XmlElement } from '../xml.ts';

const BEFORE_MESSAGE = /^\[?Error \[ERR_TEST_FAILURE\]: /;
const DIFF_HEADING = /^\+ actual - expected.*\n/m;

/** Whether `node --test` wrote this test case. It gives "test" as the class of every one. */
export function isFromNode({ attributes }: XmlElement): boolean {
  return attributes.classname === 'test';
}

/** A failure's message with its line ends, which versions before 24 keep only in the trace. */
export function messageWithLineEnds({ attributes, text }: XmlElement): string | undefined {
  // Node escapes a quote in an attribute twice.
  const squashed = (attributes.message ?? '').replaceAll('&quot;', '"').replaceAll('\n', '').trim();
  const trace = text.trim().replace(BEFORE_MESSAGE, '').trimStart();
  let end = 0;
  for (const character of squashed) {
    while (trace[end] === '\n') end++;
    if (!trace.startsWith(character, end)) return undefined;
    end += character.length;
  }
  return trace.slice(0, end) || undefined;
}

/** A message without the unchanged lines of an assertion's diff, of which each version shows a different number. */
export function withoutDiffContext(message: string): string {
  const [headline = '', diff] = message.split(DIFF_HEADING);
  return diff === undefined ? message : [headline, ...(diff.match(/^[+-].*/gm) ?? []).sort()].join('\n');
}
