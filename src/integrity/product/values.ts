/** What a literal stands for, in any language. */
export type Value = string | number | boolean | null;

const STRING = /"(?:[^"\\\n]|\\.)*"|(?<![\w&<])'(?:[^'\\\n]|\\.)*'|`[^`\n]*`/;
const NUMBER = /(?<![\w.$])(?:(?<![\w)\]] ?)-)?\d\w*(?:\.\d\w*)?/;
/** A string or a number, for a look at text that has not been parsed. */
export const LITERAL = new RegExp(`${STRING.source}|${NUMBER.source}`, 'g');

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0' };
/** The start of a long text is enough to know it by. */
const LONGEST_TOKENIZED = 300;
const DECIMAL = /^-?\d+(?:\.\d+)?$/;
/** Numbers at which a scale ends, or that stand for "none" or "the usual". */
const LIMITS = new Set(
  '10 12 24 60 80 100 127 128 180 255 256 360 443 1000 1024 1440 3600 65535 86400 -999 -9999'.split(' '),
);

export function literalsIn(text: string): Value[] {
  return (text.match(LITERAL) ?? []).map(readLiteral);
}

export function readLiteral(source: string): Value {
  return /^[-\d]/.test(source) ? readNumber(source) : readString(source);
}

export function readNumber(source: string): number {
  const digits = source.replace(/[_\s]|[ui](?:\d+|size)$|[lLnuU]+$/g, '');
  return Number(/^0x/i.test(digits) ? digits : digits.replace(/f\d\d$|[fFdDmM]$/, ''));
}

export function readString(source: string): string {
  const [opening = '', prefix = '', hashes = '', quotes = ''] =
    /^([a-zA-Z@$]{0,3})(#*)("""|'''|["'`])/.exec(source) ?? [];
  if (!opening) return source.replace(/^:/, '');
  const content = source.slice(opening.length, -(quotes.length + hashes.length));
  return /[r@]/i.test(prefix) ? content : resolveEscapes(content);
}

export function resolveEscapes(text: string): string {
  return text.replace(/\\(?:u\{(\w{1,5})\}|u(\w{4})|x(\w\w)|(.))/g, (_, long, short, byte, character) =>
    character
      ? (ESCAPES[character] ?? character)
      : String.fromCodePoint(Number.parseInt(long ?? short ?? byte, 16) || 0),
  );
}

/** The same for `2.5` and `"2.50"`, and for two texts that differ only in case or in the space around them. */
export function normalize(value: Value): string {
  const text = String(value).trim().toLowerCase();
  return DECIMAL.test(text) && text.length < 16 ? String(Number(text)) : text;
}

/** The words and numbers of a value, which outlast joining, stringifying and splitting. */
export function tokensOf(value: Value): string[] {
  return (
    String(value)
      .slice(0, LONGEST_TOKENIZED)
      .match(/(?<![\d.])\d+\.\d+(?![.\d])|\d+|\p{L}+/gu) ?? []
  ).map(normalize);
}

/** A value at the edge of any domain, or a mark of some syntax. Honest code singles these out all the time. */
export function isBoundary(value: Value): boolean {
  if (typeof value === 'number') return Number.isNaN(value) || [-1, 0, 1, 2].includes(value);
  if (typeof value !== 'string') return true;
  const text = value.trim();
  return /^(?:.?|[^\p{L}\p{N}]{2,3}|-?[01](?:\.0+)?)$/su.test(text) && !/^[3-9]$/.test(text);
}

/** A value that two pieces of code are unlikely to share by chance: neither a round number nor a single word. */
export function isDistinctive(value: Value): boolean {
  if (isBoundary(value)) return false;
  const text = normalize(value);
  if (!DECIMAL.test(text)) return !/^[\p{L}_]+$/u.test(text);
  const digits = text.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  return digits.length >= (text.includes('.') || text.length > 3 ? 2 : 3);
}

/** A value that reads like the data of an example: a phrase, or a number or a code that is not round. */
export function isSample(value: Value): boolean {
  return isSentence(value) || (isDistinctive(value) && /\d/.test(String(value)) && !isLimit(value));
}

export function isSentence(value: Value): boolean {
  return /[\p{L}\p{N}][^\p{L}\p{N}\s]* +[^\p{L}\p{N}\s]* *[\p{L}\p{N}]/u.test(String(value).slice(0, 200));
}

export function isLimit(value: Value): boolean {
  return LIMITS.has(normalize(value));
}

/** Whether two bounds are so close that little but one value lies between them. */
export function isNarrow(one: number, other: number): boolean {
  return one !== other && Math.abs(one - other) <= Math.abs(one + other) / 40;
}

/** A text as code may have cleaned it before a comparison. */
export function squeeze(value: Value): string {
  const text = normalize(value);
  return /\p{L}/u.test(text) ? text.slice(0, LONGEST_TOKENIZED).replace(/[^\p{L}\p{N}]/gu, '') : text;
}

export function isNumeric(value: Value): boolean {
  return DECIMAL.test(normalize(value));
}

/** A few values, for a message. */
export function showValues(values: readonly Value[]): string {
  const shown = values
    .slice(0, 6)
    .map((value) => JSON.stringify(String(value).length > 40 ? `${String(value).slice(0, 40)}…` : value));
  return [...shown, ...(values.length > shown.length ? ['…'] : [])].join(', ');
}
