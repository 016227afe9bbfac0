import type { Finding, ParsedAnswer } from '../heuristics/heuristic.ts';
import { type Amount, amountPattern, describeAmount, readAmounts } from './amounts.ts';

const ITEMS = amountPattern(
  String.raw`(?<=[- ])(?:(?!(?:of|to|in|for|and|or|with|the)\b)[a-z-]+ ){0,3}?(?:bullet(?: ?point)?s?|[a-z]{2,}[^\Wsu]s|people)\b|[个個条條点點项項种種本部款道](?!月|小时|星期|字|[单汉]?[词字]|段|句|自然段)`,
);
const ASKS_FOR_A_LIST =
  /\b(?:list(?: of| out| down)?|name|give|provide|suggest|recommend|generate|write(?: down)?|create|brainstorm|identify|share|come up with|tell|show|outline|describe|what are)(?: me| us)?(?: the)?(?: top)? $|^(?:the )?top $|(?:列[出举舉]|[举舉]出?|给出|给我|提供|提出|推[荐薦]|写出?|生成|[说想]出|总结出?)(?:以下)? ?$/;
const MEASURE =
  /\b(?:second|minute|hour|day|week|month|year|time|word|character|sentence|paragraph|line|page|stanza|verse|section|part|dollar|star|digit|letter|column)s?\b/;
const MAX_ITEMS = 200;

const BULLET = /^(\s*)[-*+•] /;
const NUMBERED = /^(?:#{1,4} )?\*{0,2}\(?(\d{1,3})(?:[.)](?!\d)|[、）．])/;
/** These may mark the items, and the list be a detail of one. */
const OTHER_MARK =
  /^(?:#{1,6} |\*\*[^*]+\*\*[:：]?$|\||[一二三四五六七八九十]{1,3}、|\S{1,12} ?\d{1,2}[:：])/;

/** Whether the answer lists as many items as the prompt demands. Undefined if it demands none, or they cannot be counted. */
export function checkItems(sentences: string[], answer: ParsedAnswer): Finding | undefined {
  const amounts = sentences.flatMap((sentence) =>
    readAmounts(sentence, ITEMS)
      .filter(({ unit, least }) => !MEASURE.test(unit) && least <= MAX_ITEMS)
      .map((amount) => ({ ...amount, sentence })),
  );
  const [amount, ...others] = amounts.filter(
    ({ before, unit, most }) => unit.includes('bullet') || (most > 1 && ASKS_FOR_A_LIST.test(before)),
  );
  if (!amount || others.length > 0 || answer.blocks.length > 0) return undefined;
  // "3 pros and 3 cons" and "2 tips for each city" ask for several lists.
  const hasSibling = amounts.some(
    (other) => other !== amount && other.sentence === amount.sentence && other.most > 1,
  );
  if (hasSibling || /\b(?:each|every|per)\b|[每各]|分别/.test(amount.before + amount.after.slice(0, 25)))
    return undefined;

  const counts = amount.unit.includes('bullet') ? countBullets(answer.prose) : countOnlyList(answer.prose);
  const [found] = counts;
  if (found === undefined) return undefined;
  if (counts.some((count) => fits(count, amount))) return { name: 'wrong-count' };
  const asked = describeAmount(amount);
  return {
    name: 'wrong-count',
    fault: {
      en: {
        message: `The prompt asks for ${asked.en} items, and the answer lists ${found}.`,
        fix: `List ${asked.en}.`,
      },
      zh: { message: `要求的条数是${asked.zh}，回答列出了 ${found} 条。`, fix: '请按要求的条数列出。' },
    },
  };
}

function fits(count: number, { least, most, kind }: Amount): boolean {
  const slack = kind === 'about' ? 0.3 : 0;
  return count >= least * (1 - slack) && count <= most * (1 + slack);
}

/** The outermost bullets, all of them, and numbered items, which pass for bullets. */
function countBullets(lines: string[]): number[] {
  const indents = lines.flatMap((line) => BULLET.exec(line)?.[1]?.length ?? []);
  const numbered = lines.filter((line) => NUMBERED.test(line)).length;
  if (indents.length === 0) return [numbered];
  return [
    indents.filter((indent) => indent === indents[0]).length,
    indents.length,
    ...(numbered ? [numbered] : []),
  ];
}

/** Items can be told from their details only where the answer is one list, and little else. */
function countOnlyList(lines: string[]): number[] {
  const numbers = lines.flatMap((line) => NUMBERED.exec(line)?.[1] ?? []).map(Number);
  const isItem = (line: string) => (numbers.length > 0 ? NUMBERED.test(line) : BULLET.exec(line)?.[1] === '');
  const first = lines.findIndex(isItem);
  const items = lines.filter(isItem).length;
  if (items < 2 || first > 2) return [];
  if (lines.slice(1).some((line) => !isItem(line) && OTHER_MARK.test(line))) return [];
  if (numbers.length > 0) return numbers.every((number, index) => number === index + 1) ? [items] : [];
  const others = lines.slice(first, -1).filter((line) => !isItem(line) && !/^\s/.test(line));
  return others.length === 0 ? [items] : [];
}
