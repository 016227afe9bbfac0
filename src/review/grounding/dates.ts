import { numberOf } from '../numerals.ts';

interface Day {
  year?: number;
  month: number;
  day?: number;
}

/** A date as it is written. "3/5/2024" has two readings, and a range has one for each end. */
export interface WrittenDate {
  text: string;
  readings: Day[];
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = String.raw`(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`;
const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th)?\b`;
const DAYS = `${DAY}(?: ?(?:[-–]|to|and) ?${DAY})?`;
const YEAR = String.raw`(?: ?,? ?(?:of )?(\d{4})\b)?`;
const HAN = String.raw`(\d{1,2}|[一二三四五六七八九十]{1,3})`;

type Parts = (string | undefined)[];
const SPELLINGS: [RegExp, (parts: Parts) => Parts[]][] = [
  [/\b(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)/g, (parts) => [parts]],
  [
    /\b(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|(?<=\/)\d\d)\b/g,
    ([a, b, year]) => [
      [year, a, b],
      [year, b, a],
    ],
  ],
  [
    new RegExp(String.raw`\b${DAYS}(?: of |[- ])${MONTH}(?! \d\d?\b)${YEAR}`, 'g'),
    ([from, to = from, month, year]) => [
      [year, month, from],
      [year, month, to],
    ],
  ],
  [
    new RegExp(String.raw`\b${MONTH}(?: (?:the )?${DAYS}(?![,.:]\d{2,3}\b))?${YEAR}`, 'g'),
    ([month, from, to = from, year]) => [
      [year, month, from],
      [year, month, to],
    ],
  ],
  [
    new RegExp(
      String.raw`(?:(\d{4}|[〇零一二三四五六七八九]{4}) ?年 ?)?${HAN} ?月(?: ?${HAN} ?[日号號]?(?:[-至到]${HAN})?(?:[日号號]|(?<=[日号號])))?`,
      'g',
    ),
    ([year, month, from, to = from]) => [
      [year, month, from],
      [year, month, to],
    ],
  ],
];

/** The distinct dates of a text in lower case, and the text without them. A month alone is kept as a date with no day or year. */
export function readDates(text: string): { dates: WrittenDate[]; rest: string } {
  const dates: WrittenDate[] = [];
  let rest = text;
  for (const [pattern, read] of SPELLINGS) {
    const seen = new Set<string>();
    rest = rest.replace(pattern, (written, ...groups: unknown[]) => {
      if (seen.has(written)) return ' ';
      const parts = groups.slice(0, -2) as Parts;
      const readings = read(parts)
        .map(toDay)
        .filter(({ month, day = 1 }) => month >= 1 && month <= 12 && day <= 31);
      if (readings.length === 0) return written;
      seen.add(written);
      dates.push({ text: written.trim(), readings });
      return ' ';
    });
  }
  return { dates, rest };
}

function toDay([year, month = '', day]: Parts): Day {
  const fullYear = year?.length === 2 ? `${Number(year) < 50 ? 20 : 19}${year}` : year;
  return {
    year: fullYear === undefined ? undefined : numberOf(fullYear),
    month: MONTHS.indexOf(month.slice(0, 3)) + 1 || numberOf(month),
    day: day === undefined ? undefined : numberOf(day),
  };
}

/** The dates that the known ones do not bear out. `holdsYear` says whether a year is written anywhere else. */
export function unknownDates(
  stated: WrittenDate[],
  known: WrittenDate[],
  holdsYear: (year: number) => boolean,
): string[] {
  const key = (year: number | '' | 'any', month: number, day?: number) => `${year}-${month}-${day}`;
  const keys = new Set<string>();
  for (const { year, month, day } of known.flatMap(({ readings }) => readings))
    for (const part of [day, undefined]) keys.add(key(year ?? '', month, part)).add(key('any', month, part));

  // A source often gives the year once, and then its days without it.
  const isKnown = ({ year, month, day }: Day) =>
    year === undefined
      ? day === undefined || keys.has(key('any', month, day))
      : keys.has(key(year, month, day)) || (keys.has(key('', month, day)) && holdsYear(year));
  return stated.filter(({ readings }) => !readings.some(isKnown)).map(({ text }) => text);
}
