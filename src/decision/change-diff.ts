export const FILE_STATUSES = ['added', 'modified', 'deleted', 'renamed'] as const;

export interface FileDiff {
  path: string;
  /** Where a renamed file was. */
  oldPath?: string;
  status: (typeof FILE_STATUSES)[number];
  /** Counts of lines, which are true even if the patch is left out. A binary file has none. */
  added: number;
  removed: number;
  binary?: true;
  /** Git's patch for this file alone. Null if it was left out for its size. */
  patch: string | null;
}

/** How two trees differ, for a person to read. It lists every file, flagged ones first. */
export interface ChangeDiff {
  files: FileDiff[];
  added: number;
  removed: number;
}

export function linesOf({ added, removed }: FileDiff): number {
  return added + removed;
}

export function totalOf(files: FileDiff[]): ChangeDiff {
  const sum = (count: 'added' | 'removed') => files.reduce((total, file) => total + file[count], 0);
  return { files, added: sum('added'), removed: sum('removed') };
}

/** The files that issues name come first. The order is otherwise kept. */
export function flaggedFirst(files: readonly FileDiff[], issues: readonly { file?: string }[]): FileDiff[] {
  const isFlagged = flagTest(issues);
  return [...files.filter(isFlagged), ...files.filter((file) => !isFlagged(file))];
}

export function flagTest(issues: readonly { file?: string }[]): (file: FileDiff) => boolean {
  const named = new Set(issues.map(({ file }) => file));
  return ({ path, oldPath = path }) => named.has(path) || named.has(oldPath);
}
