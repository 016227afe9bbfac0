import { type Note, notesOf } from '../decision/evidence.ts';
import { listPaths } from '../git/raw-path.ts';
import type { Guard } from '../guard/guard.ts';
import { type Drift, type TreeId, Workspace } from './workspace.ts';

/** A workspace under a guard. Its change is going to be committed, so what the gates leave behind is kept out of it. */
export class GuardedWorkspace extends Workspace {
  override readonly isGuarded = true;
  readonly guard: Guard;
  readonly #gateOutput = new Set<string>();
  #gateOutputFolder = '';
  #tree: TreeId;
  #onKept: (() => void) | undefined;

  /** The change is whatever the folder holds now. */
  constructor(guard: Guard) {
    super(guard.root);
    this.guard = guard;
    this.#tree = this.#snapshot();
  }

  override async tree(): Promise<TreeId> {
    return this.#tree;
  }

  override async amend<T>(edit: () => Promise<T>): Promise<T> {
    this.moveGateOutputAside();
    const result = await edit();
    this.adoptEdits();
    return result;
  }

  override async lookAgain(gates: { hasRunGates: boolean }): Promise<Drift> {
    const { rereading } = await super.lookAgain(gates);
    const rewritten = this.moveGateOutputAside();
    return { rereading, rewritten, tracked: rewritten };
  }

  /** Makes the folder as it stands the change, new files included. Returns the paths that differ from before. */
  adoptEdits(): string[] {
    const before = this.#tree;
    this.#tree = this.#snapshot();
    this.forget();
    return this.guard.changes(before, this.#tree).map(({ path }) => path);
  }

  /**
   * Moves out the files that have appeared since the last look, which would otherwise be committed untested or
   * stop the next run. Files that were rewritten join the change, and are returned.
   */
  moveGateOutputAside(): string[] {
    const now = this.guard.snapshot();
    const changes = this.guard.changes(this.#tree, now);
    const added = changes.filter(({ kind }) => kind === 'added').map(({ path }) => path);
    if (added.length > 0) {
      const { folder, paths } = this.guard.setAsideAdded(added);
      this.#gateOutputFolder = folder;
      for (const path of paths) this.#gateOutput.add(path);
    }
    this.#tree = added.length > 0 ? this.guard.snapshot() : now;
    if (changes.length > 0) this.forget();
    return changes.filter(({ kind }) => kind !== 'added').map(({ path }) => path);
  }

  override whenKept(action: () => void): void {
    this.#onKept = action;
  }

  /** Ends the guard, and leaves the change in place. */
  keep(): void {
    this.guard.release();
    // A change on a branch of its own has fixed nothing for the person yet.
    if (this.guard.newBranch === undefined) this.#onKept?.();
  }

  override notes(): Note[] {
    if (this.#gateOutput.size === 0) return [];
    return notesOf(
      'gate-output',
      `Moved to ${this.#gateOutputFolder}, as it appeared while the gates ran: ${listPaths([...this.#gateOutput])}. If it is yours, move it back; if a gate writes it, have git ignore it.`,
    );
  }

  #snapshot(): TreeId {
    this.guard.stageSubmodules();
    return this.guard.snapshot();
  }
}
