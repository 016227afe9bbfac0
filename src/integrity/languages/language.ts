/**
 * What the checks look like in one language. Unless a field says otherwise, its pattern sees code in which
 * comments are blank and every string reads `"~~~"`. Patterns that search a file have the `g` flag.
 */
export interface LanguagePatterns {
  files: RegExp;
  /** The files in which a runner looks for tests, the surest convention first. */
  testFiles: RegExp[];
  /** Files that hold nothing but tests and their support. */
  supportFiles: RegExp;
  /** The header of a block of test code in any other file. */
  testBlock?: RegExp;
  /** In raw text: a comment, as the group `comment`, or else a string. */
  lexemes: RegExp;
  blocks: 'braces' | 'indentation';
  /** A test: a function with the group `name`, or a call whose first argument names it. */
  test: RegExp;
  /** A function, with the group `name`. */
  function: RegExp;
  /** Anything else that tests can refer to, with the group `name`. */
  declaration: RegExp;
  /** The header of a function's body. */
  functionHeader: RegExp;
  /** The start of a line that belongs to the definition below it. */
  annotation?: RegExp;
  skips: Skip[];
  /** The start of an assertion, up to its bracket if it has one. */
  assertion: RegExp;
  /** A call that fails outright: the condition around it is the assertion. */
  failure: RegExp;
  /** An assertion that many values satisfy. */
  loose: RegExp;
  /** The same, for the condition around a failure. */
  looseCondition: RegExp;
  /** The header of a block whose failures go unseen, or that never runs. */
  deadBlock: RegExp;
  /** The header of a handler that catches failed assertions. */
  catchAll?: RegExp;
  /** A statement that leaves a test, or one of its cases, with no verdict. */
  exit: RegExp;
  /** Up to the bracket that opens a list of cases. */
  table: RegExp;
  /** Up to the bracket of a case that is written as an annotation. */
  annotatedCase?: RegExp;
  /** A line without which the tests of another file, the group `name`, are not compiled. */
  testModule?: RegExp;
  /** A line that makes the group `rules` errors. */
  strictMode?: RegExp;
  /** Among comments: one that silences a line, and gives no reason. */
  lineSuppression?: RegExp;
  markers: Marker[];
}

/** Something that keeps tests from running or from counting. */
export interface Skip {
  pattern: RegExp;
  /** Which tests it holds back when it is not inside one. */
  reach: 'test' | 'call' | 'next-block' | 'file';
  view?: View;
}

/** Something that weakens the checks wherever it is added. */
interface Marker {
  /** The group `rules`, if there is one, lists what is turned off. */
  pattern: RegExp;
  rule: keyof typeof EFFECTS;
  where: 'tests' | 'source' | 'anywhere';
  view?: View;
  /** In raw text: what ends its effect, so that it does not hold for the whole file. */
  unless?: RegExp;
}

/** `plain` keeps the strings, `comments` has no strings, and `text` is the file as it is. */
export type View = 'bare' | 'plain' | 'comments' | 'text';

/** For the rule of each marker, what follows the quoted marker in the message. */
export const EFFECTS = {
  'focused-test': 'keeps the other tests from running',
  'suppressed-check': 'turns a check off for a whole file',
  'forced-exit': 'can end the tests with success whatever they found',
  'rigged-run': 'changes which tests run, or what counts as a failure',
  'test-aware-code': 'lets the code behave differently under test',
};

/** One pattern from several alternatives, with the flags of the first. */
export function anyOf(first: RegExp, ...rest: RegExp[]): RegExp {
  return new RegExp([first, ...rest].map(({ source }) => source).join('|'), first.flags);
}

export const SLASH_COMMENT = /(?<comment>\/\/.*|\/\*[\s\S]*?(?:\*\/|$))/g;
export const ONE_LINE_STRING = /"(?:[^"\\\n]+|\\[\s\S])*"?|'(?:[^'\\\n]+|\\[\s\S])*'?/;
