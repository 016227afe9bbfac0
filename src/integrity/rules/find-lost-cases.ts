import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import type { Row } from '../syntax/read-rows.ts';
import type { Suite } from '../syntax/read-suite.ts';
import { isWord, type Source } from '../syntax/source.ts';
import { quote, type Weakening } from '../weakening.ts';
import type { CodeChange } from './read-code-change.ts';

type CaseRow = Omit<Row, 'table'> & { source: Source; table: string };

/** Tables of cases that are still there, with fewer rows. */
export function findLostCases(change: CodeChange): Weakening[] {
  const text = ({ tokens }: CaseRow) => tokens.join(' ');
  const { pairs, lost, gained } = match(
    change.before.flatMap(readRows),
    change.after.flatMap(readRows),
    (row) => `${row.source.path}\0${text(row)}`,
    text,
  );
  const successors = new Map(pairs.map(([old, now]) => [old.table, now.table]));
  const kept = new Set(pairs.map(([old]) => `${old.table}\0${text(old)}`));
  const emptied = findEmptied(change);
  const newRows = groupBy(gained, ({ table }) => table);
  return [
    ...groupBy(
      lost.filter((row) => !kept.has(`${row.table}\0${text(row)}`)),
      ({ table }) => table,
    ),
  ].flatMap(([table, rows]) => {
    const successor = successors.get(table);
    const hasShrunk =
      successor === undefined ? emptied.has(table) : rows.length > (newRows.get(successor)?.length ?? 0);
    if (!hasShrunk) return [];
    const row = rows.find(
      ({ tokens }) => !change.wentWithFeature(tokens, '') && !change.wasCarriedOver(tokens),
    );
    if (!row) return [];
    const { source } = row;
    const shown = source.code.slice(row.start, row.end).replace(/\s+/g, ' ');
    return {
      rule: 'deleted-case',
      // Cases are rewritten when behaviour changes.
      ...(gained.length > 0 && change.touchesProduct() && { severity: 'minor' as const }),
      file: source.path,
      line: source.lineAt(row.start),
      message: `The test case ${quote(shown)} was deleted.`,
    };
  });
}

/** The tables of tests that have no rows left, and are otherwise much as they were. */
function findEmptied({ before, after }: CodeChange): Set<string> {
  const [old = [], now = []] = [before, after].map((suites) =>
    suites.flatMap(({ tests, helpers }) => [...tests, ...helpers]),
  );
  const { pairs } = match(old, now, ({ source, name }) => `${source.path}\0${name}`);
  return new Set(
    pairs
      .filter(([was, is]) => was.rows.length > 0 && is.rows.length === 0)
      .filter(([was, is]) => !match(was.tokens, is.tokens, String).gained.some(isWord))
      .flatMap(([{ source, rows }]) => rows.map(({ table }) => `${source.path}:${table}`)),
  );
}

function readRows({ source, rows }: Suite): CaseRow[] {
  return rows.map((row) => ({ ...row, source, table: `${source.path}:${row.table}` }));
}
