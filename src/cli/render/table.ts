import type { Paint } from '../print.ts';
import { oneLine } from './text.ts';

const CELL_CHARACTERS = 60;

/** A blank line, a bold heading and rows: names to the left, figures to the right. Nothing if there are no rows. */
export function renderTable(heading: string[], rows: (string | number)[][], paint: Paint): string[] {
  if (rows.length === 0) return [];
  const cells = [heading, ...rows].map((row) =>
    row.map((cell) => oneLine(paint(`${cell}`), CELL_CHARACTERS)),
  );
  const widthOf = (column: number) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = heading.map((_, column) => widthOf(column));
  const lines = cells.map((row) =>
    row
      .map((cell, column) =>
        column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0),
      )
      .join('  ')
      .trimEnd(),
  );
  return ['', ...lines.map((line, index) => (index === 0 ? paint(line, 'bold') : line))];
}
