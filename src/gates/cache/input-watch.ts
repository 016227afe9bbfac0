import type { Project } from '../../config/locate.ts';
import { readTree, type TreeState } from '../../git/tree-state.ts';
import type { ProjectGate } from '../project-gate.ts';
import type { Inputs } from './read-inputs.ts';

/** The files as they stand until the next gate ends. Each part is read when it is first asked for. */
interface Moment {
  state?: Promise<TreeState | null>;
  /** By the list of patterns. */
  inputs: Map<string, Promise<Inputs | null>>;
}

/** Keeps track of the gates' inputs while gates run, since one gate may write what another reads. */
export class InputWatch {
  readonly #root: string | null;
  #moment: Moment = { inputs: new Map() };
  /** For each gate that names inputs: those that its result stands for. */
  readonly #judged = new Map<ProjectGate, Inputs | null>();
  /** The gates that are running, and whether each has had the files to itself. */
  readonly #isAlone = new Map<ProjectGate, boolean>();

  constructor(root: string | null) {
    this.#root = root;
  }

  /** Starts again from a state of the tree that has just been read. */
  reset(state: TreeState | null): void {
    this.#moment = { state: Promise.resolve(state), inputs: new Map() };
  }

  state(): Promise<TreeState | null> {
    this.#moment.state ??= readTree(this.#root);
    return this.#moment.state;
  }

  /** The files that some patterns name. Null if there are no patterns, or the tree cannot be read. */
  async read({ folder }: Project, patterns: readonly string[] | undefined): Promise<Inputs | null> {
    if (!patterns) return null;
    const key = JSON.stringify([folder, patterns]);
    const reading =
      this.#moment.inputs.get(key) ??
      Promise.all([this.state(), import('./read-inputs.ts')])
        .then(([state, { readInputs }]) => state && readInputs(state.status, folder, patterns))
        .catch(() => null);
    this.#moment.inputs.set(key, reading);
    return reading;
  }

  /** Reads a gate's inputs, and notes them as those that its result will stand for. */
  async note(gate: ProjectGate): Promise<Inputs | null> {
    const inputs = await this.read(gate.project, gate.inputs);
    this.#judged.set(gate, inputs);
    return inputs;
  }

  /** Runs a gate, after which every file may have changed. */
  async during<T>(gate: ProjectGate, run: () => Promise<T>): Promise<T> {
    for (const other of this.#isAlone.keys()) this.#isAlone.set(other, false);
    this.#isAlone.set(gate, this.#isAlone.size === 0);
    const result = await run();
    this.#moment = { inputs: new Map() };
    // What a gate writes among its own inputs does not outdate its result.
    if (this.#isAlone.get(gate)) {
      const inputs = await this.read(gate.project, gate.inputs);
      // A gate that started during this reading may have written some of what it shows.
      if (this.#isAlone.get(gate)) this.#judged.set(gate, inputs);
    }
    this.#isAlone.delete(gate);
    return result;
  }

  /**
   * The gates whose inputs something else has written since they read them. Tracked files are left out, since
   * every gate runs again for those, and so are removed ones, since a last gate may well clean up.
   */
  async findOutdated(gates: readonly ProjectGate[]): Promise<ProjectGate[]> {
    const outdated = await Promise.all(gates.map((gate) => this.#isOutdated(gate)));
    return gates.filter((_gate, at) => outdated[at]);
  }

  async #isOutdated(gate: ProjectGate): Promise<boolean> {
    const judged = this.#judged.get(gate);
    const now = judged && (await this.read(gate.project, gate.inputs));
    if (!judged || !now || now === judged) return false;
    return (['untracked', 'unseen'] as const).some((kind) =>
      [...now[kind]].some(([path, content]) => judged[kind].get(path) !== content),
    );
  }
}
