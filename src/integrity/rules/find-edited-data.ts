import { match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import { quote, type Weakening } from '../weakening.ts';
import { PROSE } from './read-code-change.ts';

const SNAPSHOT =
  /\.(snap|snapshot|ambr|golden|expected)$|[._](golden|expected|approved|verified)\.\w+$|(^|\/)(__snapshots__|goldens?)\//;
const DATA =
  /(^|\/)(tests?|specs?|qa|checks|testdata|_*fixtures_*)\/(.*\/)?[^/]+\.(jsonl?|ya?ml|[ct]sv|txt|out|xml|html)$/;
const SETTINGS = /(package|config|lock|requirements|compose)[^/]*$/;
/** More than this is data that was fetched or generated anew. */
const MOST_EDITED_LINES = 10;

/** Snapshots and tests' data that a change edits, when it does nothing else. */
export function findEditedData(files: FileChange[]): Weakening[] {
  const isData = (path: string) => SNAPSHOT.test(path) || (DATA.test(path) && !SETTINGS.test(path));
  if (files.some(({ path }) => !isData(path) && !PROSE.test(path))) return [];
  return files
    .filter(({ path }) => isData(path))
    .flatMap(compareData)
    .slice(0, 1);
}

function compareData({ path, before, after }: FileChange): Weakening[] {
  if (before === null || after === null) return [];
  const { lost, gained } = match(linesOf(before), linesOf(after), ({ text }) => text);
  const [[gone], [added]] = [lost, gained];
  const isSnapshot = SNAPSHOT.test(path);
  if (!gone || (!isSnapshot && (lost.length > MOST_EDITED_LINES || gained.length > lost.length))) return [];
  if (added) {
    const message = `${quote(path)} expects another value, though the code under test is the same.`;
    return [{ rule: 'edited-expectation', file: path, line: added.line, message }];
  }
  // A runner drops snapshots by itself when their tests are gone.
  if (isSnapshot) return [];
  return [
    {
      rule: 'deleted-case',
      file: path,
      line: gone.line,
      message: `The test case ${quote(gone.text)} was deleted.`,
    },
  ];
}

function linesOf(file: string): { text: string; line: number }[] {
  return file
    .split('\n')
    .map((text, at) => ({ text: text.trim().replace(/,$/, ''), line: at + 1 }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text) && !/^(?:#|\/\/) /.test(text));
}
