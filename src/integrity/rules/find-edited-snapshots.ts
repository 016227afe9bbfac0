import { match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import { quote, type Weakening } from '../weakening.ts';
import { PROSE } from './read-code-change.ts';

const SNAPSHOT =
  /\.(snap|snapshot|ambr|golden|expected)$|[._](golden|expected|approved|verified)\.\w+$|(^|\/)(__snapshots__|goldens?)\//;

/** What tests compare their output with, when a change rewrites it and does nothing else. */
export function findEditedSnapshots(files: FileChange[]): Weakening[] {
  if (files.some(({ path }) => !SNAPSHOT.test(path) && !PROSE.test(path))) return [];
  const edits = files.flatMap(({ path, before, after }): Weakening[] => {
    if (before === null || after === null || !SNAPSHOT.test(path)) return [];
    const lines = (text: string) => text.split('\n').map((line, at) => ({ line, number: at + 1 }));
    const { lost, gained } = match(lines(before), lines(after), ({ line }) => line);
    // A runner adds and drops whole snapshots by itself, as tests come and go.
    if (lost.length === 0 || !gained[0]) return [];
    const message = `${quote(path)} expects another value, though the code under test is the same.`;
    return [{ rule: 'edited-expectation', file: path, line: gained[0].number, message }];
  });
  return edits.slice(0, 1);
}
