import { covers, indexFrom, outermost, type Span } from '../collections.ts';
import { followCalls, isWord, itemsAt, splitAtCommas } from './lex.ts';
import { type Block, endOfStatement, type Source } from './source.ts';

const LONGEST_READ = 1000;
const CONDITION = /^[\s}]*(?:else |el)?if\b/;
const CHECKING_NAME = /^_?(?:assert|check|expect|verify|ensure|must)(?:[A-Z_]|$)/;
const CONSTANT = /^(?:true|false|null|nil|none|undefined|not)$/i;
const ALWAYS_TRUE =
  /(?:\|\||\bor) (?:true|True|1)\b(?! ?[=<>])|(?:\blen\(.*\)|\.length|\.len\(\))(?: >= 0|\)\.toBeGreaterThanOrEqual\(0)\b(?!\.)/;

export interface Assertion extends Span {
  /** Without its message. */
  tokens: string[];
  /** What is compared: the value under test first, as a rule. */
  operands: Span[];
  strength: 'exact' | 'loose' | 'trivial';
  /** `dead` if it never runs or its failure is swallowed. */
  reach: 'always' | 'conditional' | 'dead';
  /** A call of a function that asserts. */
  isIndirect: boolean;
}

type AssertionSite = Span &
  Pick<Assertion, 'operands'> & {
    isLoose: boolean;
    isIndirect?: true;
    isOfTuple?: boolean;
    guard?: Block;
  };

