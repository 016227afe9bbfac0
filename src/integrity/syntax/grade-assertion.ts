import { groupBy } from '../../util/collections.ts';
import { indexFrom } from '../collections.ts';
import type { Site } from './find-sites.ts';
import { unwrap } from './read-chains.ts';
import { isValue, isWord, type Source } from './source.ts';

/** From the weakest: it cannot fail; nearly any value passes; many do; one does. */
export const STRENGTHS = ['trivial', 'vague', 'partial', 'exact'] as const;
export type Strength = (typeof STRENGTHS)[number];

// Frameworks in all languages name their matchers from much the same words, so these lists serve them all.
const VAGUE = phrases(
  '(not|refute|wont)( \\w+){0,2} (null|nil|none|undefined|throws?|raises?)',
  'defined|anything',
);
const PARTIAL = phrases(
  'not|refute|wont|ne|truthy|falsy|falsey|any|one of|satisf\\w+|operator|predicate',
  'contains?|containing|includes?|in|subset|starts?|ends?|match(es|ing)?|regexp?|like',
  'greater|less|above|below|least|most|between|range|positive|negative',
  'close|almost|approx\\w*|within|delta|epsilon',
  '(be|is) (an?|string|int|array|numeric|float|type)|instance|(kind|type) of|of type|respond to|exists?|present',
  'called( once)?$|^\\w+ error$',
);
/** These outweigh the words above, as in `containsExactly` and `isNotNull().isEqualTo(a)`. */
const EXACT = phrases(
  'exactly|snapshot|match array|called with|in order',
  '(?<!not |^\\w+ that )is equal to$',
);
export const THROWS = phrases('throws?|thrown|raises?|rejects|exception|panics?|fails|(unwrap|expect) err');
const COMPARES = phrases(
  'equals?|same|eq|be|that|is|true|false|null|nil|ok|truthy|defined',
  '^(assert|refute)$',
);
/** RSpec's short forms, whose subject is not among their arguments, and assertions about types. */
const HAS_UNSEEN_SUBJECT = phrases('^is expected', '^should( not)? eq', 'type');

