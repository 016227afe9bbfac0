import type { GateConfig } from '../../config/config.ts';
import { digest, fingerprint, readContents, wasWrittenSince } from '../../git/fingerprint.ts';
import type { RawPath } from '../../git/raw-path.ts';
import type { Rereading, TreeState } from '../../git/tree-state.ts';
import type { Job } from '../../pipeline/job.ts';
import { DAY_MS } from '../../util/time.ts';
import type { GateRun } from '../baseline/gate-run.ts';

/** Longer than any green result lives. */
const MEASUREMENT_LIFETIME_MS = 7 * DAY_MS;

/** The cache for one reading of the tree. After a fix, make a new one. Without a reading, nothing is cached. */
export class GateCache {
  readonly reading: TreeState | null;
  readonly #folder: string;
  readonly #results;
  readonly #measurements;
  readonly #inputs = new Map<GateConfig, GateInputs>();

  constructor({ project, store }: Job, reading: TreeState | null) {
    this.reading = reading;
    this.#folder = project.folder;
    this.#results = store.greenResults;
    this.#measurements = store.records<{ key: string; measurement: GateRun }>(
      'green',
      MEASUREMENT_LIFETIME_MS,
    );
  }

  /** Notes the gates' inputs. Call it before any of them runs and can change those. */
  async prepare(gates: readonly GateConfig[]): Promise<this> {
    for (const gate of gates.filter(({ cache }) => cache)) {
      const inputs = this.reading && (await inputsOf(gate, this.reading, this.#folder));
      if (inputs) this.#inputs.set(gate, inputs);
    }
    return this;
  }

  isGreen(gate: GateConfig): boolean {
    const inputs = this.#inputs.get(gate);
    return inputs !== undefined && this.#results.has(this.#slotOf(gate), inputs.key);
  }

  /** The tests behind a green result: a change can drop some and still be green. */
  measurementOf(gate: GateConfig): GateRun | undefined {
    const kept = this.#measurements.get(this.#slotOf(gate));
    return kept?.key === this.#inputs.get(gate)?.key ? kept?.measurement : undefined;
  }

  /** Call it before the gate runs, so that neither a red run nor a crash leaves an old green behind. */
  forget(gate: GateConfig): void {
    this.#results.forget(this.#slotOf(gate));
  }

  /** Remembers a gate that has just passed, unless its inputs were written meanwhile. */
  async remember(gate: GateConfig, measurement: GateRun, { later, written }: Rereading): Promise<void> {
    const inputs = this.#inputs.get(gate);
    if (!this.reading || !inputs || written.some(inputs.covers)) return;
    const { atMs, status } = this.reading;
    const { key, ignored } = inputs;
    try {
      if (ignored.some((path) => wasWrittenSince(atMs, status.root, path))) return;
      if ((await inputsOf(gate, later, this.#folder))?.key !== key) return;
      if (measurement.tests) this.#measurements.set(this.#slotOf(gate), { key, measurement });
      this.#results.remember(this.#slotOf(gate), key);
    } catch {
      // The verdict stands; the gate will just run again next time.
    }
  }

  #slotOf({ name }: GateConfig): string {
    return `${this.#folder}:${name}`;
  }
}

/** What a gate's result depends on, as of one reading. */
export interface GateInputs {
  /** Equal only for the same content, gate settings and listed environment variables. */
  key: string;
  covers: (path: RawPath) => boolean;
  /** The files among them that git ignores. */
  ignored: RawPath[];
}

/** Null when the gate's inputs are not all known. `folder` is where its `inputs` start from. */
export async function inputsOf(
  gate: GateConfig,
  { status, fingerprint: print }: TreeState,
  folder: string,
): Promise<GateInputs | null> {
  if (!gate.inputs) return { key: keyOf(gate, print), covers: () => true, ignored: [] };
  const { narrowStatus } = await import('./narrow-status.ts');
  const narrowed = await narrowStatus(status, gate.inputs, folder);
  if (!narrowed) return null;
  const { covers, ignored } = narrowed;
  return { key: keyOf(gate, fingerprint(narrowed, await readContents(narrowed))), covers, ignored };
}

/** A name for a gate's run on some content. */
export function keyOf(gate: GateConfig, content: string): string {
  // Hashed, since they may be secrets.
  const variables = gate.env && digest(JSON.stringify(gate.env.map((name) => process.env[name] ?? null)));
  // An agent chooses the environment of its own checks, so their results are good for it alone.
  return JSON.stringify([gate, variables, process.env.QGATE_AGENT, content]);
}
