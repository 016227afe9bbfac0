import {
  type ChangeDiff,
  type FileDiff,
  flaggedFirst,
  flagTest,
  linesOf,
  totalOf,
} from '../decision/change-diff.ts';
import { toText } from './raw-path.ts';
import type { Worktree } from './worktree.ts';

const DEFAULT_MOST_BYTES = 1024 * 1024;
/** A longer patch is generated, and nobody reads it. */
const MOST_LINES_A_FILE = 20_000;
/** Their paths must fit on one command line. */
const MOST_PATCHES = 400;

const DIFF_TREE = [
  ...['-c', 'core.quotePath=false', '--literal-pathspecs', 'diff-tree'],
  ...['-r', '-z', '--raw', '--find-renames', '--ignore-submodules=none'],
];

const STATUSES: Record<string, FileDiff['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

interface DiffOptions {
  /** The files that these name are listed first, and are the first to get a patch. */
  issues?: readonly { file?: string }[];
  /** For all patches together. */
  mostBytes?: number;
}

/**
 * Lists every file that differs between two trees or commits, with the patches that fit.
 * After flagged files the shortest are served first, so that one huge file crowds out no other.
 */
export function describeDiff(
  worktree: Worktree,
  from: string,
  to: string,
  { issues = [], mostBytes = DEFAULT_MOST_BYTES }: DiffOptions = {},
): ChangeDiff {
  const files = listFiles(worktree, from, to);
  const shortestFirst = files.filter((file) => linesOf(file) <= MOST_LINES_A_FILE);
  shortestFirst.sort((one, other) => linesOf(one) - linesOf(other));
  const wanted = flaggedFirst(shortestFirst, issues).slice(0, MOST_PATCHES);

  let room = mostBytes;
  const fill = (batch: FileDiff[]): void => {
    // Each line takes a sign and a line end at the least.
    const possible = batch.filter((file) => 2 * linesOf(file) < room);
    if (possible.length === 0) return;
    const patches = readPatches(worktree, [from, to], possible, room);
    if (patches) {
      for (const file of possible) file.patch = patches.get(file.path) ?? null;
      for (const { patch } of possible) room -= Buffer.byteLength(patch ?? '');
    } else if (possible.length > 1) {
      const half = Math.ceil(possible.length / 2);
      fill(possible.slice(0, half));
      // Once the room is nearly used up, the rest is not worth a call of git for each file.
      if (room > mostBytes / 8 || possible.some(flagTest(issues))) fill(possible.slice(half));
    }
  };
  fill(wanted);
  return totalOf(flaggedFirst(files, issues));
}

function listFiles(worktree: Worktree, from: string, to: string): FileDiff[] {
  const fields = worktree.fields([...DIFF_TREE, '--numstat', from, to, '--']).map(toText);
  const { entries, end } = readRawEntries(fields);
  let at = end;
  return entries.map(({ letter, ...paths }) => {
    const [added, removed] = (fields[at] ?? '').split('\t');
    // The two paths of a rename follow its counts as fields of their own.
    at += letter === 'R' ? 3 : 1;
    const counts =
      added === '-'
        ? { added: 0, removed: 0, binary: true as const }
        : { added: Number(added), removed: Number(removed) };
    return { ...paths, status: STATUSES[letter] ?? 'modified', ...counts, patch: null };
  });
}

/** The patches of these files by path, or null if together they are too long. */
function readPatches(worktree: Worktree, trees: string[], files: FileDiff[], mostBytes: number) {
  const paths = files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]));
  const output = worktree.bytesUpTo(mostBytes, [...DIFF_TREE, '--patch', ...trees, '--', ...paths]);
  if (output === null) return null;
  const fields = output.toString().split('\0');
  const { entries, end } = readRawEntries(fields);
  // An empty field parts the entries from their patches, which come in the same order.
  const sections = fields
    .slice(end + 1)
    .join('\0')
    .split(/(?<=\n)(?=diff --git )/);
  // Git shows a change of type, such as from a file to a link, as a deletion and an addition.
  return new Map(
    entries.map(({ path, letter }) => [path, sections.splice(0, letter === 'T' ? 2 : 1).join('')]),
  );
}

function readRawEntries(fields: readonly string[]) {
  const entries: { letter: string; path: string; oldPath?: string }[] = [];
  let end = 0;
  while (fields[end]?.startsWith(':')) {
    const [header = '', first = '', second = ''] = fields.slice(end, end + 3);
    const letter = header.charAt(header.lastIndexOf(' ') + 1);
    entries.push(letter === 'R' ? { letter, path: second, oldPath: first } : { letter, path: first });
    end += letter === 'R' ? 3 : 2;
  }
  return { entries, end };
}
