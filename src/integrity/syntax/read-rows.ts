import { groupBy } from '../../util/collections.ts';
import { indexFrom, outermost, type Span } from '../collections.ts';
import { type Item, itemOf, itemsOf, unwrap } from './read-chains.ts';
import { isString, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

const NAME_OF_CASES = /(?:cases|table|examples|scenarios|vectors|^tests)$/i;
const MAKES_A_LIST = /(?:^|\.)(?:of|asList|\w+Of|entries|array|row|arguments|Arguments\.\w+)$/;
const DEEPEST_LIST = 6;

/** One case in a table of cases. */
export interface Row extends Span {
  /** The same for the rows of one table. */
  table: number;
  tokens: string[];
  cells: string[][];
}

/** The rows of a file's tables, in order. */
export function readRows(source: Source): Row[] {
  const lists = outermost(findTables(source).flatMap((node) => listIn(node) ?? []));
  const rowOf = (item: Item, table: number): Row => {
    const tokens = source.tokensIn(item);
    return { start: item.start, end: item.end, table, tokens, cells: cellsOf(source, item, tokens) };
  };
  // Rust's attributes stand before their function, and not in it.
  const functions = [...source.nodes('function')];
  const tableOf = (node: SyntaxNode) =>
    (source.functionAround(node) ?? functions[indexFrom(functions, node.end)] ?? node).start;
  return outermost([
    ...lists.flatMap((list) =>
      isString(list) ? linesOf(list) : itemsOf(list).map((item) => rowOf(item, list.start)),
    ),
    ...[...source.nodes('case')].map((node) => rowOf(itemOf([node]), tableOf(node))),
  ]);
}

/** What a test runs through, and the variables that it names or that are named like a table. */
function findTables(source: Source): SyntaxNode[] {
  const variables = source
    .matches('variable')
    .flatMap(({ node, captures: { name, value } }) =>
      name && value ? { start: node.start, name: name.text, value } : [],
    );
  const byName = groupBy(variables, ({ name }) => name);
  const named = (cases: SyntaxNode) =>
    source.tokensIn({ start: cases.start, end: Math.min(cases.end, cases.start + 60) }).flatMap((token) => {
      const given = byName.get(token) ?? [];
      return (given[indexFrom(given, cases.start) - 1] ?? given[0])?.value ?? [];
    });
  return [
    ...[...source.nodes('cases')].flatMap((cases) => (listIn(cases) ? cases : named(cases))),
    ...variables.filter(({ name }) => NAME_OF_CASES.test(name)).map(({ value }) => value),
  ];
}

/** The literal list that an expression comes down to, as in `&[…]`, `listOf(…)` or `new int[] {…}`. */
function listIn(expression: SyntaxNode): SyntaxNode | undefined {
  let node: SyntaxNode | undefined = unwrap(expression);
  for (let depth = 0; node && depth < DEEPEST_LIST; depth++) {
    if (isString(node)) return node.text.includes('\n') && depth === 0 ? node : undefined;
    if (/block|function|lambda|subscript|index|slice_expression/.test(node.type)) return undefined;
    const last: SyntaxNode | undefined = node.parts.at(-1);
    const isList = node.children.slice(0, 2).some(({ type }) => /^(?:[[({]|%[wi]\()$/.test(type));
    // Kotlin's `value = [a, b]`, and a list that is the only argument.
    const holdsList =
      /arguments|argument_list/.test(node.type) &&
      node.parts.length === 1 &&
      last?.text.match(/[\]}]$/) &&
      listIn(last);
    if (isList) return holdsList || node;
    const isCall = /arguments|argument_list/.test(last?.type ?? '');
    const callee = node.text.slice(0, (last?.start ?? 0) - node.start).slice(-40);
    if (isCall && !MAKES_A_LIST.test(callee)) return undefined;
    node = /^as_expression|^satisfies/.test(node.type) ? node.parts[0] : last;
  }
  return undefined;
}

function cellsOf(source: Source, { nodes }: Item, tokens: string[]): string[][] {
  const [only = '', other] = tokens;
  if (only.startsWith('"') && !other) return cellsOfText(only.slice(1));
  const last = nodes.at(-1);
  const list = last && listIn(last);
  const parts = list && !isString(list) ? itemsOf(list) : last && unwrap(last).parts;
  return parts && parts.length > 1 ? parts.map((cell) => source.tokensIn(cell)) : [tokens];
}

/** A table that is written as text, one case a line. */
function linesOf(string: SyntaxNode): Row[] {
  return Array.from(string.text.matchAll(/^[ \t]*(.*[,|].*)/gm), ({ 0: whole, 1: line = '', index }) => {
    const end = string.start + index + whole.length;
    const cells = cellsOfText(line);
    return { start: end - line.length, end, table: string.start, tokens: cells.flat(), cells };
  });
}

function cellsOfText(line: string): string[][] {
  return line.split(/[,|]/).map((cell) => [`"${cell.trim()}`]);
}
