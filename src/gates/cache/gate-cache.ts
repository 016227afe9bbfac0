import { fingerprint, readContents, wasWrittenSince } from '../../git/fingerprint.ts';
import type { RawPath } from '../../git/raw-path.ts';
import type { Rereading, TreeState } from '../../git/tree-state.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';
import { fromStored, type GateRun, type Stored, toStored } from '../baseline/gate-run.ts';
import { type ProjectGate, runKey } from '../project-gate.ts';

/** Longer than any green result lives. */
const RUN_LIFETIME_MS = 7 * DAY_MS;

/** What a gate's result depends on, in one state of the tree. */
interface GateInputs {
  key: string;
  covers: (path: RawPath) => boolean;
  /** The files among them that git ignores. */
  ignored: RawPath[];
}

/** The green results that hold for one state of the tree. After a fix, make a new one. Without a state, it is empty. */
export class GateCache {
  readonly #state: TreeState | null;
  readonly #results;
  readonly #runs;
  readonly #inputs = new Map<ProjectGate, GateInputs>();

  constructor(store: Store, state: TreeState | null) {
    this.#state = state;
    this.#results = store.greenResults;
    this.#runs = store.records<{ key: string; measurement: Stored<GateRun> }>('green', RUN_LIFETIME_MS);
  }

  /** Notes the gates' inputs. Call it before any of them runs and can change those. */
  async prepare(gates: readonly ProjectGate[]): Promise<this> {
    for (const gate of gates.filter(({ cache }) => cache)) {
      const inputs = this.#state && (await inputsOf(gate, this.#state));
      if (inputs) this.#inputs.set(gate, inputs);
    }
    return this;
  }

  isGreen(gate: ProjectGate): boolean {
    const inputs = this.#inputs.get(gate);
    return inputs !== undefined && this.#results.has(slotOf(gate), inputs.key);
  }

  /** The run behind a green result. Its tests still matter, since a change can drop some and stay green. */
  runOf(gate: ProjectGate): GateRun | undefined {
    const kept = this.#runs.get(slotOf(gate));
    return kept && kept.key === this.#inputs.get(gate)?.key ? fromStored(kept.measurement) : undefined;
  }

  /** Call it before the gate runs, so that neither a red run nor a crash leaves an old green behind. */
  forget(gate: ProjectGate): void {
    this.#results.forget(slotOf(gate));
  }

  /** Remembers a gate that has just passed, unless its inputs were written meanwhile. */
  async remember(gate: ProjectGate, run: GateRun, { later, written }: Rereading): Promise<void> {
    const inputs = this.#inputs.get(gate);
    if (!this.#state || !inputs || written.some(inputs.covers)) return;
    const { atMs, status } = this.#state;
    const { key, ignored } = inputs;
    try {
      if (ignored.some((path) => wasWrittenSince(atMs, status.root, path))) return;
      if ((await inputsOf(gate, later))?.key !== key) return;
      if (run.tests) this.#runs.set(slotOf(gate), { key, measurement: toStored(run) });
      this.#results.remember(slotOf(gate), key);
    } catch {
      // The result stands, and the gate will only run again next time.
    }
  }
}

/** Each worktree has a cache of its own, since each has its own ignored files. */
function slotOf({ project, name }: ProjectGate): string {
  return `${project.folder}:${name}`;
}

/** Null when the gate's inputs are not all known. */
async function inputsOf(gate: ProjectGate, state: TreeState): Promise<GateInputs | null> {
  if (!gate.inputs) return { key: runKey(gate, state.fingerprint), covers: () => true, ignored: [] };
  const { narrowStatus } = await import('./narrow-status.ts');
  const narrowed = await narrowStatus(state.status, gate.inputs, gate.project.folder);
  if (!narrowed) return null;
  const { covers, ignored } = narrowed;
  return { key: runKey(gate, fingerprint(narrowed, await readContents(narrowed))), covers, ignored };
}
