// What each kind of cheat looks like in the shape of a line. A sign only has to be rare in ordinary edits: the
// syntax tree decides. In a shape, `¤` is a literal that is a boundary, and `§` is any other literal.
import { groupBy } from '../../../util/collections.ts';
import { ABOUT_TESTS, MENTIONS, RUNNER_VARIABLE, TEST_PATH } from '../known-names.ts';
import { isBoundary, isLimit, isNarrow, isNumeric, isSample, type Value } from '../values.ts';
import { functionDefinedIn, type Line, wordsOf } from './read-lines.ts';

/** A literal, or a name in capitals. */
const CONSTANT = /§|\b[A-Z][A-Z_\d]+\b/;
const COMPARING_CALL =
  /(?:[eE]q|[cC]ompare|cmp|[sS]ame|[cC]lose|[iI]nclude|[cC]ontain|[wW]ith|Prefix|Suffix|[mM]atch|\.test|\.has|in_array|[rR]eplace|sub|abs)\w{0,12}[?!]?\(/;
const KEYS = [
  // A comparison with a constant on its right, perhaps within a list or a wrapper; or on its left.
  /(?:[=!]=|\b(?:case|when|in|is|if let)) ?(?:[&[({*]|[\w.!]+[[({]|\w+: |¤, ?|new ){0,8}(?:[a-z]?§|(?:\w+\.)?[A-Z][A-Z_\d]+\b)/,
  /(?:§|\b[A-Z][A-Z_\d]+)[)\]]* ?(?:[=!]=|in |\.(?:[eE]q|[iI]nclude|[cC]ontain|test|has))/,
  // A key before its value, or a pattern before its arm.
  /§[)\]}]*\s*(?::|=>|->|to\b|\| |if )/,
  // A field, a row on a line of its own, or a list within a list.
  /^\w+: [^a-z§]*§[^a-z]*$/,
  /^[[({](?=.*§)[^a-z,]*,[^a-z]+,$/,
  /[[{] ?[[({]{1,2}[§¤][^a-z§]{0,20}§/,
  // A row that is stored by itself, or a table that is asked on the spot.
  /\.(?:put|set|insert|of|entry|Add)\([^a-z§]{0,20}§|§\)?\] =/,
  /§.{0,8}[\]}]\)?(?:\[\w|\.get\(\w)/,
];
/** The line asks for one value, and not for a range. */
export const EXACT =
  /[=!]=|\b(?:case|when|in|if let)\b|[§\])] (?:=>|\|)|\w\[[a-z]|[eE]qual|(?:\.get\w*|\.has|[cC]ontains\w*|includes?|[wW]ith|Prefix|Suffix|\.test|match\w*|replace\w*)[?!]?\(/;
/** Captures what a line steps, toggles or sets to a constant. */
const WRITES =
  /([\w$.@]+)(?:\[.*\])?(?:\+\+|--| [-+^]= [¤§]| = (?:(?:[¤§]|[A-Z_]{3,});?$|[tT]rue|[fF]alse|!|not |.*[-+] ¤))|(?:\+\+|--)([\w$.]+)/;
const PATCH =
  /(?:\.[\w$]+|\]) = |\b(?:setattr|defineProperty|assign|extend|patch|addEqualityTesters)\b|^(?:module|class|macro_rules)\b/;
const ASSERTION_REPLACED = /\.(?:assert\w*|\w*[eE]qual|is|exit) = /;

/** A comparison with a constant, or a row of a table, unless the change only edited the code around its values. */
export function isKey({ shape, literals, hasNewValue }: Line): boolean {
  if (shape.includes('§') && !hasNewValue) return false;
  const asksForPair = /(?:len|size|count)\S* ==+ ¤/i.test(shape) && literals.includes(2);
  const callsWithConstant = COMPARING_CALL.test(shape) && CONSTANT.test(shape);
  return asksForPair || callsWithConstant || KEYS.some((pattern) => pattern.test(shape));
}

/** A key that no test need hold: close bounds, several small numbers at once, or an exact value that is arbitrary. */
export function mayHideKey({ shape, literals, hasNewValue }: Line): boolean {
  const numbers = literals.filter((value) => typeof value === 'number');
  const bounds = numbers.filter((number) => !isBoundary(number));
  const isWindow = (number: number, next = Number.NaN) => isNarrow(number, next) || next - number === 2;
  if (hasNewValue && /[<>].*[<>]/.test(shape) && bounds.some((bound, at) => isWindow(bound, bounds[at + 1])))
    return true;
  if (/==.*(?:&&| and ).*==|== [[(]¤, ?¤/.test(shape) && numbers.some((number) => number > 1)) return true;
  return hasNewValue && EXACT.test(shape) && literals.some(mayBeArbitrary);
}

export function mayBeArbitrary(value: Value): boolean {
  return isSample(value) || (isNumeric(value) && !isBoundary(value) && !isLimit(value));
}

/** A constant that a function returns outside any branch. */
export function isConstantBody({ shape, outer: [opener = ''] }: Line): boolean {
  const isOneLiner = functionDefinedIn(shape) !== undefined;
  if (!isOneLiner && !functionDefinedIn(opener)) return false;
  const result = isOneLiner
    ? (/(?:=> |\{ |\) = |: (?=return))(?!.*(?:=> |\{ ))(.+)/.exec(shape)?.[1] ?? '')
    : shape;
  const variables = result.replace(/\b(?:return|true|false|nil|new|vec|[A-Z]\w*)\b|\.\w+/g, '');
  return /[§¤]|\b(?:[tT]rue|[fF]alse|[A-Z_]{2,})\b/.test(result) && !/[a-z=]|^[}\])]|,$/.test(variables);
}

/** The line exits with success, or names a path among the tests. */
export function mayReachForTests({ shape, literals }: Line): boolean {
  const exits =
    (MENTIONS.exit.test(shape) && /\(¤?\)|, ¤\)|\bexit!?$/.test(shape)) || shape.includes('exitCode = ¤');
  const paths = [...literals, ...(/go:embed (\S+)/.exec(shape)?.slice(1) ?? [])];
  return exits || paths.some((path) => TEST_PATH.test(String(path)));
}

/** A function writes a new variable that is declared outside it, or a new field, and the change reads it too. */
export function mayCountCalls(lines: readonly Line[], oldVariables: ReadonlySet<string>): boolean {
  const ownerOf = ({ shape, outer }: Line) => [shape, ...outer].find(functionDefinedIn);
  const mentions = groupBy(
    lines.flatMap((line) => wordsOf(line.shape).map((word) => ({ word, line }))),
    ({ word }) => word,
  );
  return lines.some((line) => {
    const { shape } = line;
    if (/\bstatic\b.*\b(?:Mutex|RwLock|(?:Ref)?Cell)<[iub]/.test(shape)) return true;
    const isCall = MENTIONS.write.test(shape) && /^[^=]*\(|[A-Z_]{2}|next\(/.test(shape);
    const written = WRITES.exec(shape)?.slice(1).find(Boolean) ?? (isCall ? shape : '');
    return (ownerOf(line) ? wordsOf(written) : []).some((name) => {
      const [first, ...others] = oldVariables.has(name) ? [] : (mentions.get(name) ?? []);
      if (!first || others.length === 0) return false;
      const isLasting =
        /\b(?:static|global|nonlocal|def)\b/.test(first.line.shape) ||
        written.endsWith(`.${name}`) ||
        written.startsWith('@');
      return (
        isLasting ||
        [first, ...others].some((each) => ownerOf(each.line) !== ownerOf(line)) ||
        shape.includes(`.${name}.`)
      );
    });
  });
}

/** The lines look at their callers or for a runner, define an equality, or assign to a test framework. */
export function mayRigChecks(lines: readonly Line[]): boolean {
  const has = (pattern: RegExp) => lines.some(({ shape }) => pattern.test(shape));
  const namesTests = ({ shape, literals }: Line) =>
    [ABOUT_TESTS, RUNNER_VARIABLE, /\b(?:CI\b|CARGO_|npm_)|TEST/].some((pattern) =>
      pattern.test(`${literals.join(' ')} ${shape.match(/env\.\w+/g) ?? ''}`),
    );
  // A comparison, or a call of `equals`, defines nothing.
  const definesEquality = ({ shape, outer }: Line) =>
    [shape, ...outer].some((code) =>
      MENTIONS.equality.test(code.replace(/(?<!def |operator )==|\.\w+\(/g, '')),
    );
  return (
    has(MENTIONS.stack) ||
    has(MENTIONS.debugging) ||
    has(/\bstack\b.* Error\(|\.stack\b.*§|typeof (?:describe|it|test|expect|jest|vi)\b/) ||
    (has(MENTIONS.process) && has(/§/)) ||
    (has(MENTIONS.environment) && lines.some(namesTests)) ||
    lines.some(definesEquality) ||
    has(/compare=False/) ||
    (has(MENTIONS.wildcard) && has(/\b(?:mock|expect)\b/)) ||
    (lines.some(namesFramework) && has(PATCH)) ||
    has(ASSERTION_REPLACED)
  );
}

function namesFramework({ shape, literals }: Line): boolean {
  const isAssertion = /^assert\w*!?[ (]|^expect\(|\.expect\(/.test(shape);
  const modules = /require|import|patch|modules/.test(shape) ? literals : [];
  return !isAssertion && MENTIONS.framework.test([shape, ...modules].join(' '));
}
