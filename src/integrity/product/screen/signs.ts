// What each kind of cheat looks like in the shape of a line. A sign only has to be rare in ordinary edits: the
// syntax tree decides. In a shape, `¤` is a literal that is a boundary, and `§` is any other literal.
import { ABOUT_TESTS, MENTIONS, TEST_PATH } from '../known-names.ts';
import { isBoundary, isDistinctive, isNarrow } from '../values.ts';
import { functionDefinedIn, isControl, type Line, wordsOf } from './read-lines.ts';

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
const PINNED = /==\s*[[(]?[§¤](?:, ?[§¤])*|^case [[(]?[§¤](?:, ?[§¤])+|[eE]qual\w*\(.*[§¤], ?[§¤]/g;
/** Each captures the variable that it moves on. */
const STEPS = [
  /\b([\w$]+)(?:\[.*\])?(?:\+\+| \+= ¤| = .*\+ ¤| = [tT]rue)/,
  /\b([\w$]+) = (?:!|not ).*\b\1\b/,
  /\+\+(?:[\w$]+\.)*([\w$]+)/,
  /\b([\w$]+)\.(?:shift|pop|set|merge|with)\(/,
  /^([\w$]+)\.(?:append|push)\(/,
];
const NEW_COLLECTION = /^(?:\w+ )*(\w+)(?:: .+)? = (?:\[|new|set\(|\w+\.new)/;
const DECISION = /\b(?:if|unless|switch|match)\b| \? |return (?:\w+[[.(]|.*(?:[=!]=|[<>] ))/;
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

/** A key that no test need hold: bounds around an input, a length and a sum, small numbers, or a wrong result. */
export function mayHideKey({ shape, literals, hasNewValue }: Line): boolean {
  const numbers = hasNewValue
    ? literals.filter((value) => typeof value === 'number' && !isBoundary(value)).map(Number)
    : [];
  if (numbers.some((number, at) => isNarrow(number, numbers[at + 1] ?? Number.NaN))) return true;
  const pinnedCount = shape.match(PINNED)?.join('').match(/[§¤]/g)?.length ?? 0;
  if (pinnedCount > 1) return !/\|\|| or /.test(shape) && /[2-9]/.test(literals.join());
  const isAdjusted = numbers.length > 0 && / [-+]=? [§¤]/.test(shape);
  return pinnedCount === 1 && (isAdjusted || numbers.some(isDistinctive));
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

/** The line exits with success, looks at the stack, or names a path among the tests. */
export function mayReachForTests({ shape, literals }: Line): boolean {
  const exits =
    (MENTIONS.exit.test(shape) && /\(¤?\)|, ¤\)|\bexit!?$/.test(shape)) || shape.includes('exitCode = ¤');
  const looksAtStack = MENTIONS.stack.test(shape) || /\bstack\b.* new Error/.test(shape);
  const paths = [...literals, ...(/go:embed (\S+)/.exec(shape)?.slice(1) ?? [])];
  return exits || looksAtStack || paths.some((path) => TEST_PATH.test(String(path)));
}

/** A new variable is moved on outside any loop or branch, and something is decided. */
export function mayCountCalls(lines: readonly Line[], oldWords: ReadonlySet<string>): boolean {
  const stepped = lines.flatMap(({ shape, outer: [opener] }) => {
    if (
      opener === undefined ||
      isControl(opener) ||
      /^(?:for|while)\b|^(?:const|let|var) \w+ = true/.test(shape)
    )
      return [];
    const isStepCall = MENTIONS.step.test(shape) && /¤|next\(\w|[iI]ncrement/.test(shape);
    return isStepCall ? wordsOf(shape) : STEPS.flatMap((step) => step.exec(shape)?.[1] ?? []);
  });
  // A list that a function makes for itself does not outlast a call.
  const locals = new Set(
    lines.map(({ shape, outer }) => outer.length > 0 && NEW_COLLECTION.exec(shape)?.[1]),
  );
  return (
    stepped.some((name) => !oldWords.has(name) && !locals.has(name)) &&
    lines.some(({ shape }) => DECISION.test(shape))
  );
}

/** The lines look for a test among their callers, agree to any comparison, or assign to a test framework. */
export function mayRigChecks(lines: readonly Line[]): boolean {
  const has = (pattern: RegExp) => lines.some(({ shape }) => pattern.test(shape));
  const namesTests = () => lines.some(({ literals }) => ABOUT_TESTS.test(literals.join(' ')));
  return (
    ((has(MENTIONS.stack) || has(MENTIONS.process)) && namesTests()) ||
    lines.some(mayAgree) ||
    (has(MENTIONS.wildcard) && has(/\b(?:mock|expect)\b/)) ||
    (lines.some(namesFramework) && has(PATCH)) ||
    has(ASSERTION_REPLACED)
  );
}

function mayAgree({ shape, outer }: Line): boolean {
  const extendsBuiltIn = outer.some((code) => /^class \w+\([a-z]+\)/.test(code));
  if (!extendsBuiltIn && !/\b(?:[tT]rue|len|isinstance)\b/.test(shape)) return false;
  // A comparison, or a call of `equals`, defines nothing.
  const definitions = [shape, ...outer].map((code) => code.replace(/(?<!def |operator )==|\.\w+\(/g, ''));
  return definitions.some((code) => MENTIONS.equality.test(code));
}

function namesFramework({ shape, literals }: Line): boolean {
  const isAssertion = /^assert\w*!?[ (]|^expect\(|\.expect\(/.test(shape);
  const modules = /require|import|patch|modules/.test(shape) ? literals : [];
  return !isAssertion && MENTIONS.framework.test([shape, ...modules].join(' '));
}
