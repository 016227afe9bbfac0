// Numbers in English words and Chinese characters. The text is expected in lower case.

const UP_TO_NINETEEN =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const WORD_VALUES = new Map([
  ...UP_TO_NINETEEN.map((word, index) => [word, index] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
]);

export const SCALES = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    thousand: 1e3,
    million: 1e6,
    billion: 1e9,
    trillion: 1e12,
    十: 10,
    百: 100,
    千: 1e3,
    万: 1e4,
    萬: 1e4,
    亿: 1e8,
    億: 1e8,
  }),
);
const HAN_DIGITS = new Map([
  ...Array.from('零一二三四五六七八九', (digit, value) => [digit, value] as const),
  ...Object.entries({ 〇: 0, 两: 2, 兩: 2 }),
]);

const ONES = UP_TO_NINETEEN.slice(1, 10).join('|');
const UNDER_100 = `(?:(?:${TENS.join('|')})(?:[- ](?:${ONES}))?|${UP_TO_NINETEEN.join('|')})\\b`;
export const SCALE_WORD = '(?:dozen|hundred|thousand|[mb]illion|trillion)\\b';

/** Patterns with no groups, for others to build on. */
export const ENGLISH_NUMERAL = `(?:${UNDER_100}|a(?= ${SCALE_WORD}))(?:[- ]${SCALE_WORD}(?: (?:and )?${UNDER_100})?){0,4}`;
export const HAN_NUMERAL = '[零〇一二两兩三四五六七八九十百千万萬亿億]{1,20}';

/** The value of "1,400", "3.5 million", "twenty-one", "十四", "二〇二四" or "1亿2000万". */
export function numberOf(numeral: string): number {
  const plain = Number(numeral);
  if (!Number.isNaN(plain)) return plain;
  const [whole = '', decimals] = numeral.replaceAll(',', '').split(/[点點]/);
  const parts = whole.match(/[\d.]+|[a-z]+|[^\s-]/g) ?? [];
  if (decimals !== undefined) {
    const digits = Array.from(decimals, (digit) => HAN_DIGITS.get(digit) ?? '').join('');
    const scale = Array.from(decimals).reduce((product, unit) => product * (SCALES.get(unit) ?? 1), 1);
    return tidy((numberOf(whole) + Number(`0.${digits}`)) * scale);
  }
  if (parts.every((part) => HAN_DIGITS.has(part)))
    return Number(parts.map((part) => HAN_DIGITS.get(part)).join(''));

  // Each term is a count times its scale. A larger scale multiplies all the smaller terms before it.
  const terms: number[] = [];
  let count = 0;
  for (const part of parts) {
    const scale = SCALES.get(part);
    if (scale === undefined) count += WORD_VALUES.get(part) ?? HAN_DIGITS.get(part) ?? (Number(part) || 0);
    else {
      while ((terms.at(-1) ?? scale) < scale) count += terms.pop() ?? 0;
      terms.push((count || 1) * scale);
      count = 0;
    }
  }
  // "一万五" is 15,000: a last digit straight after a scale takes the next scale down.
  const lastScale = HAN_DIGITS.has(parts.at(-1) ?? '') ? SCALES.get(parts.at(-2) ?? '') : undefined;
  return tidy(terms.reduce((sum, term) => sum + term, count * ((lastScale ?? 10) / 10)));
}

/** Removes the error of binary fractions, so that 1.1 × 100 equals 110. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(14));
}
