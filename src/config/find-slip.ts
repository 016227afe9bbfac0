/** A mistake that people make as they type, paste or save a file. */
export interface Slip {
  line: number;
  /** Completes "This line …", with the cure, and has no full stop. */
  problem: string;
}

type Signs = [sign: RegExp, problem: string][];

/** Nobody types a larger file, and searching a tool's whole report would be slow. */
const LONGEST_SEARCHED = 1024 * 1024;

export const NO_BREAK_SPACE = 'has a no-break space, as text copied from a web page can. Retype it';

const STRAY_LINES: Signs = [
  [/^\{\\rtf/, 'starts a rich text document. Save the file as plain text'],
  [/^(?:<{7}|>{7}) /m, 'marks a merge conflict. Resolve the conflict'],
  [/^```/m, 'is the fence of a Markdown code block. Remove both fences'],
];

const OUTSIDE_JSON_STRINGS: Signs = [
  [/\/[/*]/, 'has a comment, which JSON does not allow. Remove it'],
  [/[“”‘’']/, 'has curly or single quotes. JSON needs straight double ones'],
  [/\u00A0/, NO_BREAK_SPACE],
  [/,\s*[\]}]/, 'has a comma after the last entry, which JSON does not allow. Remove it'],
];

const BARE_WORD = /\b(?!true|false|null)[a-z]/i;
const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/g;

/** A line that belongs to no format that qgate reads. */
export function findStrayLine(text: string): Slip | undefined {
  return findSign(text, STRAY_LINES);
}

/** The likely reason why a text did not parse as JSON. The parser's own message names only a character. */
export function findJsonSlip(text: string): Slip | undefined {
  if (text.length > LONGEST_SEARCHED) return undefined;
  // After a bare word the text is prose or a log, whose quotes and slashes are not the fault.
  const [start = ''] = text.replace(JSON_STRING, '""').split(BARE_WORD, 1);
  return findStrayLine(text) ?? findSign(start, OUTSIDE_JSON_STRINGS);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function findSign(text: string, signs: Signs): Slip | undefined {
  for (const [sign, problem] of signs) {
    const offset = text.search(sign);
    if (offset >= 0) return { line: lineAt(text, offset), problem };
  }
  return undefined;
}
