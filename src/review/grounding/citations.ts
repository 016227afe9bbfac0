import type { Source } from '../context.ts';

const NOUN = '(?:source|doc(?:ument)?|passage|ref(?:erence)?|context|[来來]源|文[档檔献]|[资資]料)';
const NUMBERS = String.raw`\d{1,3}(?: ?(?:[-–,、]|and) ?\d{1,3}){0,20}`;
const CITATION = new RegExp(
  [
    // After a Latin letter, a number in brackets may be an index into an array.
    String.raw`(?<![\w)]|\w\[\d{1,3}\])[[【]\^?(?<bare>${NUMBERS})(?:†[^\]】\n]{0,40})?[\]】]`,
    String.raw`[[【(]${NOUN}s?[ :#_-]{0,2}(?<named>${NUMBERS})[\]】)]`,
    String.raw`(?:\b(?:(?:in|to|from|per|see) (?:source|document)|passage)s? |(?:根据|见)(?:来源|文档|资料) ?)(?<plain>\d{1,2})(?![\d%]|[.,]\d)`,
    String.raw`[[【](?<label>${NOUN}: ?)?(?<id>[^\][\s【】]{1,100})[\]】](?!\()`,
  ].join('|'),
  'g',
);

/** Longer than "sic" and the "x" of a ticked box. */
const NAME = /^[a-z][\w.-]{3,}$/;
const ENDS_A_CLAIM = /^[.。[\n]?$/;

/** The citations, in an answer in lower case, of sources that were not given; and the answer without any citation. */
export function readCitations(
  answer: string,
  sources: readonly Source[],
  known: string,
  limit: number,
): { unknown: string[]; rest: string } {
  const ids = new Set(sources.map(({ id }) => id.normalize('NFKC').toLowerCase()));
  const shapeOf = (id: string) => id.replace(/\d+/g, '0');
  const shapes = new Set([...ids].map(shapeOf).filter((shape) => shape !== '0' && shape.includes('0')));
  const numbersInIds = new Set([...ids].flatMap((id) => id.match(/\d+/g) ?? []).map(Number));
  const exists = (number: number) => number <= sources.length || numbersInIds.has(number);

  const doubted = new Set<string>();
  const words: string[] = [];
  let citesByName = false;
  const rest = answer.replace(CITATION, (mark: string, ...others: unknown[]) => {
    const { bare, named, plain, label, id } = others.at(-1) as Record<string, string | undefined>;
    if (id !== undefined) {
      citesByName ||= ids.has(id) && !/^\d+$/.test(id);
      if (ids.has(id)) return ' ';
      const end = (others.at(-3) as number) + mark.length;
      if (NAME.test(id) && ENDS_A_CLAIM.test(answer.charAt(end))) words.push(mark);
      const looksLikeAnId = shapes.has(shapeOf(id)) || (label !== undefined && !ids.has('1'));
      if (looksLikeAnId) doubted.add(mark);
      return looksLikeAnId || /^\d{1,3}$/.test(id) ? ' ' : mark;
    }
    const numbers = (bare ?? named ?? plain ?? '').match(/\d+/g)?.map(Number) ?? [];
    // "[10, 20, 30]" and "[0, 5]" are lists of values.
    const isList = bare !== undefined && numbers.length > 1 && (numbers.includes(0) || !numbers.some(exists));
    if (!isList && !numbers.every(exists)) doubted.add(mark);
    return ' ';
  });
  // Beside a citation such as [refunds], another word in brackets that ends a sentence is one too.
  if (citesByName) for (const mark of words) doubted.add(mark);
  // A source may have footnotes of its own, which the answer copies.
  const isCopied = (mark: string) => known.includes(mark.replace(/^(?:in|to|from|per|see) /, ''));
  return {
    unknown: [...doubted]
      .slice(0, 10 * limit)
      .filter((mark) => !isCopied(mark))
      .slice(0, limit),
    rest,
  };
}
