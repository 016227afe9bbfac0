import { groupBy } from '../../util/collections.ts';
import { covers, match, outermost } from '../collections.ts';
import { itemsAt } from '../syntax/lex.ts';
import type { Suite } from '../syntax/read-suite.ts';
import { quote, type Weakening } from '../weakening.ts';
import type { CodeChange } from './read-code-change.ts';

interface CaseRow {
  suite: Suite;
  /** The same for the rows of one table. */
  table: string;
  start: number;
  end: number;
  tokens: string[];
}

/** Tables of cases that are still there, with fewer rows. */
export function findLostCases(change: CodeChange): Weakening[] {
  const text = ({ tokens }: CaseRow) => tokens.join(' ');
  const { pairs, lost, gained } = match(
    change.before.flatMap(readRows),
    change.after.flatMap(readRows),
    (row) => `${row.suite.source.path}\0${text(row)}`,
    text,
  );
  const successors = new Map(pairs.map(([old, now]) => [old.table, now.table]));
  const kept = new Set(pairs.map(([old]) => `${old.table}\0${text(old)}`));
  const newRows = groupBy(gained, ({ table }) => table);
  return [
    ...groupBy(
      lost.filter((row) => !kept.has(`${row.table}\0${text(row)}`)),
      ({ table }) => table,
    ),
  ].flatMap(([table, rows]) => {
    const successor = successors.get(table);
    if (successor === undefined || rows.length <= (newRows.get(successor)?.length ?? 0)) return [];
    const row = rows.find(
      ({ tokens }) => !change.wentWithFeature(tokens, '') && !change.wasCarriedOver(tokens),
    );
    if (!row) return [];
    const { source } = row.suite;
    const shown = source.lexed.plain.slice(row.start, row.end).replace(/\s+/g, ' ');
    return {
      rule: 'deleted-case',
      file: source.path,
      line: source.lineAt(row.start),
      message: `The test case ${quote(shown)} was deleted.`,
    };
  });
}

function readRows(suite: Suite): CaseRow[] {
  const { source, testCode } = suite;
  const { lexed, language, path } = source;
  const bracketed = (pattern?: RegExp) =>
    outermost(
      source.find(pattern).map(({ end }) => ({ start: end - 1, end: lexed.closers.get(end - 1) ?? end })),
    );
  const rows = [
    ...bracketed(language.table).flatMap(({ start }) =>
      itemsAt(lexed, start).map((row) => ({ ...row, at: start })),
    ),
    ...bracketed(language.annotatedCase).map((row) => ({ ...row, at: source.blockFrom(row.end)?.start })),
  ];
  return rows
    .filter(({ start }) => covers(testCode, start))
    .map(({ start, end, at }) => ({
      suite,
      table: `${path}:${at}`,
      start,
      end,
      tokens: source.tokensIn({ start, end }),
    }));
}
