import { hasSameFiles, type NotedFiles, noteFiles } from '../../git/same-files.ts';
import type { TreeState } from '../../git/tree-state.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';
import type { ProjectGate } from '../project-gate.ts';
import type { Inputs } from './read-inputs.ts';

/** Longer than any green result lives. */
export const RECORD_LIFETIME_MS = 7 * DAY_MS;

/** Each worktree has a cache of its own, since each has its own ignored files. */
export function slotOf({ project, name }: ProjectGate): string {
  return `${project.folder}:${name}`;
}

/**
 * The part of a cache key that stands for the files. It covers HEAD and the index too. With `overlooksStaging`, files
 * that have only been staged or committed since they passed keep the key under which they did.
 */
export class ContentKeys {
  readonly #overlooksStaging: boolean;
  /** By the top of a working tree: the files on which a gate without `inputs` last passed. */
  readonly #passedFiles;
  /** By slot: the inputs on which a gate last passed. */
  readonly #passedInputs;
  readonly #keysByFingerprint = new Map<string, Promise<string>>();
  #notedFingerprint: string | undefined;

  constructor(store: Store, { overlooksStaging }: { overlooksStaging: boolean }) {
    this.#overlooksStaging = overlooksStaging;
    this.#passedFiles = store.records<NotedFiles>('green-files', RECORD_LIFETIME_MS);
    this.#passedInputs = store.records<{ filesDigest: string; key: string }>(
      'green-inputs',
      RECORD_LIFETIME_MS,
    );
  }

  /** Null if what the gate depends on is not all known. */
  async keyOf(gate: ProjectGate, state: TreeState | null, inputs: Inputs | null): Promise<string | null> {
    if (gate.inputs) {
      const passed = this.#overlooksStaging ? this.#passedInputs.get(slotOf(gate)) : undefined;
      return passed && passed.filesDigest === inputs?.filesDigest ? passed.key : (inputs?.digest ?? null);
    }
    if (!state || !this.#overlooksStaging) return state?.fingerprint ?? null;
    const key = this.#keysByFingerprint.get(state.fingerprint) ?? this.#keyOfTree(state);
    this.#keysByFingerprint.set(state.fingerprint, key);
    return key;
  }

  notePassed(gate: ProjectGate, key: string, state: TreeState, inputs: Inputs | null): void {
    if (inputs?.filesDigest) this.#passedInputs.set(slotOf(gate), { filesDigest: inputs.filesDigest, key });
    else if (key === state.fingerprint && key !== this.#notedFingerprint) {
      this.#passedFiles.set(state.status.root, noteFiles(state));
      this.#notedFingerprint = key;
    }
  }

  async #keyOfTree(state: TreeState): Promise<string> {
    const passed = this.#passedFiles.get(state.status.root);
    if (!passed || passed.fingerprint === state.fingerprint) return state.fingerprint;
    return (await hasSameFiles(passed, state).catch(() => false)) ? passed.fingerprint : state.fingerprint;
  }
}
