import { ENGLISH_NUMERAL, HAN_NUMERAL, numberOf, SCALE_WORD, tidy } from '../numerals.ts';

export interface Figure {
  text: string;
  start: number;
  value: number;
  /** What else it may stand for: 0.5 for 50%, 14 for two weeks, 5 for 17:00. */
  equivalents: number[];
  /** The few characters on either side. */
  before: string;
  after: string;
}

const CONTEXT_LENGTH = 24;
const DIGITS = String.raw`\d{1,20}(?:,\d{3}(?!\d)){0,6}(?:\.\d{1,20})?`;
const FIGURE = new RegExp(
  [
    String.raw`\d{1,2}:\d{1,2}(?!\d)`,
    String.raw`${DIGITS}(?:[- ]?${SCALE_WORD}|(?:k|mn?|bn?|tn)\b|(?: ?多?[百千万萬亿億]{1,2}(?![米克瓦卡帕分])(?:${DIGITS}(?=[百千万萬]))?){1,3})?`,
    String.raw`\b${ENGLISH_NUMERAL}`,
    `(?!百分之)${HAN_NUMERAL}(?:[点點]${HAN_NUMERAL})?`,
  ].join('|'),
  'g',
);
const SHORT_SCALES = new Map(Object.entries({ k: 1e3, m: 1e6, mn: 1e6, b: 1e9, bn: 1e9, tn: 1e12 }));

/** Each unit, and what its figure is multiplied by in the units that a writer may use instead. */
const CONVERSIONS: [string, number[]][] = [
  ['%|per ?cent', [0.01]],
  ['decade', [10]],
  ['year|年', [12]],
  ['week|周|[个個]?星期', [7]],
  ['day|天', [24]],
  ['hour|minute|[个個]?小[时時]|分[钟鐘]', [60]],
  ['km|kilo|kg|公里|千[米克]|公斤', [1000]],
  ['成|折', [10]],
];
const CONVERTIBLE = new RegExp(`^[- ]?(?:${CONVERSIONS.map(([unit]) => `(${unit})`).join('|')})`);
/** In "3 to 5 million", the scale is that of both. */
const SHARED_SCALE = new RegExp(
  String.raw`^ ?(?:[-–~至到]|to|and|or) ?\$?[\d.]+ ?(${SCALE_WORD}|[万萬亿億])`,
);

/** The numbers of a text in lower case, in digits, English words or Chinese characters. */
export function* readFigures(text: string): Generator<Figure> {
  for (const { 0: written, index: start } of text.matchAll(FIGURE)) {
    const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
    const after = text.slice(start + written.length, start + written.length + CONTEXT_LENGTH);
    const [value = 0, ...equivalents] = valuesOf(written, before, after);
    yield { text: written, start, value, equivalents, before, after };
  }
}

/** The same numbers as they are written, which is much quicker to find than their values. */
export function spellingsIn(text: string): Set<string> {
  return new Set(text.match(FIGURE));
}

function valuesOf(written: string, before: string, after: string): number[] {
  if (written.includes(':')) {
    const hour = Number.parseInt(written, 10);
    return [hour, (hour + 12) % 24];
  }
  const [, digits, letters = ''] = /^([\d,.]+)([a-z]{1,2})$/.exec(written) ?? [];
  // "5m" may be five metres.
  if (digits) return [tidy(numberOf(digits) * (SHORT_SCALES.get(letters) ?? 1)), numberOf(digits)];

  const value = numberOf(written);
  const unit = CONVERTIBLE.exec(before.endsWith('百分之') ? '%' : after);
  const factors = unit ? CONVERSIONS[unit.slice(1).findIndex(Boolean)]?.[1] : undefined;
  const values = [value, ...(factors ?? []).map((factor) => tidy(value * factor))];
  const scale = SHARED_SCALE.exec(after)?.[1];
  if (scale) values.push(tidy(value * numberOf(scale)));
  // The 20 of "2019-20" is a year.
  const century = written.length === 2 && /\b(\d\d)\d\d ?[-–/]{1,2} ?$/.exec(before)?.[1];
  if (century) values.push(Number(century) * 100 + value);
  return values;
}
