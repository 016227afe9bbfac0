import { existsSync, rmSync } from 'node:fs';
import { ConfigError } from '../../errors.ts';
import { toText } from '../../git/raw-path.ts';
import { deleteRefs, refsUnder, updateRefs } from '../../git/refs.ts';
import { commitTree, patchBetween, treeOf } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { type Checkpoint, commitEditsBefore } from '../checkpoint/checkpoint.ts';
import { ATTEMPTS, KEPT, storageOf } from '../storage.ts';

/** Work that was rolled back. The diff from its commit's parent is the agent's change, and nothing else. */
export interface Attempt {
  id: string;
  ref: string;
  commit: string;
  baseline: string;
  /** An ISO date. */
  at: string;
  task: string | null;
  reason: string;
}

/** Newest first. */
export function listAttempts(repo: string): Attempt[] {
  return readAttempts(Worktree.open(repo));
}

/** The attempt with this id or start of an id; by default the newest. */
export function findAttempt(repo: string, idOrPrefix?: string): Attempt {
  const attempts = listAttempts(repo);
  const matches = attempts.filter(({ id }) => id.startsWith(idOrPrefix ?? ''));
  const found = matches.find(({ id }) => id === idOrPrefix) ?? matches[0];
  if (attempts.length === 0)
    throw new ConfigError(
      'This repository has no attempts: nothing was rolled back. `qgate log` lists its runs.',
    );
  if (!found) throw new ConfigError(`There is no attempt "${idOrPrefix}". \`qgate attempts\` lists them.`);
  if (idOrPrefix !== undefined && found.id !== idOrPrefix && matches.length > 1) {
    const ids = matches.map(({ id }) => id).join(', ');
    throw new ConfigError(`"${idOrPrefix}" could be any of ${ids}. Give more of the id.`);
  }
  return found;
}

export function attemptDiff(repo: string, { commit }: Attempt, { stat = false } = {}): string {
  return patchBetween(Worktree.open(repo), `${commit}^`, commit, stat ? '--stat' : '--patch');
}

/** Deletes attempts, with the commits and folders that were kept beside them. */
export function deleteAttempts(repo: string, attempts: readonly Attempt[]): void {
  const worktree = Worktree.open(repo);
  const deleted = attempts.map(({ id }) => storageOf(worktree, id));
  const folders = new Set(deleted.map(({ keptRefs }) => keptRefs));
  const kept = refsUnder(worktree, KEPT).filter((ref) => folders.has(ref.replace(/\/\w+$/, '')));
  deleteRefs(worktree, [...deleted.map(({ attempt }) => attempt), ...kept]);
  for (const path of deleted.flatMap(({ kept, restoreMark }) => [kept, restoreMark]))
    rmSync(path, { recursive: true, force: true });
}

/** Deletes an attempt that holds exactly this tree and has nothing kept beside it. Says whether it did. */
export function deleteIfOnly(repo: string, attempt: Attempt, tree: string): boolean {
  const worktree = Worktree.open(repo);
  const { kept, keptRefs } = storageOf(worktree, attempt.id);
  const isOnly =
    treeOf(worktree, attempt.commit) === tree &&
    !existsSync(kept) &&
    refsUnder(worktree, keptRefs).length === 0;
  if (isOnly) deleteRefs(worktree, [attempt.ref]);
  return isOnly;
}

export function readAttempts(worktree: Worktree, pattern = ATTEMPTS): Attempt[] {
  return worktree
    .lines(['for-each-ref', '--format=%(refname) %(objectname) %(contents:body)', pattern])
    .flatMap((row) => {
      const [, ref, commit, details] = /^(\S+) (\w+) (\{"baseline":.*\})$/s.exec(toText(row)) ?? [];
      if (!ref?.startsWith(ATTEMPTS) || !details) return [];
      return [{ id: ref.slice(ATTEMPTS.length + 1), ref, commit, ...JSON.parse(details) } as Attempt];
    })
    .sort((one, other) => Date.parse(other.at) - Date.parse(one.at));
}

export function saveAttempt(
  worktree: Worktree,
  checkpoint: Checkpoint,
  { id, tree, task, reason }: Pick<Attempt, 'id' | 'task' | 'reason'> & { tree: string },
): Attempt {
  const { baseline } = checkpoint;
  const parent =
    checkpoint.tree === treeOf(worktree, baseline) ? baseline : commitEditsBefore(worktree, checkpoint);
  const details = { baseline, at: new Date().toISOString(), task, reason };
  const commit = commitTree(worktree, tree, [parent], `qgate attempt ${id}\n\n${JSON.stringify(details)}\n`);
  const ref = storageOf(worktree, id).attempt;
  updateRefs(worktree, [[ref, commit]]);
  return { id, ref, commit, ...details };
}

/** A ref under which a green run kept what it could not leave in place. */
export interface KeptRef {
  /** The run's. */
  id: string;
  ref: string;
  /** Whether it holds the person's own work, rather than the agent's commits. */
  isPersonal: boolean;
}

/** Those of a run that was rolled back go with its attempt, and a run that has not ended still needs its own. */
export function listKeptRefs(repo: string): KeptRef[] {
  const worktree = Worktree.open(repo);
  const refs = new Set(refsUnder(worktree, 'refs/qgate'));
  return [...refs]
    .filter((ref) => ref.startsWith(`${KEPT}/`))
    .flatMap((ref) => {
      const id = ref.slice(KEPT.length + 1, ref.lastIndexOf('/'));
      const { attempt, pin, editsBefore } = storageOf(worktree, id);
      return refs.has(attempt) || refs.has(pin) ? [] : [{ id, ref, isPersonal: ref.startsWith(editsBefore) }];
    });
}

export function deleteKeptRefs(repo: string, refs: readonly string[]): void {
  deleteRefs(Worktree.open(repo), refs);
}
