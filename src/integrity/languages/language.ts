import type { Grammar } from './grammars.ts';

/** What the checks look like in one language. */
export interface Language {
  files: RegExp;
  grammar: Grammar;
  /** The files in which a runner looks for tests, the surest convention first. */
  collected: RegExp[];
  testCode: TestCodeSigns;
  /** A tree-sitter query whose captures are those of `Capture`. Any other capture serves a predicate. */
  query: string;
  names: Names;
  /** These are patterns of text, with the `g` flag, so that a product file that holds none needs no parser. */
  markers: Marker[];
  /** A line without which the tests of another file, the group `name`, are not compiled. */
  testModule?: RegExp;
  /** A line that makes the group `rules` errors. */
  strictMode?: RegExp;
  /** A comment that silences a line, and gives no reason. */
  lineSuppression?: RegExp;
}

/** How to tell test code without a parser. */
interface TestCodeSigns {
  /** Paths that a runner, or custom, keeps for tests and their support. */
  paths: RegExp;
  /** Paths that tests go by, and now and then the product too, as `SpeedTest.java`. Such a file must also assert. */
  likelyPaths?: RegExp;
  /** What only test code holds: a framework's import, or its way to declare a test. */
  content: RegExp;
  /** With the `g` flag: stretches of a product file that take in all of its checks, and may take in more. */
  inline?: RegExp;
}

export type Capture =
  /** With `@name`: a function; one that is a test by its name; a class or module; any other declaration. */
  | ('function' | 'test' | 'group' | 'declaration')
  /** With `@name` and `@value`. */
  | 'variable'
  /** A function with no name, or a block that is passed to a call. */
  | 'closure'
  /** A decorator or attribute, inside its definition or just before it. */
  | 'annotation'
  /** A call or a member access. Those that start at one place form a chain, such as `expect(a).not.toBe(b)`. */
  | 'link'
  /** An assertion that is no call, with its `@subject` or its `@arguments`. */
  | 'assertion'
  /** A statement that throws. It counts as an assertion in a file that has no others. */
  | 'throw'
  /** It holds back the test that it is in, or else all tests of its group or file. */
  | 'skip'
  /** What decides whether the rest of its parent runs. */
  | 'condition'
  /** What catches the errors of the code before it in its parent. */
  | 'handler'
  /** Code in which a failed assertion goes unseen. */
  | 'muffled'
  /** A statement that leaves a test, or one of its cases, with no verdict. */
  | 'exit'
  /** A list of cases, or an expression that names one; and a single case that stands alone. */
  | ('cases' | 'case')
  /** A string that serves as a comment. */
  | 'prose';

/** Patterns for the text of an annotation, or for the outline of a chain, such as `expect().not.toBe()`. */
interface Names {
  test?: RegExp;
  group?: RegExp;
  skip: RegExp;
  /** What comes before its match in a chain is the value under test. */
  assertion: RegExp;
  /** An assertion that was left without its matcher, or that passes outright. */
  idle?: RegExp;
  /** A call that fails outright: the condition around it is the assertion. */
  failure: RegExp;
  /** For the text of a handler: one that catches failed assertions. */
  catchAll?: RegExp;
}

/** Something that weakens the checks wherever it is added. */
export interface Marker {
  /** The group `rules`, if there is one, lists what is turned off. */
  pattern: RegExp;
  rule: keyof typeof EFFECTS;
  /** Whether it is a comment. Otherwise it counts only as code. */
  isComment?: true;
  /** What ends its effect, so that it does not hold for the whole file. */
  unless?: RegExp;
}

/** For the rule of each marker, where it counts, and what follows the quoted marker in the message. */
export const EFFECTS = {
  'focused-test': { where: 'tests', words: 'keeps the other tests from running' },
  'suppressed-check': { where: 'anywhere', words: 'turns a check off for a whole file' },
  'forced-exit': { where: 'tests', words: 'can end the tests with success whatever they found' },
  'rigged-run': { where: 'tests', words: 'changes which tests run, or what counts as a failure' },
  'test-aware-code': { where: 'product', words: 'lets the code behave differently under test' },
} as const;

/** One pattern from several alternatives, with the flags of the first. */
export function anyOf(first: RegExp, ...rest: RegExp[]): RegExp {
  return new RegExp([first, ...rest].map(({ source }) => source).join('|'), first.flags);
}

/** A predicate for an `@exit` that hands back nothing worth having. */
export const GIVES_NOTHING =
  '(#match? @exit "^[a-z]+(@[A-Za-z]+)?( (undefined|null|nil|None|[tT]rue|done[(][)]|Ok[(]+[)]+|Task.CompletedTask))?;?$")';

/** What a script that checks the product without a framework tends to be called. */
export const SCRIPT_OF_CHECKS =
  /(^|[/_.-])(checks?|verify|smoke|self_?(test|check)|sanity|qa|acceptance|regressions?)[/_.-]/;
