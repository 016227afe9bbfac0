import { groupBy } from '../../util/collections.ts';
import { indexFrom, type Span } from '../collections.ts';
import { type Item, unwrap } from './read-chains.ts';
import { isValue, isWord, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** From the weakest: it cannot fail; nearly any value passes; many do; one does. */
export const STRENGTHS = ['trivial', 'vague', 'partial', 'exact'] as const;
export type Strength = (typeof STRENGTHS)[number];

/** Test frameworks of all languages name their matchers from much the same words, so one list serves them all. */
const VAGUE =
  /\b(?:(?:not|refute|wont)(?: \w+){0,2} (?:null|nil|none|undefined|empty|blank|throws?|raises?)|defined|anything|exists?|present|instance|instanceof|isinstance|kind of|type of|typeof|is type|of type|be (?:an?|string|int|array|numeric|float)|is (?:an?|string|int|array|numeric|float|ok|some)|respond to)\b/;
const PARTIAL =
  /\b(?:not|refute|wont|ne|truthy|falsy|falsey|contains?|containing|includes?|in|subset|match(?:es|ing)?|regexp?|like|greater|less|above|below|least|most|between|range|positive|negative|close|almost|approx\w*|within|delta|epsilon|plus or minus|one of|any|starts?|ends?|satisf\w+|operator|predicate)\b|\bcalled(?: once)?$|^\w+ (?:no )?error$/;
const EXACT = /\b(?:exactly|snapshot|match array|called with|in order)\b/;
export const THROWS = /\b(?:throws?|thrown|raises?|rejects|exception|panics?|fails)\b/;
const ANY_ERROR = /^(?:(?:Base|Runtime)?Exception|Throwable|(?:Standard)?Error)$/;
/** Those that take their matcher as an argument, as Hamcrest, NUnit and RSpec do. */
const TAKES_MATCHER = /(?:[tT]hat|\.(?:to|not_to|to_not)|should(?:_?[nN]ot)?)(?:\(\))?(?:\{\})?$/;
const WILDCARD = /^(?:any\w*|ANY|approx|\w+Containing|stringMatching|plusOrMinus)$/;
const PLAIN_COMPARISON =
  /\b(?:equals?|same|eq|be|that|is|true|false|null|nil|ok|truthy|defined|expect to)\b|^(?:assert|refute)$/;
const NAMES_EQUALITY = /^(?:eq|eql|equal|be|is|Is|EqualTo|equalTo|\.)$/;
const ALWAYS_TRUE =
  /(?:\|\||\bor) (?:true|True|1)$|^(?:\S+ ){1,5}(?:true|True) (?:\|\||or) |\b(?:len|length|size|[cC]ount)\b(?: [\w.]+){0,6} (?:>=|\. (?:toBe|is)GreaterThanOrEqual\w*) 0$/;
const LONGEST_READ = 200;

interface Graded extends Span {
  node: SyntaxNode;
  matcher: string;
  operands: Item[];
  form: string;
}

/** Tells how much each assertion of a file asks for. */
export function gradeAssertion(source: Source): (site: Graded) => Strength {
  const resolve = resolver(source);
  return (site) => {
    if (site.form === 'call') return 'exact';
    const operands = site.operands.map((operand) => source.tokensIn(operand));
    // The content of a string must not be taken for code.
    const code = source
      .tokensIn(site)
      .slice(0, LONGEST_READ)
      .map((token) => (token.startsWith('"') ? '"' : token));
    const takesMatcher =
      TAKES_MATCHER.test(site.matcher) && operands.length > Number(!site.matcher.startsWith('is_'));
    const given = takesMatcher ? (operands.at(operands.length > 2 ? 1 : -1) ?? []) : [];
    const words = wordsOf([site.matcher, ...given.filter(isWord)].join(' '));
    if (takesMatcher) operands[1] &&= operands[1].filter((token) => !NAMES_EQUALITY.test(token));

    const isIdle = source.language.names.idle?.test(site.matcher) && operands.length < 2;
    const isTautology = site.form === 'direct' && ALWAYS_TRUE.test(code.join(' '));
    if (
      isIdle ||
      isTautology ||
      isTuple(site) ||
      comparesNothing(words, operands, (tokens) => resolve(tokens, site))
    )
      return 'trivial';
    if (THROWS.test(words) && !/\bnot\b/.test(words)) return gradeThrow(site, code);
    if (isOfCondition(words)) return gradeCondition(code, /\b(?:refute|false)\b/.test(words));
    if (EXACT.test(words)) return 'exact';
    if (VAGUE.test(words) || code.includes('typeof')) return 'vague';
    const hasTolerance =
      operands[2]?.length === 1 && /^\d/.test(String(operands[2])) && /\bequals?$/.test(words);
    const isBounded = /^(?:be )?[<>]/.test(given.join(' '));
    const admitsMore = hasTolerance || isBounded || code.some((token) => WILDCARD.test(token));
    return PARTIAL.test(words) || admitsMore ? 'partial' : 'exact';
  };
}

/** `assertNotNull` and `assert_not_null` both as "assert not null". */
export function wordsOf(names: string): string {
  return (names.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).join(' ').toLowerCase();
}

function isOfCondition(words: string): boolean {
  return /^(?:\w+ ){0,2}(?:assert|refute|ok|that|true|false)$/.test(words) && !/\b(?:be|equal)\b/.test(words);
}

/** Python's `assert (condition, message)` tests a tuple, which is always true. */
function isTuple({ node, operands: [first, second] }: Graded): boolean {
  const [subject] = first?.nodes ?? [];
  return (
    node.type === 'assert_statement' && !second && subject !== undefined && unwrap(subject).type === 'tuple'
  );
}

function comparesNothing(
  words: string,
  operands: string[][],
  resolve: (tokens: string[]) => string,
): boolean {
  if (operands.length === 0 || !PLAIN_COMPARISON.test(words) || /^is expected|^should|type/.test(words))
    return false;
  const isConstant = (tokens: string[]) =>
    tokens.every((token) => !isWord(token) || isValue(token) || token === 'not');
  const [left = [], right] = operands;
  return (
    operands.every(isConstant) ||
    (right !== undefined && !isConstant(left) && resolve(left) === resolve(right))
  );
}

function gradeThrow({ matcher, operands }: Graded, code: string[]): Strength {
  const isBare =
    /(?:toThrow(?:Error)?|throws|rejects)\(\)$/.test(matcher) &&
    operands.every(({ nodes }) => nodes[0]?.type !== 'attribute_item') &&
    operands.length < (matcher === 'throws()' ? 1 : 2);
  const isAnyError = code.some(
    (token) => ANY_ERROR.test(token) || /^(?:shouldThrowAny|ThrowsAny)$/.test(token),
  );
  if (isBare || code.at(-1) === 'raise_error') return 'vague';
  return isAnyError &&
    !code
      .slice(code.findLastIndex((token) => ANY_ERROR.test(token)))
      .some((token, at) => token === '"' && at < 4)
    ? 'vague'
    : 'exact';
}

/** A refuted condition is one that must not hold, so its operators mean their opposites. */
function gradeCondition(tokens: string[], isRefuted: boolean): Strength {
  const code = tokens.join(' ');
  const [equal, unequal] = [/ (?:===?|is(?! not)) /, / (?:!==?|is not) /];
  const [same, other, either] = isRefuted
    ? [unequal, equal, / (?:&&|and) /]
    : [equal, unequal, / (?:\|\||or) /];
  if (either.test(code)) return 'partial';
  if (VAGUE.test(wordsOf(code).replace(/\b(?:exists?|present|defined|is (?:an?|ok|some))\b/g, '')))
    return 'vague';
  if (new RegExp(`${other.source}(?:null|nil|None|undefined)$`).test(code) && !/\berr\b/.test(code))
    return 'vague';
  if (tokens.some((token) => WILDCARD.test(token) && token !== 'any')) return 'partial';
  return same.test(code) || /\b\w*(?:[eE]quals?|Diff|errors \. Is)\b/.test(code) ? 'exact' : 'partial';
}

/** Gives an operand as text, with a variable replaced by what it was last given in the same block. */
function resolver(source: Source): (tokens: string[], site: Graded) => string {
  const variables = groupBy(source.matches('variable'), ({ captures }) => captures.name?.text);
  const resolve = (tokens: string[], site: Graded, hops = 2): string => {
    const given = tokens.length === 1 && hops > 0 ? (variables.get(tokens[0]) ?? []) : [];
    const last = given[indexFrom(given, site.start) - 1];
    const isNear = last && source.functionAround(last.node) === source.functionAround(site.node);
    return isNear && last.captures.value
      ? resolve(source.tokensIn(last.captures.value), site, hops - 1)
      : tokens.join(' ');
  };
  return resolve;
}
