import { numberOf, tidy } from '../numerals.ts';
import { type Figure, readFigures, spellingsIn } from './read-figures.ts';

/** A writer counts things up to here without a source: "there are three ways". */
const MAX_OWN_COUNT = 10;
/** How many of the answer's nearest figures a calculation may draw on. */
const OPERANDS = 8;
/** With more figures than this in the sources, nearly any number is the sum of two. */
const MAX_FIGURES_FOR_SUMS = 30;

const UNIT_AFTER =
  /^[- ]?(?:[%°]|(?:business |working |calendar )?(?:per ?cent|second|minute|hour|day|week|month|year|dollar|euro|pound|mile|km|kg|mg|[mgt]b|degree|[ap]m)s?\b|[个個]?(?:工作日|小[时時]|月|星期)|分[钟鐘]|[天年周秒元岁歲倍米克吨]|公[里斤]|美元)/;
const UNIT_BEFORE = /(?:[$€£¥]|百分之)$/;
const HAN_COUNTER = /^[多余]?[个個人名位次件项家台所座种条份页]/;
/** A name, a label or an idiom holds a number and states no amount. */
const LABEL_BEFORE =
  /(?:[a-z_#第几幾数]|[a-z]-|\d\.|\b(?:step|option|item|point|part|method|tip|example|question|figure|table|line) |步[骤驟]|\b24\/)$/;
const LABEL_AFTER = /^(?:\/7\b|[- ]words?\b| ?[个個]?字|(?:st|nd|rd|th)\b|\.\d|% (?:sure|certain))/;
const ROUGH_BEFORE =
  /(?:\b(?:about|around|approximately|approx\.|roughly|nearly|almost|over|under|than|some|close to|up to|at least|estimated)|[~约約近逾]|超[过過]|大概|不到|至少) ?[$€£¥]?$/;
const ROUGH_AFTER = /^(?:\+|'?s\b| or so|[多余餘]|年代|.{0,3}(?:左右|以上))/;
/** The same amount in another unit follows in brackets: "5 miles (8 km)". */
const CONVERTS = /\d[^\d()]{0,16}(?:\(|\bor )(?:about |approximately |around |约)?[$€£¥]?$/;
const CALCULATES =
  /total|combined|together|\bsum\b|in all|differen|\b(?:more|less|fewer|older|younger|later|earlier|longer|apart|by)\b|[共总總差比]|合[计計]|增[加长]|减少/;

const SCALED_TABLE = /(?:\bin |[(_$€£] ?)(?:[mb]illion|thousand|mn?\b|bn\b)|[(:][百千]?[万萬亿億]/;

/** The numbers that some text holds, to be looked up exactly or roughly. */
export class KnownFigures {
  readonly #text: string;
  #values?: Float64Array;
  #hasScaledTable?: boolean;

  constructor(text: string) {
    this.#text = text;
  }

  /** In ascending order. They are read on first use, which an answer that only copies figures never makes. */
  get values(): Float64Array {
    this.#values ??= Float64Array.from(readValues(this.#text)).sort();
    return this.#values;
  }

  /** A table "in millions" gives 3.5 for 3.5 million. */
  get hasScaledTable(): boolean {
    this.#hasScaledTable ??= SCALED_TABLE.test(this.#text);
    return this.#hasScaledTable;
  }

  /** Whether the text has each of another text's figures in the same spelling. */
  spellsAllOf(other: string): boolean {
    const own = spellingsIn(this.#text);
    return [...spellingsIn(other)].every((spelling) => own.has(spelling));
  }

  has(value: number, tolerance = 0): boolean {
    const { values } = this;
    let [low, high] = [0, values.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((values[middle] ?? 0) < value - tolerance) low = middle + 1;
      else high = middle;
    }
    return (values[low] ?? Infinity) <= value + tolerance;
  }
}

function readValues(text: string): Set<number> {
  const values = new Set<number>();
  for (const { text: written, value, equivalents, before, after } of readFigures(text)) {
    values.add(value);
    for (const equivalent of equivalents) values.add(equivalent);
    if (written.includes(':')) values.add(Number(written.split(':')[1]));
    // Much of the world writes 1.400 or 1 400 for 1,400, and 3,5 for 3.5.
    if (/^\d{1,3}\.\d{3}$/.test(written)) values.add(Number(written.replace('.', '')));
    const continuation = /^(,|[,.]? )(\d+)/.exec(after);
    if (!continuation) continue;
    const [, mark, digits = ''] = continuation;
    if (!/\d$/.test(before)) values.add(Number(`${written}${digits.length === 3 ? '' : '.'}${digits}`) || 0);
    if (mark === ',') values.add(Number(digits));
  }
  for (const [word, ...meant] of FRACTIONS) if (word.test(text)) for (const value of meant) values.add(value);
  return values;
}

const FRACTIONS: [RegExp, ...number[]][] = [
  [/\bhalf\b|半|1[/⁄]2/, 0.5, 50, 30, 6],
  [/\bquarter|1[/⁄]4/, 0.25, 25],
  [/\b(?:a|per) decade/, 10],
  [/\bfortnight/, 14, 2],
  [/\b(?:twice|double)/, 2],
];

/** The first figures of an answer that are not known, rounded from known ones, or calculated from them. */
export function unknownFigures(answer: string, known: KnownFigures, limit: number): string[] {
  if (known.spellsAllOf(answer)) return [];
  const figures = [...readFigures(answer)];
  const isHeld = figures.map((figure) =>
    readingsOf(figure, known).some(
      (value) => known.has(value) || known.has(value, toleranceOf(figure, value)),
    ),
  );
  const unknown = new Set<string>();
  for (const [index, figure] of figures.entries()) {
    if (isHeld[index] || !statesAnAmount(figure)) continue;
    const near = (from: number, to: number) =>
      figures
        .slice(from, to)
        .filter((_, at) => isHeld[from + at])
        .map(({ value }) => value);
    const earlier = near(Math.max(0, index - OPERANDS), index);
    const later = near(index + 1, index + 1 + OPERANDS);
    isHeld[index] =
      (isHeld[index - 1] === true && CONVERTS.test(figure.before)) ||
      isCalculated(figure, earlier, later) ||
      isSumOfKnown(figure, known, answer.slice(Math.max(0, figure.start - 60), figure.start + 40));
    if (!isHeld[index]) unknown.add(figure.text);
    if (unknown.size === limit) break;
  }
  return [...unknown];
}

function readingsOf({ text, value, equivalents }: Figure, known: KnownFigures): number[] {
  if (!known.hasScaledTable) return [value, ...equivalents];
  const unscaled = /^[\d,.]+(?= ?(?:[mb]illion|thousand|[万萬亿億]))/.exec(text)?.[0];
  return [value, ...equivalents, ...(unscaled ? [numberOf(unscaled)] : [])];
}

function statesAnAmount({ text, value, before, after }: Figure): boolean {
  if (value === 0 || LABEL_BEFORE.test(before) || LABEL_AFTER.test(after)) return false;
  const hasUnit = UNIT_AFTER.test(after) || UNIT_BEFORE.test(before);
  if (/^\d/.test(text)) return hasUnit || value > MAX_OWN_COUNT || !Number.isInteger(value);
  if (value === 1 || text.startsWith('a ')) return false;
  if (/^[a-z]/.test(text)) return hasUnit || value > MAX_OWN_COUNT;
  // Chinese has numerals in its ordinary words: 万一, 千万, 十分, 三五天.
  if (/^[百千万萬亿億]|^[^十百千万萬亿億点點]{2,3}$/.test(text)) return false;
  return hasUnit || (value > MAX_OWN_COUNT && (HAN_COUNTER.test(after) || /[万萬亿億]$/.test(text)));
}

/** How far the true value may lie from a figure that was rounded from it. */
function toleranceOf({ text, value: stated, before, after }: Figure, value: number): number {
  if (value !== stated || value === 0) return 0;
  const [digits = '', exponent = ''] = value.toExponential().split('e');
  const step = 10 ** (Number(exponent) - Math.max(0, digits.length - 2));
  if (/^(?:1\d|20)\d\d$/.test(text) && !/^(?:'?s\b|年代)/.test(after) && !ROUGH_BEFORE.test(before)) return 0;
  if (ROUGH_BEFORE.test(before) || ROUGH_AFTER.test(after) || text.includes('多'))
    return Math.min(step, value / 5);
  // A plain "30 days" is exact, and nobody takes "3.5 million" or "12%" to be.
  return value >= 10_000 || step < 1 || (/[a-z]$/.test(text) && /^\d/.test(text))
    ? Math.min(step / 2, value / 20)
    : Math.min(0.5, value / 20);
}

/** Whether the answer's own figures give this one, by one step of arithmetic or as the total of a list. */
function isCalculated(figure: Figure, earlier: number[], later: number[]): boolean {
  const tolerance = Math.min(toleranceOf(figure, figure.value), figure.value / 100);
  const isPercent = /^ ?(?:%|per ?cent)/.test(figure.after) || figure.before.endsWith('百分之');
  const fits = (result: number) =>
    Math.abs(tidy(result) - figure.value) <= (isPercent ? Math.max(tolerance, 0.5) : tolerance);
  for (const run of [[...earlier].reverse(), later]) {
    let total = 0;
    for (const value of run) {
      total += value;
      if (fits(total)) return true;
    }
  }
  const operands = [...earlier, ...later];
  return operands.some((a, first) =>
    operands.some((b, second) => {
      if (first === second) return false;
      const shares = isPercent
        ? [(100 * a) / b, (100 * Math.abs(a - b)) / b, 100 - a]
        : [a * b, a / b, (a * b) / 100];
      return [a + b, a - b, ...shares].some(fits);
    }),
  );
}

function isSumOfKnown({ value }: Figure, known: KnownFigures, surroundings: string): boolean {
  if (known.values.length > MAX_FIGURES_FOR_SUMS || !CALCULATES.test(surroundings)) return false;
  return known.values.some((other) => known.has(tidy(value - other)) || known.has(tidy(value + other)));
}
