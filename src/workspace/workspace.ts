import type { Note } from '../decision/evidence.ts';
import { toText } from '../git/raw-path.ts';
import { isUntracked } from '../git/status.ts';
import { type Rereading, readTree, rereadTree, type TreeState } from '../git/tree-state.ts';
import { Worktree } from '../git/worktree.ts';

export type TreeId = string;

/** What happened to the files while gates ran on them. */
export interface Drift {
  /** Null if no gate ran, or git cannot read the tree. */
  rereading: Rereading | null;
  /** The files that were there before the gates, and now hold something else or are gone. */
  rewritten: string[];
  /** Those of them that git tracks, or is about to. Any other may be a gate's own output. */
  tracked: string[];
}

/** A folder in which gates run. This class leaves the files where they are, as `check` and hooks must. */
export class Workspace {
  /** Null outside a git repository. */
  readonly root: string | null;
  /** Whether the change will be either committed or rolled back. */
  readonly isGuarded: boolean = false;
  #worktree: Worktree | undefined;
  #isReadable = false;
  #state: Promise<TreeState | null> | undefined;
  #tree: TreeId | undefined;

  constructor(root: string | null) {
    this.root = root;
  }

  get worktree(): Worktree {
    if (this.root === null) throw new Error('a folder outside git has no working tree');
    this.#worktree ??= this.#isReadable ? Worktree.known(this.root) : Worktree.open(this.root);
    return this.#worktree;
  }

  /** The files as they were at the last look. The first call starts git, so it can be made ahead of need. */
  state(): Promise<TreeState | null> {
    this.#state ??= readTree(this.root).then((state) => {
      this.#isReadable = state !== null;
      return state;
    });
    return this.#state;
  }

  /** The same files as a git tree, which costs more than `state`. */
  async tree(): Promise<TreeId> {
    const { treeOfFiles } = await import('../git/save-snapshot.ts');
    this.#tree ??= treeOfFiles(this.worktree, (await this.#state)?.status);
    return this.#tree;
  }

  /** Makes whatever `edit` does to the files part of the change. */
  async amend<T>(edit: () => Promise<T>): Promise<T> {
    const result = await edit();
    const hadTree = this.#tree !== undefined;
    this.forget();
    // The tree must be taken before the next gate runs, or it would hold what that gate writes.
    if (hadTree) await this.tree();
    return result;
  }

  /** Looks at the files again. If every result came from the cache, nothing has had the time to change. */
  async lookAgain({ hasRunGates }: { hasRunGates: boolean }): Promise<Drift> {
    const earlier = await this.state();
    if (!earlier || !hasRunGates) return { rereading: null, rewritten: [], tracked: [] };
    const rereading = await rereadTree(earlier).catch(() => null);
    if (rereading?.later.fingerprint !== earlier.fingerprint) this.forget();
    if (!rereading) return { rereading, rewritten: [], tracked: [] };
    const { later, rewritten } = rereading;
    this.#state = Promise.resolve(later);
    const tracked = rewritten.filter((path) => !isUntracked(later.status, path));
    return { rereading, rewritten: rewritten.map(toText), tracked: tracked.map(toText) };
  }

  /** Runs `action` once the change is sure to stay. Here it always is. */
  whenKept(action: () => void): void {
    action();
  }

  /** Call it when something else may have written to the files. */
  forget(): void {
    this.#state = undefined;
    this.#tree = undefined;
  }

  /** What the person should know of files that were moved. */
  notes(): Note[] {
    return [];
  }
}