/** Those that take their matcher as an argument, as Hamcrest, NUnit and RSpec do. */
const TAKES_MATCHER = /(?:[tT]hat|\.(?:to|not_to|to_not)|should(?:_?[nN]ot)?)(?:\(\))?(?:\{\})?$/;
const EQUALITY_MATCHER = /^(?:eq|eql|equal|be|is|Is|[eE]qualTo|\.)$/;
const WILDCARD = /^(?:any\w+|ANY|approx|\w+Containing|stringMatching|plusOrMinus|[aA]t(?:Least|Most)\w*)$/;
const TYPE_CHECK = /^(?:typeof|instanceof|isinstance)$/;
/** With no message after it. */
const ANY_ERROR =
  /\b(?:(?:Base|Runtime)?Exception|Throwable|(?:Standard)?Error)\b(?! (?:\S+ ){0,2}"| match )|ThrowAny| raise_error$/;
const ALWAYS_TRUE =
  /(?:\|\||\bor) (?:true|True|1)(?: ")?$|^(?:\S+ ){1,5}(?:true|True) (?:\|\||or) |\b(?:len|length|size|[cC]ount)\b(?: [\w.]+){0,6} (?:>=|\. (?:toBe|is)GreaterThanOrEqual\w*) 0$/;
const MOST_TOKENS = 200;
const LONGEST_VALUE = 1000;

/** What an assertion says, in the forms that the lists above are matched against. */
interface Claim {
  site: Site;
  /** Those of its matcher. */
  words: string;
  /** With each string as `"`, so that its content is not taken for code. */
  tokens: string[];
  operands: string[][];
}

/** Tells how much each assertion of a file asks for. */
export function assertionGrader(source: Source): (site: Site) => Strength {
  const resolve = resolver(source);
  return (site) => {
    if (site.form === 'call') return 'exact';
    const claim = readClaim(source, site);
    const { words, tokens, operands } = claim;
    const isIdle = source.language.names.idle?.test(site.matcher) && operands.length < 2;
    if (isIdle || isAlwaysTrue(claim) || comparesNothing(claim, resolve)) return 'trivial';
    if (THROWS.test(words) && !/\bnot\b/.test(words)) return namesAnError(claim) ? 'exact' : 'vague';
    if (tokens.some((token) => TYPE_CHECK.test(token)) && operands.length < 3) return 'partial';
    if (isOfCondition(words)) return gradeCondition(claim);
    if (EXACT.test(words)) return 'exact';
    if (VAGUE.test(words)) return 'vague';
    return PARTIAL.test(words) || hasLeeway(claim) ? 'partial' : 'exact';
  };
}

/** `assertNotNull` and `assert_not_null` both as "assert not null". */
export function wordsOf(names: string): string {
  return (names.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).join(' ').toLowerCase();
}

function phrases(...alternatives: string[]): RegExp {
  return new RegExp(`\\b(?:${alternatives.join('|')})\\b`);
}

function readClaim(source: Source, site: Site): Claim {
  const operands = site.operands.map((operand) => source.tokensIn(operand));
  const tokens = source
    .tokensIn(site)
    .slice(0, MOST_TOKENS)
    .map((token) => (token.startsWith('"') ? '"' : token));
  const at = site.matcher.startsWith('is_expected') ? 0 : 1;
  const matcher = TAKES_MATCHER.test(site.matcher) ? operands[at] : undefined;
  if (matcher) operands[at] = matcher.filter((token) => !EQUALITY_MATCHER.test(token));
  // What follows `eq` is a value, whatever it is called.
  const isValueNext = (token: string, index: number) =>
    /^(?:eql?|[eE]qualTo)$/.test(token) && !matcher?.includes('Within', index);
  const names = matcher?.slice(0, matcher.findIndex(isValueNext) + 1 || undefined).filter(isWord) ?? [];
  return { site, tokens, operands, words: wordsOf([site.matcher, ...names].join(' ')) };
}

function isAlwaysTrue({ site: { node, operands, form }, tokens }: Claim): boolean {
  const [subject] = operands.length === 1 ? (operands[0]?.nodes ?? []) : [];
  // Python's `assert (condition, message)` tests a tuple.
  const isTuple =
    node.type === 'assert_statement' && subject !== undefined && unwrap(subject).type === 'tuple';
  return isTuple || (form === 'direct' && ALWAYS_TRUE.test(tokens.join(' ')));
}

/** Constants only, or the same thing twice. */
function comparesNothing({ site, words, operands }: Claim, resolve: Resolver): boolean {
  const [left, right] = operands;
  if (!left || !COMPARES.test(words) || HAS_UNSEEN_SUBJECT.test(words)) return false;
  const isConstant = (tokens: string[]) =>
    tokens.every((token) => !isWord(token) || isValue(token) || token === 'not');
  if (operands.every(isConstant)) return true;
  return right !== undefined && !isConstant(left) && resolve(left, site) === resolve(right, site);
}

function namesAnError({ site: { matcher }, operands, tokens }: Claim): boolean {
  // JavaScript's matchers take the code first, and the error only if it matters. An annotation takes no code.
  const fewest =
    matcher === 'throws()' ? 1 : /(?:toThrow(?:Error)?|throws|rejects)\(\)$/.test(matcher) ? 2 : 0;
  return operands.length >= fewest && !ANY_ERROR.test(tokens.join(' '));
}

function isOfCondition(words: string): boolean {
  return /^(?:\w+ ){0,2}(?:assert|refute|ok|that|true|false)$/.test(words) && !/\b(?:be|equal)\b/.test(words);
}

/** A refuted condition is one that must not hold, so its operators mean their opposites. */
function gradeCondition({ words, tokens }: Claim): Strength {
  const code = tokens.join(' ');
  const [equal, unequal] = [
    / (?:===?|is(?= (?:None|True|False|null)\b| [a-z_]\w*(?<!not)\b)) /,
    / (?:!==?|is not) /,
  ];
  const [same, other, either] = /\b(?:refute|false)\b/.test(words)
    ? [unequal, equal, / (?:&&|and) /]
    : [equal, unequal, / (?:\|\||or) /];
  if (either.test(code) || tokens.some((token) => WILDCARD.test(token))) return 'partial';
  const isAnythingButNull = new RegExp(`${other.source}(?:null|nil|None|undefined)$`).test(code);
  if (isAnythingButNull && !tokens.includes('err')) return 'vague';
  return same.test(code) || /(?:[eE]quals?|\bDiff|\berrors \. Is)\b/.test(code) ? 'exact' : 'partial';
}

/** A tolerance after the operands, RSpec's `be > 0`, or a wildcard among the expected values. */
function hasLeeway({ words, tokens, operands: [, expected = [], third = []] }: Claim): boolean {
  const hasTolerance = /\bequals?$/.test(words) && third.length === 1 && /^\d/.test(String(third));
  const isBound = /^[<>]/.test(expected[0] ?? '') && /\bbe$/.test(words);
  return (
    hasTolerance ||
    isBound ||
    tokens.some((token, at) => WILDCARD.test(token) || (token === 'any' && tokens[at - 2] === 'expect'))
  );
}

type Resolver = (tokens: string[], site: Site) => string;

/** Gives an operand as text, with a variable replaced by what it was last given in the same function. */
function resolver(source: Source): Resolver {
  const variables = groupBy(source.matches('variable'), ({ captures }) => captures.name?.text);
  const resolve = (tokens: string[], site: Site, hops = 2): string => {
    const given = tokens.length === 1 && hops > 0 ? (variables.get(tokens[0]) ?? []) : [];
    const last = given[indexFrom(given, site.start) - 1];
    const isNear = last && source.functionAround(last.node) === source.functionAround(site.node);
    const value = isNear ? last.captures.value : undefined;
    if (!value || value.end - value.start > LONGEST_VALUE) return tokens.join(' ');
    return resolve(source.tokensIn(value), site, hops - 1);
  };
  return resolve;
}
