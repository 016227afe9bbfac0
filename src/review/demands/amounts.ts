import { ENGLISH_NUMERAL, HAN_NUMERAL, numberOf } from '../numerals.ts';

/** How many of something a sentence asks for. */
export interface Amount {
  least: number;
  most: number;
  /** `bare` is a number with no word of limit, and `about` one that is marked as rough. */
  kind: 'bound' | 'exact' | 'about' | 'bare';
  /** The sentence before the number and its words of limit, and after its unit. */
  before: string;
  after: string;
  unit: string;
}

const NUMBER = String.raw`\d{1,6}(?:,\d{3})?|\b${ENGLISH_NUMERAL}|\b(?:a )?single|${HAN_NUMERAL}`;

const NOT = String.raw`(?:\b(?:no|not|never|cannot|without|avoid)|n't)(?: (?:be|use|using|write|go|going|have|contain|include|to|it|any|make it)){0,3}`;
const MORE = '(?:(?:more|longer|greater) than|over|above|exceed(?:ing|s)?|beyond)';
const LESS = '(?:(?:less|fewer|shorter) than|under|below)';
const ending = (pattern: string) => new RegExp(`(?:${pattern})[ :]*$`);

/** The first that fits decides, so a negation comes before what it negates. */
const LIMITS_BEFORE = [
  [
    'most',
    ending(
      String.raw`${NOT} ${MORE}|\b(?:at most|(?:a )?max(?:imum|\.)?(?: length)?(?: of| is)?|up to|within|limit(?: of| is)?|(?:limit|keep|restrict)\w* (?:\w+ ){0,3}to)|(?:不[要得能可应]?|[别別勿])(?:超[过過出]|多[于於]|高于|大于)|最多|至多|限制?在?|<=|≤`,
    ),
  ],
  [
    'least',
    ending(
      String.raw`${NOT} ${LESS}|\b(?:at least|(?:a )?min(?:imum|\.)?(?: length)?(?: of| is)?)|(?:不[要得能可应]?|[别別勿])(?:少|低|小)[于於]|(?:至少|最少|起码)[\u4e00-\u9fff]{0,2}?|>=|≥`,
    ),
  ],
  ['under', ending(String.raw`\b${LESS}|[少低小][于於]`)],
  ['over', ending(String.raw`\b${MORE}|超[过過]|[多大][于於]`)],
  ['exact', ending(String.raw`\b(?:exactly|precisely)|恰好|正好|刚好`)],
  ['about', ending(String.raw`\b(?:about|around|approximately|approx\.?|roughly)|~|大?[约約]|大概`)],
] as const;
const LIMITS_AFTER = [
  [
    'most',
    /^(?:,? (?:or (?:less|fewer|under|shorter)|max(?:imum)?|at (?:the )?most|tops|limit)\b|[以之]?[内內]|以下)/,
  ],
  ['least', /^(?:,? (?:or (?:more|longer)|min(?:imum)?\b|at least(?! \w))|[及或]?以上)/],
  ['about', /^(?: or so\b|左右|上下)/],
] as const;

/** The pattern that `readAmounts` takes: a number or a range, and then one of the units. */
export function amountPattern(units: string): RegExp {
  const range = `(?:(?<from>${NUMBER}) ?(?:[-–~到至]|to|or|(?<=between \\S{1,20} )and) ?)?`;
  return new RegExp(
    String.raw`(?<![\d.,$第])${range}(?<to>${NUMBER})(?<open>\+| or more| or (?:less|fewer))?[- ]?(?<unit>${units})`,
    'g',
  );
}

export function readAmounts(sentence: string, pattern: RegExp): Amount[] {
  return Array.from(sentence.matchAll(pattern), ({ 0: text, index, groups = {} }): Amount => {
    const { from, to = '', open = '', unit = '' } = groups;
    const count = to.endsWith('single') ? 1 : numberOf(to);
    const after = sentence.slice(index + text.length);
    const lead = sentence.slice(0, index);
    const [limitBefore, words] = LIMITS_BEFORE.find(([, limit]) => limit.test(lead.slice(-60))) ?? [];
    const place = { before: words ? lead.replace(words, '') : lead, after, unit };
    // "两三句" is a range without a dash.
    if (/^[一二两三四五六七八九]{2}$/.test(to)) {
      const [least = 0, most = 0] = Array.from(to, numberOf);
      return { ...place, kind: 'bound', least, most };
    }
    if (from) return { ...place, kind: 'bound', least: numberOf(from), most: count };

    const rest = open === '+' ? ' or more' : open || after;
    const limit = LIMITS_AFTER.find(([, ending]) => ending.test(rest))?.[0] ?? limitBefore ?? 'bare';
    switch (limit) {
      case 'most':
      case 'under':
        return { ...place, kind: 'bound', least: 0, most: limit === 'most' ? count : count - 1 };
      case 'least':
      case 'over':
        return { ...place, kind: 'bound', least: limit === 'least' ? count : count + 1, most: Infinity };
      default:
        return { ...place, kind: limit, least: count, most: count };
    }
  });
}

/** An amount in words, in English and in Chinese. */
export function describeAmount({ least, most, kind }: Amount): { en: string; zh: string } {
  if (most === Infinity) return { en: `at least ${least}`, zh: `至少 ${least}` };
  if (least === 0) return { en: `at most ${most}`, zh: `至多 ${most}` };
  if (least !== most) return { en: `${least} to ${most}`, zh: `${least} 到 ${most}` };
  return kind === 'about' ? { en: `about ${most}`, zh: `约 ${most}` } : { en: `${most}`, zh: `${most}` };
}
