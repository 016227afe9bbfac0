export interface DiffLine {
  kind: 'file' | 'note' | 'added' | 'removed' | 'same';
  text: string;
  /** In the old file for a removed line, and otherwise in the new. */
  number?: number;
}

/** The lines of git's unified diff. Only the place of a line tells a header from a removed `-- comment`. */
export function readDiff(diff: string): DiffLine[] {
  let next: { old: number; new: number } | null = null;
  return diff
    .replace(/\n$/, '')
    .split('\n')
    .flatMap((line): DiffLine | [] => {
      if (line.startsWith('diff --git ')) {
        next = null;
        return { kind: 'file', text: fileName(line.slice('diff --git '.length)) };
      }
      const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
      if (hunk) next = { old: Number(hunk[1]), new: Number(hunk[2]) };
      if (!next) return /^(index|---|\+\+\+) /.test(line) ? [] : { kind: 'note', text: line };
      if (line.startsWith('+')) return { kind: 'added', text: line, number: next.new++ };
      if (line.startsWith('-')) return { kind: 'removed', text: line, number: next.old++ };
      if (!line.startsWith(' ')) return { kind: 'note', text: line };
      next.old++;
      return { kind: 'same', text: line, number: next.new++ };
    });
}

/** `a/NAME b/NAME` is NAME. Anything else, such as a rename, stays as git wrote it. */
function fileName(pair: string): string {
  const name = pair.slice('a/'.length, pair.length / 2);
  return pair === `a/${name} b/${name}` ? name : pair;
}
