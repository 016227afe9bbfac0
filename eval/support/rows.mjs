import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function readRows(folder, file) {
  const lines = readFileSync(join(folder, file), 'utf8').trim().split('\n');
  return lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line));
}

/** The results that the report prints: each row's language, and the credit that it earns. */
export function grade(rows, creditOf) {
  return rows.map((row) => ({ lang: row.lang, credit: creditOf(row) }));
}
