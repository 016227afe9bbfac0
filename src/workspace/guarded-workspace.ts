import { listPaths } from '../git/raw-path.ts';
import { patchBetween } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import type { Guard } from '../guard/guard.ts';

/** Stands in for a result when the files have changed since the gates saw them, so that they must run again. */
export const REWRITTEN = Symbol('rewritten');

/** The change under judgement, told apart from what the gates leave lying around. */
export class Candidate {
  readonly #guard: Guard;
  readonly #litter = new Set<string>();
  /** The files that were found rewritten at the last look. */
  rewritten: string[] = [];
  #shelf = '';
  #tree: string;

  constructor(guard: Guard) {
    this.#guard = guard;
    guard.stageSubmodules();
    this.#tree = guard.snapshot();
  }

  get tree(): string {
    return this.#tree;
  }

  get isEmpty(): boolean {
    return this.#tree === this.#guard.startTree;
  }

  get wasRewritten(): boolean {
    return this.rewritten.length > 0;
  }

  /** Makes whatever `edit` does to the tree part of the change. */
  async amend<T>(edit: () => Promise<T>): Promise<T> {
    this.catchUp();
    const result = await edit();
    this.absorb();
    return result;
  }

  /** Makes the tree as it stands the change. */
  absorb(): void {
    const before = this.#tree;
    this.#guard.stageSubmodules();
    this.#tree = this.#guard.snapshot();
    this.rewritten = this.#pathsBetween(before, this.#tree);
  }

  /**
   * Sets aside files that have appeared since the last look, which would otherwise be committed or stall
   * the next run. Files that were rewritten join the change.
   */
  catchUp(): void {
    const now = this.#guard.snapshot();
    const changes = this.#guard.changes(this.#tree, now);
    const added = changes.filter(({ kind }) => kind === 'added').map(({ path }) => path);
    if (added.length > 0) this.#shelf = this.#guard.setAsideAdded(added);
    for (const path of added) this.#litter.add(path);
    this.#tree = added.length > 0 ? this.#guard.snapshot() : now;
    this.rewritten = changes.filter(({ kind }) => kind !== 'added').map(({ path }) => path);
  }

  diff(): string {
    return patchBetween(Worktree.open(this.#guard.root), this.#guard.startTree, this.#tree);
  }

  notes(): string[] {
    if (this.#litter.size === 0) return [];
    return [
      `Moved to ${this.#shelf}, as it appeared while the gates ran: ${listPaths([...this.#litter])}. Have git ignore what they write.`,
    ];
  }

  #pathsBetween(from: string, to: string): string[] {
    return this.#guard.changes(from, to).map(({ path }) => path);
  }
}
