import type { GateConfig } from '../config/config.ts';
import { digest, fingerprint, writtenSince } from '../git/fingerprint.ts';
import type { RawPath } from '../git/raw-path.ts';
import { readStatus, type TreeStatus } from '../git/status.ts';

/** What a gate's result depends on, as of one reading. */
export interface GateInputs {
  /** Equal only for the same content, gate settings and listed environment variables. */
  key: string;
  covers: (path: RawPath) => boolean;
  uncertain: RawPath[];
}

/** A working tree at one moment. Git starts on it at once, while the caller does other work. */
export class TreeReading {
  readonly #root: string;
  readonly #folder: string;
  readonly #atMs = Date.now();
  readonly #status: Promise<TreeStatus | null>;
  #fingerprint: Promise<string> | undefined;

  /** `folder` is where the gates' `inputs` start from. */
  constructor(root: string, folder: string) {
    this.#root = root;
    this.#folder = folder;
    // A tree that git will not read, such as another user's, can still be checked. It just has no cache.
    this.#status = readStatus(root).catch(() => null);
  }

  /** Null when the gate's inputs are not all known. */
  async inputsOf(gate: GateConfig): Promise<GateInputs | null> {
    const status = await this.#status;
    if (!status) return null;
    const keyFor = (content: string) => {
      // Hashed, since they may be secrets.
      const variables = gate.env && digest(JSON.stringify(gate.env.map((name) => process.env[name] ?? null)));
      // An agent chooses the environment of its own checks, so their results are good for it alone.
      return JSON.stringify([gate, variables, process.env.QGATE_AGENT, content]);
    };
    if (!gate.inputs) {
      this.#fingerprint ??= fingerprint(status);
      return { key: keyFor(await this.#fingerprint), covers: () => true, uncertain: status.uncertain };
    }
    const { narrowStatus } = await import('./narrow-status.ts');
    const narrowed = await narrowStatus(status, gate.inputs, this.#folder);
    return narrowed && { ...narrowed, key: keyFor(await fingerprint(narrowed)) };
  }

  /** Reads the tree again, and keeps those gates whose inputs nothing has touched since this reading. */
  async untouched<G extends GateConfig>(gates: ReadonlyMap<G, GateInputs>): Promise<Map<G, GateInputs>> {
    const later = new TreeReading(this.#root, this.#folder);
    const uncertain = new Set([...gates.values()].flatMap((inputs) => inputs.uncertain));
    const written = await writtenSince(this.#atMs, this.#root, [...uncertain]);
    const kept = new Map<G, GateInputs>();
    for (const [gate, inputs] of gates) {
      if (!written.some(inputs.covers) && (await later.inputsOf(gate))?.key === inputs.key)
        kept.set(gate, inputs);
    }
    return kept;
  }
}
