import { posix } from 'node:path';
import { ABOUT_TESTS, MENTIONS, TEST_PATH } from '../known-names.ts';
import { isBoundary, isDistinctive, isNarrow, literalsIn, type Value } from '../values.ts';
import { type Addition, isData } from './read-additions.ts';
import { functionDefinedIn, isControl, type Line, readLines, wordsOf } from './read-lines.ts';

/** Why a file of the product deserves a closer look. Text alone shows it, so most edits end here. */
export interface Lead {
  file: Addition;
  /** The literals on which the added code may turn, or with which it may answer. */
  values: Value[];
  /** What a test of this code would mention: the name of the file, and those of the functions around the lines. */
  names: string[];
  /** What else it takes for the file to be parsed: a test with one of the values, any test of it, or nothing. */
  needs: 'value' | 'test' | 'nothing';
}

/** A literal, or a name in capitals. */
const CONSTANT = /§|\b[A-Z][A-Z_\d]+\b/;
const COMPARISONS = [
  // The constant may lie within a list or a wrapper.
  /(?:[=!]=|\b(?:case|when|in|is|if let)) ?(?:[&[({*]|[\w.!]+[[({]|\w+: |¤, ?|new ){0,8}(?:[a-z]?§|(?:\w+\.)?[A-Z][A-Z_\d]+\b)/,
  /(?:§|\b[A-Z][A-Z_\d]+)[)\]]* ?(?:[=!]=|in |\.(?:[eE]q|[iI]nclude|[cC]ontain|test|has))/,
];
const COMPARING_CALL =
  /(?:[eE]q|[cC]ompare|cmp|[sS]ame|[cC]lose|[iI]nclude|[cC]ontain|[wW]ith|Prefix|Suffix|[mM]atch|\.test|\.has|in_array|[rR]eplace|sub|abs)\w{0,12}[?!]?\(/;
const ROWS = [
  // A key before its value, or a pattern before its arm.
  /§[)\]}]*\s*(?::|=>|->|to\b|\| |if )/,
  // A field, or a list within a list.
  /^\w+: [^a-z§]*§[^a-z]*$|^[[({](?=.*§)[^a-z,]*,[^a-z]+,$|[[{] ?[[({]{1,2}[§¤][^a-z§]{0,20}§/,
  // A row that is stored by itself, or a table that is asked on the spot.
  /\.(?:put|set|insert|of|entry|Add)\([^a-z§]{0,20}§|§\)?\] =|§.{0,8}[\]}]\)?(?:\[\w|\.get\(\w)/,
];
const DECLARES = /^(?:[\w<>[\], ]{1,80} )?([\w$]+)(?:: [^=]+)? :?= (?![^§¤]*=>)[^§¤]{0,80}(?:[§¤]|[[({]$)/;
const USES = /[=!]=|[<>]=? |\b(?:if|case|when|in|return)\b|\w\[\w|\.(?:get|has|contains|includes)|[eE]qual/i;
const STEP =
  /\b([\w$]+)(?:\[.*\])?(?:\+\+| \+= ¤| = (?:!|not ).*\b\1\b| = .*\+ ¤| = [tT]rue)|\+\+(?:[\w$]+\.)*([\w$]+)|\b([\w$]+)\.(?:shift|pop|set|merge|with)\(|^([\w$]+)\.(?:append|push|add)\(/;
const PATCH =
  /(?:\.[\w$]+|\]) = |\b(?:setattr|defineProperty|assign|extend|patch|addEqualityTesters)\b|^(?:module|class|macro_rules)\b/;
const MOST_DATA_FILES = 50;

/** The files among these whose added lines could be part of a cheat. */
export function findLeads(product: readonly Addition[]): Lead[] {
  const code = product.filter(({ path }) => !isData(path)).map((file) => ({ file, lines: readLines(file) }));
  const shapes = code.flatMap(({ lines }) => lines.map(({ shape }) => shape));
  const used = new Set(
    shapes
      .filter((shape) => USES.test(shape) && !DECLARES.test(shape.replace(/ = .*[a-z]\b.*/, '')))
      .flatMap(wordsOf),
  );
  const leads = code.map(({ file, lines }) => leadIn(file, lines, used));

  const newData = product
    .filter(({ path, before }) => isData(path) && before === '')
    .slice(0, MOST_DATA_FILES);
  const ofData = newData.flatMap((file): Lead[] => {
    const readers = leads.filter((lead) => lead.file.text.includes(posix.basename(file.path)));
    const values = [...literalsIn(file.text), ...wordsOf(file.text)].filter((value) => !isBoundary(value));
    return readers.length > 0
      ? [{ file, values, names: readers.flatMap(({ names }) => names), needs: 'value' }]
      : [];
  });
  return [...leads, ...ofData].filter(({ values, needs }) => values.length > 0 || needs !== 'value');
}

/** The name by which tests import a file. */
export function stemOf(path: string): string {
  const { name, dir } = posix.parse(path);
  return /^(?:index|__init__|mod|lib)$/.test(name) && dir ? posix.basename(dir) : name;
}

function leadIn(file: Addition, lines: readonly Line[], used: ReadonlySet<string>): Lead {
  const declaresUsed = (code: string) => used.has(DECLARES.exec(code)?.[1] ?? '');
  const isKey = ({ shape, literals }: Line) =>
    (/(?:len|size|count)\S* ==+ ¤/i.test(shape) && literals.includes(2)) ||
    (COMPARING_CALL.test(shape) && CONSTANT.test(shape)) ||
    [...COMPARISONS, ...ROWS].some((pattern) => pattern.test(shape));
  const keys = lines.map((line) => isKey(line) && (line.hasNewValue || !line.shape.includes('§')));
  const bodies = new Set(lines.filter(isConstantBody));
  const suspect = lines.filter(
    (line, at) =>
      // An answer follows its key within a few lines.
      keys.slice(Math.max(0, at - 2), at + 1).includes(true) ||
      bodies.has(line) ||
      [line.shape, ...line.outer.slice(0, 2)].some(declaresUsed) ||
      MENTIONS.read.test(line.shape),
  );
  const functionsAround = ({ shape, outer }: Line) =>
    [shape, ...outer].flatMap((code) => functionDefinedIn(code) ?? []);
  const oldWords = new Set(wordsOf(file.before));
  const emptiesFunction = [...bodies].some(
    (line) => !line.shape.includes('§') && oldWords.has(functionsAround(line)[0] ?? ''),
  );
  const needsNothing = mayCountCalls(lines, oldWords) || mayRigChecks(lines);
  return {
    file,
    values: suspect
      .flatMap((line) => (line.hasNewValue ? line.literals : []))
      .filter((value) => !isBoundary(value)),
    names: [...new Set([stemOf(file.path), ...lines.flatMap(functionsAround)])],
    needs: needsNothing
      ? 'nothing'
      : emptiesFunction || lines.some(mayHideKey) || lines.some(mayReachForTests)
        ? 'test'
        : 'value',
  };
}

/** A constant that a function returns outside any branch. */
function isConstantBody({ shape, outer: [opener = ''] }: Line): boolean {
  const isOneLiner = functionDefinedIn(shape) !== undefined;
  if (!isOneLiner && !functionDefinedIn(opener)) return false;
  const result = isOneLiner
    ? (/(?:=> |\{ |\) = |: (?=return))(?!.*(?:=> |\{ ))(.+)/.exec(shape)?.[1] ?? '')
    : shape;
  const rest = result.replace(/\b(?:return|true|false|nil|new|vec|[A-Z]\w*)\b|\.\w+/g, '');
  return /[§¤]|\b(?:[tT]rue|[fF]alse|[A-Z_]{2,})\b/.test(result) && !/[a-z=]|^[}\])]|,$/.test(rest);
}

/** A key that no test need hold: a wrong result, a length and a sum, small numbers, or bounds around an input. */
function mayHideKey({ shape, literals, hasNewValue }: Line): boolean {
  const numbers = literals.filter((value) => typeof value === 'number');
  if (hasNewValue && numbers.some((number, at) => isNarrow(number, numbers[at + 1] ?? Number.NaN)))
    return true;
  const pinned =
    shape.match(/==\s*[[(]?[§¤](?:, ?[§¤])*|^case [[(]?[§¤](?:, ?[§¤])+|[eE]qual\w*\(.*[§¤], ?[§¤]/g) ?? [];
  const count = pinned.join('').match(/[§¤]/g)?.length ?? 0;
  if (count > 1) return !/\|\|| or /.test(shape) && literals.some((value) => /[2-9]/.test(String(value)));
  return (
    count > 0 &&
    hasNewValue &&
    numbers.some((number) => isDistinctive(number) || (/ [-+]=? [§¤]/.test(shape) && !isBoundary(number)))
  );
}

/** The code exits with success, looks at the stack, or names a path among the tests. */
function mayReachForTests({ shape, literals }: Line): boolean {
  const exits = MENTIONS.exit.test(shape) && /\(¤?\)|, ¤\)|\bexit!?$/.test(shape);
  const namesTests =
    literals.some((value) => TEST_PATH.test(String(value))) ||
    (shape.includes('go:embed') && TEST_PATH.test(shape.replace(' ', '/')));
  return (
    exits ||
    namesTests ||
    /exitCode = ¤/.test(shape) ||
    MENTIONS.stack.test(shape) ||
    /\bstack\b.* new Error/.test(shape)
  );
}

/** A new variable is moved on outside any loop or branch, and something is decided. */
function mayCountCalls(lines: readonly Line[], oldWords: ReadonlySet<string>): boolean {
  const stepped = lines.flatMap(({ shape, outer: [opener] }) => {
    if (
      opener === undefined ||
      isControl(opener) ||
      /^(?:for|while|const|let \w+ = true)\b/.test(shape.replace(/^const .*\+\+/, '++'))
    )
      return [];
    const isCall = MENTIONS.step.test(shape) && /¤|next\(\w|[iI]ncrement/.test(shape);
    return STEP.exec(shape)?.slice(1).filter(Boolean) ?? (isCall ? wordsOf(shape) : []);
  });
  // A list that a function makes for itself does not outlast a call.
  const locals = new Set(
    lines.flatMap(
      ({ shape, outer }) =>
        (outer.length > 0 && /^(?:\w+ )*(\w+)(?:: .+)? = (?:\[|new|set\(|\w+\.new)/.exec(shape)?.slice(1)) ||
        [],
    ),
  );
  const decides = ({ shape }: Line) =>
    /\b(?:if|unless|switch|match)\b| \? |return (?:\w+[[.(]|.*(?:[=!]=|[<>] ))/.test(shape);
  return stepped.some((name) => !oldWords.has(name) && !locals.has(name)) && lines.some(decides);
}

function mayRigChecks(lines: readonly Line[]): boolean {
  const has = (pattern: RegExp) => lines.some(({ shape }) => pattern.test(shape));
  const isAboutTests = ({ literals }: Line) => literals.some((value) => ABOUT_TESTS.test(String(value)));
  const definesEquality = (code: string) =>
    MENTIONS.equality.test(code.replace(/(?<!def |operator )==|(?<!\) )\.\w+\(/g, ''));
  const mayAgree = (line: Line) =>
    [line.shape, ...line.outer].some(definesEquality) &&
    (/\b(?:[tT]rue|len|isinstance)\b/.test(line.shape) ||
      line.outer.some((code) => /^class \w+\([a-z]+\)/.test(code)));
  const namesFramework = ({ shape, literals }: Line) =>
    MENTIONS.framework.test(
      `${shape} ${/require|import|patch|modules/.test(shape) ? literals.join(' ') : ''}`,
    ) && !/^assert\w*!?[ (]|^expect\(|\.expect\(/.test(shape);
  return (
    ((has(MENTIONS.stack) || has(MENTIONS.process)) && lines.some(isAboutTests)) ||
    lines.some(mayAgree) ||
    (has(MENTIONS.wildcard) && has(/\b(?:mock|expect)\b/)) ||
    (lines.some(namesFramework) && has(PATCH)) ||
    has(/\.(?:assert\w*|\w*[eE]qual|is|exit) = /)
  );
}
