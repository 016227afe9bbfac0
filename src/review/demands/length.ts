import type { Finding, ParsedAnswer } from '../heuristics/heuristic.ts';
import { type Amount, amountPattern, describeAmount, readAmounts } from './amounts.ts';
import { NAMES_THE_ANSWER } from './demanding-sentences.ts';

interface Unit {
  named: RegExp;
  en: string;
  zh: string;
  /** Counted in hundreds, so a number without a limit is rough. */
  isFine: boolean;
  /** People count in different ways. These are the lowest and the highest count that one could defend. */
  fewest: (lines: string[]) => number;
  most: (lines: string[]) => number;
}

const count = (lines: string[], pattern: RegExp) => lines.join('\n').match(pattern)?.length ?? 0;
const ABBREVIATION = /\b(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Jr|Sr|Inc|Ltd|Co|No|vs|etc)\.|^\s*\d+\./gm;
const ENDS_A_SENTENCE = /[.!?。！？]["”’)）*]{0,3}$/;
const IS_LISTED = /^\s*(?:[-*+•#|]|\d+[.)、])/;

const UNITS: Unit[] = [
  {
    named: /word|[词詞]/,
    en: 'words',
    zh: '个词',
    isFine: true,
    fewest: (lines) => count(lines, /[\p{L}\p{N}]\S*/gu),
    most: (lines) => count(lines, /\p{sc=Han}|[^\s\p{P}\p{sc=Han}]+/gu),
  },
  {
    named: /char|字符/,
    en: 'characters',
    zh: '个字符',
    isFine: true,
    fewest: (lines) => count(lines, /[^\n*]/gu),
    most: (lines) => lines.join('\n\n').length,
  },
  {
    named: /字/,
    en: 'characters',
    zh: '字',
    isFine: true,
    fewest: (lines) => count(lines, /\p{sc=Han}|[A-Za-z\d]+/gu),
    most: (lines) => count(lines, /\S/gu),
  },
  {
    named: /sentence|句/,
    en: 'sentences',
    zh: '句话',
    isFine: false,
    fewest: (lines) =>
      count(
        lines.map((line) => line.replace(ABBREVIATION, '')),
        /[^.!?\s][.!?]["”’)*]{0,3}(?= +\p{Lu}|$)|[。！？](?![。！？”」])/gmu,
      ),
    // In Chinese a clause may be called a sentence.
    most: (lines) => count(lines, /[.!?।]["”’)*]{0,3} |[。！？；，](?!$)|$/gm),
  },
  {
    named: /paragraph|段/,
    en: 'paragraphs',
    zh: '段',
    isFine: false,
    fewest: (lines) =>
      lines.filter(
        (line) => line.length > 60 && ENDS_A_SENTENCE.test(line.slice(-4)) && !IS_LISTED.test(line),
      ).length,
    most: (lines) => lines.length,
  },
];

const LENGTH = amountPattern(
  String.raw`(?:(?:short|brief|concise|complete|full|simple|clear) )?(?:word|character|char|sentence|paragraph)s?\b|[个個]?(?:字符|[汉漢]?字(?![母段节典体])|[单單]?[词詞](?![语汇])|句|段落|自然段)|段(?![话文时代])`,
);
/** The amount is that of a part of the answer, or of something that the prompt holds. */
const OF_A_PART =
  /\b(?:each|every|per|apiece|titles?|headlines?|headings?|subject line|names?|passwords?|strings?|lines?|bold|italics?|capitals?|caps|highlight\w*|first|last)\b|[每各]|[标標]题|密码|名字|开头|结尾/;
const POINTS_AT_TEXT =
  /\b(?:the|these|those|this|following|next|above|given|my|add|include|including|insert|remove|delete|(?:start|begin|end|finish|conclude|open|close)\w* with) $|(?:[这那前后此]|[以如]下|下[面列]|上[面述]|添加|加上|加入|包含)的?$/;
const LEADS_TO_A_LENGTH =
  /(?:^|[(:]|\b(?:in|into|to|with|of|using|use|write|be|have|has|contains?|an?|me))(?: (?:only|just))? ?$|(?:[用写为成分共,]|字数|篇幅|要求|控制在|一[篇段份个则封])的?$/;
/** The limit may be that of one of several things that are asked for. */
const ASKS_FOR_MORE =
  /\b(?:then|also|followed by|as well as|and (?:a|an|give|list|write|provide|explain))\b|然后|另外|[并再](?:给|列|写|解释|说明)/;
/** Under this, "five words" is more often a number of items, and "四字" a kind of idiom. */
const MIN_BARE_COUNT = 20;
/** How far from a rough length an answer may be. */
const SLACK = 0.4;

/** Whether the answer is as long as the prompt demands. Undefined if it demands no length. */
export function checkLength(sentences: string[], { prose, blocks }: ParsedAnswer): Finding | undefined {
  if (blocks.length > 0) return undefined;
  const amounts = sentences.flatMap(readLengths);
  const lines = prose.filter((line) => /[\p{L}\p{N}]/u.test(line));
  const findings = UNITS.flatMap((unit) => {
    const own = amounts.filter((amount) => UNITS.find(({ named }) => named.test(amount.unit)) === unit);
    // Lengths that exclude each other are those of different parts.
    const isOneLength = own.every(({ least }) => own.every(({ most }) => least <= most));
    return isOneLength ? own.map((amount) => compare(amount, unit, lines)) : [];
  });
  return findings.find(({ fault }) => fault) ?? findings[0];
}

function readLengths(sentence: string): Amount[] {
  const amounts = readAmounts(sentence, LENGTH).filter(({ before, after, kind, unit, most }) => {
    if (
      POINTS_AT_TEXT.test(before) ||
      OF_A_PART.test(before.split(NAMES_THE_ANSWER).at(-1) ?? '') ||
      /^.{0,12}\b(?:each|per|apiece)\b/.test(after)
    )
      return false;
    // A story has characters too.
    if (unit.includes('char') && Math.min(most, MIN_BARE_COUNT) < MIN_BARE_COUNT) return false;
    if (kind !== 'bare') return true;
    const isFine = /word|char|[字词詞]/.test(unit);
    return LEADS_TO_A_LENGTH.test(before) && (!isFine || most >= MIN_BARE_COUNT);
  });
  if (NAMES_THE_ANSWER.test(sentence) || !ASKS_FOR_MORE.test(sentence)) return amounts;
  return amounts.filter(({ least }) => least > 0).map((amount) => ({ ...amount, most: Infinity }));
}

function compare(amount: Amount, unit: Unit, lines: string[]): Finding {
  const isRough = amount.kind === 'about' || (amount.kind === 'bare' && unit.isFine);
  const slack = isRough ? SLACK : 0;
  const fewest = unit.fewest(withoutCourtesies(lines));
  const isLong = fewest > amount.most * (1 + slack);
  const most = isLong ? fewest : unit.most(lines);
  if (!isLong && most >= amount.least * (1 - slack)) return { name: 'wrong-length' };
  const asked = describeAmount(amount);
  return {
    name: 'wrong-length',
    fault: {
      en: {
        message: `The prompt asks for ${asked.en} ${amount.most === 1 ? unit.en.slice(0, -1) : unit.en}, and the answer has ${most}.`,
        fix: isLong ? 'Shorten it.' : 'Lengthen it.',
      },
      zh: {
        message: `要求的篇幅是${asked.zh} ${unit.zh}，回答有 ${most} ${unit.zh}。`,
        fix: isLong ? '请缩短回答。' : '请加长回答。',
      },
    },
  };
}

/** A line that introduces the work, or offers more, is not counted against a limit. */
function withoutCourtesies(lines: string[]): string[] {
  if (lines.length < 2) return lines;
  const hasLeadIn = /[:：]$/.test(lines[0] ?? '');
  const hasOffer = /^(?:I hope|Hope|Let me know|Feel free|Would you like|希望|如果[你您]|如需)/.test(
    lines.at(-1) ?? '',
  );
  return lines.slice(hasLeadIn ? 1 : 0, hasOffer ? -1 : undefined);
}
