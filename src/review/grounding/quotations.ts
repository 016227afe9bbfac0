const QUOTED = /"([^"\n]{1,1000})"|“([^“”\n]{1,1000})”|「([^「」\n]{1,1000})」/g;
/** Quotation marks also go round terms, titles and suggested wording. A quotation is one that is credited to someone, or cited. */
const CREDITS =
  /\b(?:said|says|stat(?:es|ed|ing)|saying|wr(?:ote|ites)|reads|told|quot(?:e|es|ed)|not(?:es|ed)|added|according to|describe[sd]|declared|explain(?:s|ed)|puts? it)\b|[说說称稱]|表示|指出|[写寫]道|[规規]定|提到|原文/;
const CITES = /^ ?[[【]\d/;
const NAMES_OR_SUGGESTS =
  /\b(?:(?:could|can|might|may|try) \w+|for example|such as|like|titled|called|named)[ ,:]{0,3}$|(?:可以|比如|例如|名为|称为)[^,。]{0,4}$/;
/** What is left out of a quotation, or put into it. */
const ALTERATION = /\.{3}|…|\[[^\][]{0,40}\]/;
const HAN = /[\u4e00-\u9fff]/;
const MIN_WORDS = 5;
const MIN_HAN = 8;
/** Each one is a search through all the sources. */
const MAX_QUOTATIONS = 50;
/** Only the start of a quotation is looked up, which bounds the time of a search. */
const MAX_SEARCH_LENGTH = 250;

/** The credited quotations of an answer that the known text lacks, punctuation and spacing aside. Both are in lower case. */
export function unknownQuotations(answer: string, known: string): string[] {
  const quotations = new Set<string>();
  for (const { 0: marked, index } of answer.matchAll(QUOTED)) {
    const text = marked.slice(1, -1);
    const before =
      answer
        .slice(Math.max(0, index - 60), index)
        .split('\n')
        .at(-1) ?? '';
    const after = answer.slice(index + marked.length, index + marked.length + 30).split(/[\n.。]/)[0] ?? '';
    const isLong = text.split(' ').length >= MIN_WORDS || text.split(HAN).length > MIN_HAN;
    const isCredited = CREDITS.test(`${before} ${after}`) || CITES.test(after);
    if (isLong && isCredited && !NAMES_OR_SUGGESTS.test(before)) quotations.add(text);
    if (quotations.size === MAX_QUOTATIONS) break;
  }
  const inexact = [...quotations].filter((text) => !known.includes(text.slice(0, MAX_SEARCH_LENGTH)));
  if (inexact.length === 0) return [];

  const letters = lettersOf(known);
  const hasHan = HAN.test(known);
  return inexact.filter((text) => {
    const isTranslated = HAN.test(text) && !hasHan;
    return (
      !isTranslated &&
      !text.split(ALTERATION).every((part) => letters.includes(lettersOf(part).slice(0, MAX_SEARCH_LENGTH)))
    );
  });
}

function lettersOf(text: string): string {
  return text.replace(/[\s!-/:-@[-`{-~\u2010-\u2027\u3001-\u3011]+/g, '');
}
