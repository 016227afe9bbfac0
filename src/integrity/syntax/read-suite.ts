import { posix } from 'node:path';
import { covers, indexFrom, outermost, type Span, within } from '../collections.ts';
import { type Assertion, findAssertions } from './find-assertions.ts';
import { inlineChecksIn } from './find-inline-checks.ts';
import { skipFinder } from './find-skips.ts';
import { readChains } from './read-chains.ts';
import { type Definition, readDefinitions } from './read-definitions.ts';
import { type Row, readRows } from './read-rows.ts';
import { lineageOf, type Source, type Token } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** A test, or a function or variable that tests use. */
export interface Routine extends Span {
  source: Source;
  name: string;
  isTest: boolean;
  line: number;
  /** Without its name. */
  body: Token[];
  /** The same, as text. */
  tokens: string[];
  assertions: Assertion[];
  rows: Row[];
  /** The offsets of whatever holds it back. */
  skips: number[];
  /** The offsets of statements that leave it before an assertion. */
  exits: number[];
}

/** A file, divided into its test code and the rest. */
export interface Suite {
  source: Source;
  testCode: Span[];
  tests: Routine[];
  helpers: Routine[];
  rows: Row[];
}

export function readSuite(
  source: Source,
  { isTestFile, mayBeScript }: { isTestFile: boolean; mayBeScript: boolean },
): Suite {
  const whole = { start: 0, end: source.text.length };
  const testCode = isTestFile ? [whole] : inlineChecksIn(source.root, source.language.grammar);
  if (testCode.length === 0) return { source, testCode, tests: [], helpers: [], rows: [] };

  const isInTestCode = ({ start }: Span) => covers(testCode, start);
  const chains = readChains(source).filter(({ node }) => isInTestCode(node));
  const definitions = readDefinitions(source, chains);
  const tests = outermost(definitions.filter((each) => each.kind === 'test' && isInTestCode(each.node)));
  const helpers = outermost(
    definitions.filter(
      (each) =>
        (each.kind === 'function' || each.kind === 'variable') &&
        isInTestCode(each.node) &&
        !covers(tests, each.start) &&
        within(tests, each).length === 0,
    ),
  );
  const assertions = findAssertions(source, chains, helpers).filter(isInTestCode);
  const rows = readRows(source).filter(isInTestCode);
  const exits = [...source.nodes('exit')].filter((exit) => isEarlyExit(source, exit, assertions));
  const skipsOf = skipFinder(source, chains, definitions);

  const routineOf = (definition: Omit<Definition, 'node' | 'annotations'>, leftOut: Span[] = []): Routine => {
    const { kind, name, nameSpan, start, end } = definition;
    const own = <T extends Span>(items: T[]) =>
      within(items, definition).filter((item) => !covers(leftOut, item.start));
    const body = own(source.tokens).filter((token) => !covers([nameSpan], token.start));
    return {
      source,
      name,
      isTest: kind === 'test',
      start,
      end,
      line: source.lineAt(nameSpan.start),
      body,
      tokens: body.map(({ text }) => text),
      assertions: own(assertions),
      rows: own(rows),
      skips: [],
      exits: own(exits).map((exit) => exit.start),
    };
  };
  const routines = tests.map((test) => ({ ...routineOf(test), skips: skipsOf(test) }));
  // A script that asserts with no framework is one test.
  if (isTestFile && mayBeScript && tests.length === 0) {
    const name = posix.basename(source.path);
    const script = routineOf({ ...whole, kind: 'test', name, nameSpan: { start: 0, end: 0 } }, helpers);
    if (script.assertions.length > 0) routines.push(script);
  }
  return { source, testCode, rows, tests: routines, helpers: helpers.map((helper) => routineOf(helper)) };
}

/** Whether an exit passes over assertions of its own function, without a verdict of its own first. */
function isEarlyExit(source: Source, exit: SyntaxNode, assertions: Assertion[]): boolean {
  const body = source.functionAround(exit) ?? source.root;
  const branch = lineageOf(exit).find(
    (node) =>
      node === body ||
      source.is('handler', node) ||
      node.children.slice(0, 8).some((each) => source.is('condition', each)),
  );
  const next = indexFrom(assertions, exit.end);
  const hasVerdict =
    branch !== undefined &&
    branch !== body &&
    indexFrom(assertions, exit.start) > indexFrom(assertions, branch.start);
  return !hasVerdict && next < indexFrom(assertions, body.end);
}