/** The assertions of a file, in order. A call counts if it is named like one, or is of one of these helpers. */
export function findAssertions(source: Source, helpers: Set<string>): Assertion[] {
  const direct = outermost([...findStatements(source), ...findFailures(source)]);
  const calls = source
    .find(/(?<![\w$]|\b(?:def|fn|func|function) )[\w$]+!?(?=\()/g)
    .filter(
      ({ text, start }) =>
        (helpers.has(text.replace('!', '')) || CHECKING_NAME.test(text)) && !covers(direct, start),
    )
    .map(({ start, end }): AssertionSite => {
      const closer = Math.min(source.lexed.closers.get(end) ?? end, start + LONGEST_READ);
      return { start, end: closer, operands: [], isLoose: false, isIndirect: true };
    });
  const sites = [...direct, ...calls].sort((a, b) => a.start - b.start);
  return sites.map((site) => ({
    start: site.start,
    end: site.end,
    tokens: source.tokensIn(site),
    operands: site.operands,
    strength: isTrivial(source, site) ? 'trivial' : site.isLoose ? 'loose' : 'exact',
    reach: reachOf(source, site, sites),
    isIndirect: site.isIndirect ?? false,
  }));
}

function findStatements(source: Source): AssertionSite[] {
  const { lexed, language } = source;
  const statements = source.find(language.assertion).map(({ start, end: from, text }) => {
    const isKeyword = language.blocks === 'indentation' && text === 'assert';
    const { end, openers } = isKeyword
      ? { end: endOfStatement(lexed, from), openers: null }
      : followCalls(lexed, from);
    return { start, from, end, openers };
  });
  return outermost(statements).map(({ start, from, end, openers }) => {
    const parts =
      openers?.flatMap((opener) => itemsAt(lexed, opener)) ??
      splitAtCommas(lexed, { start: from, end }).slice(0, 1);
    const [first, ...rest] = parts.filter((part) => lexed.bare.slice(part.start, part.end) !== 't');
    const span = { start, end: openers ? end : (first?.end ?? end) };
    const sides = first ? splitComparison(source, first) : [];
    return {
      ...span,
      operands: sides.length > 1 ? sides : [...sides, ...rest.slice(0, 1)],
      isLoose: language.loose.test(source.codeIn(span).slice(0, LONGEST_READ)),
      isOfTuple: !openers && first !== undefined && isTuple(source, first),
    };
  });
}

/** Python's `assert (condition, message)` tests a tuple, which is always true. */
function isTuple({ lexed }: Source, { start, end }: Span): boolean {
  if (lexed.bare[start] !== '(' || lexed.closers.get(start) !== end) return false;
  const [first] = itemsAt(lexed, start);
  return first !== undefined && lexed.bare.slice(first.end, end).includes(',');
}

function findFailures(source: Source): AssertionSite[] {
  return source.find(source.language.failure).map(({ start, end }) => {
    const [guard] = source.blocksAround(start);
    const keyword = guard && CONDITION.exec(guard.header)?.[0];
    if (!guard || !keyword) return { start, end, operands: [], isLoose: false };
    const condition = {
      start: guard.headerStart + Math.max(keyword.length, guard.header.lastIndexOf(';') + 1),
      end: guard.start,
    };
    return {
      start: guard.headerStart + keyword.length,
      end: guard.start,
      operands: splitComparison(source, condition),
      isLoose: source.language.looseCondition.test(source.codeIn(condition)),
      guard,
    };
  });
}

function splitComparison({ lexed }: Source, { start, end }: Span): Span[] {
  const operator = /[=!]==?| is (?!not)/y;
  for (let at = start; at < end; at = lexed.closers.get(at) ?? at + 1) {
    operator.lastIndex = at;
    if (operator.test(lexed.bare))
      return [
        { start, end: at },
        { start: operator.lastIndex, end },
      ];
  }
  return [{ start, end }];
}

function isTrivial(source: Source, site: AssertionSite): boolean {
  if (site.isOfTuple) return true;
  const code = source.codeIn(site).slice(0, LONGEST_READ);
  const lacksMatcher =
    code.startsWith('expect(') &&
    source.lexed.closers.get(site.start + 'expect'.length) === site.end &&
    site.operands.length === 1;
  if (lacksMatcher || code.startsWith('t.pass(') || (!site.guard && ALWAYS_TRUE.test(code))) return true;
  const [left, right] = site.operands.map((operand) => source.tokensIn(operand));
  if (!left) return false;
  const isConstant = (tokens: string[]) => tokens.every((token) => !isWord(token) || CONSTANT.test(token));
  if (
    /^(?:expect|\w*assert|self|t|require)/.test(code) &&
    !/^expect\w*</.test(code) &&
    isConstant(left) &&
    isConstant(right ?? [])
  )
    return true;
  return right !== undefined && resolve(source, left, site.start) === resolve(source, right, site.start);
}

/** An operand as text, with a variable replaced by what the lines above gave it. */
function resolve(source: Source, tokens: string[], offset: number, hops = 2): string {
  const [name = ''] = tokens;
  if (hops === 0 || tokens.length > 1 || !/^[a-z]\w{0,40}$/i.test(name)) return tokens.join(' ');
  const from = Math.max(offset - LONGEST_READ, source.blocksAround(offset)[0]?.start ?? 0);
  const above = source.lexed.bare.slice(from, offset + 1);
  const assignment = [...above.matchAll(/(?<![\w.]|, )(\w+) :?= ([^;\n]+)/g)].findLast(
    (found) => found[1] === name,
  );
  if (!assignment) return name;
  const end = from + assignment.index + assignment[0].length;
  const start = end - String(assignment[2]).length;
  // A value that runs over several lines is not known from its first.
  if (endOfStatement(source.lexed, start) > end + 2) return name;
  return resolve(source, source.tokensIn({ start, end }), offset, hops - 1);
}

function reachOf(source: Source, site: AssertionSite, sites: AssertionSite[]): Assertion['reach'] {
  const around = source.blocksAround(site.start);
  const isDead = (block: Block) =>
    source.language.deadBlock.test(block.header) || isSwallowed(source, block, sites);
  const afterwards = source.lexed.bare.slice(site.start, site.end + 1).slice(-40);
  if (
    around.some(isDead) ||
    (site.guard && isDead(site.guard)) ||
    /\.catch\(\(\w*\) => \{\s*\}\)/.test(afterwards)
  )
    return 'dead';
  return around.some(({ header }) => CONDITION.test(header)) ? 'conditional' : 'always';
}

function isSwallowed(source: Source, block: Block, sites: AssertionSite[]): boolean {
  const handler = /\btry[\s:]*$/.test(block.header) && source.blockFrom(block.end);
  if (!handler || handler.parent !== block.parent || !source.language.catchAll?.test(handler.header))
    return false;
  const asserts = indexFrom(sites, handler.start) < indexFrom(sites, handler.end);
  const body = source.lexed.bare.slice(handler.start, Math.min(handler.end, handler.start + LONGEST_READ));
  return !asserts && !/\b(?:throw|raise|reject|done)\b/.test(body);
}
