import type { Issue } from '../decision/decision.ts';

const ABSENT =
  /\b(?:no|not|never|nothing|without|missing|absent|(?:lack|omit|ignor|fail)[a-z]*|[a-z]+n['’]t)\b|没有|缺少|缺乏|缺失|遗漏|忽略|[未没无不]/g;
const WRONG = /\b(?:wrong|incorrect|false|inaccurate)(?:ly)?\b|不正确|不准确|不对|有误|错误|错/g;
const FILLER =
  /\b(?:an?|the|is|are|was|were|be|been|do|does|has|have|it|its|this|that|there|of|for|to|in|on|at|by|with|from|and|any|all|answer|response|(?:provid|giv|mention|includ|describ)(?:e|es|s|ed|d|en)?)\b|回答|答案|提供|给出|提到|提及|进行|存在|任何|[的了是在对中和与该这个]/g;
const TERM = /\p{Script=Han}|[^\p{Script=Han}\P{L}]+|\d+(?:\.\d+)*/gu;

/**
 * Whether two findings name one fault. In doubt they do not: a duplicate costs a line,
 * while a false match hides a fault behind another, or behind an approval.
 */
export function isSameIssue(one: Issue, other: Issue): boolean {
  if (one.file !== other.file) return false;
  // Two tests with nearly the same name are two tests.
  if (one.source === 'gates') return one.message === other.message;
  const [quote, otherQuote] = [termsOf(one.quote ?? '').join(' '), termsOf(other.quote ?? '').join(' ')];
  if (!quote.includes(otherQuote) && !otherQuote.includes(quote)) return false;
  if (one.message === other.message) return true;

  const [terms, otherTerms] = [termsOf(one.message), termsOf(other.message)];
  const [own, otherOwn] = [without(terms, otherTerms), without(otherTerms, terms)];
  if (own.some(isNumber) && otherOwn.some(isNumber)) return false;
  if (isSubstitution(terms, otherTerms)) return false;

  const sizes = [new Set(terms).size, new Set(otherTerms).size];
  const shared = new Set(terms).size - new Set(own).size;
  const [ofShorter, ofLonger] = quote && otherQuote ? [0.6, 0.4] : [0.75, 0.6];
  return shared >= 2 && shared >= ofShorter * Math.min(...sizes) && shared >= ofLonger * Math.max(...sizes);
}

/** The stems and Chinese characters that carry meaning, with one term for "absent" and one for "wrong". */
function termsOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(WRONG, ' wrong ')
    .replace(ABSENT, ' no ')
    .replace(FILLER, ' ');
  return (plain.match(TERM) ?? []).map((term) => term.replace(/(?<=[a-z]{3})(?:ions?|ing|ed|es|e|s)$/, ''));
}

/** The same sentence about something else: "the email is not checked", "the password is not checked". */
function isSubstitution(terms: string[], otherTerms: string[]): boolean {
  const [own, otherOwn] = [without(terms, otherTerms), without(otherTerms, terms)];
  const frame = (all: string[], replaced: string[]) =>
    all
      .map((term) => (replaced.includes(term) ? '_' : `${term} `))
      .join('')
      .replace(/_+/g, '_');
  return own.length > 0 && frame(terms, own) === frame(otherTerms, otherOwn);
}

const without = (terms: string[], others: string[]) => terms.filter((term) => !others.includes(term));

const isNumber = (term: string) => /^\d/.test(term);

/** Requests know a weakened check by its file and its exact words, since those from version 0.1.0 have no rule. */
export function isSameWeakening(one: Issue, other: Issue): boolean {
  return one.file === other.file && one.message === other.message;
}
