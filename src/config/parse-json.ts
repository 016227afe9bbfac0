import { findJsonSlip, lineAt } from './find-slip.ts';

const DEEPEST_NESTING = 1000;
/** A parsed value can take a few hundred bytes, so many more than this would exhaust Node's heap. */
const MOST_VALUES = 5_000_000;

/**
 * `JSON.parse` within limits. What it throws completes "Cannot read the file: …", and is a `SyntaxError`
 * if the text is not JSON.
 */
export function parseJson(text: string): unknown {
  if (/^\s*[[{]/.test(text)) refuseExcess(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    const slip = findJsonSlip(text);
    if (slip) throw new SyntaxError(`it is not valid JSON: line ${slip.line} ${slip.problem}`, { cause });
    // V8 gives either an offset, or an excerpt with its line breaks.
    const fault = cause.message
      .replace(/(?: in JSON)? at position (\d+).*$/, (_, at) => ` on line ${lineAt(text, Number(at))}`)
      .replace(/ is not valid JSON$/, '')
      .replace(/\s+/g, ' ');
    throw new SyntaxError(`it is truncated, or not valid JSON (${fault}). Correct it, or write it again`, {
      cause,
    });
  }
}

function refuseExcess(text: string): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ']' || character === '}') depth--;
    else if (character === ',' || character === '[' || character === '{') {
      if (character !== ',' && ++depth > DEEPEST_NESTING) {
        throw new Error(`it is nested past the limit of ${DEEPEST_NESTING} levels. Flatten it`);
      }
      if (++values > MOST_VALUES) {
        throw new Error(`it is over the limit of ${MOST_VALUES / 1e6} million values. Split it`);
      }
    }
  }
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - slashes - 1] === '\\') slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}
