import type { Config, GateConfig } from '../../config/config.ts';
import type { Project } from '../../config/locate.ts';
import { type Contents, digestContents, wasTargetWrittenSince } from '../../git/fingerprint.ts';
import type { Rereading, TreeState } from '../../git/tree-state.ts';
import type { Store } from '../../store/store.ts';
import type { GateRun } from '../baseline/gate-run.ts';
import { recordsWithLists } from '../baseline/packed-lists.ts';
import { fromStored, type Stored, toStored } from '../baseline/stored-run.ts';
import { readEnvFiles } from '../env-files.ts';
import { type ProjectGate, runKey } from '../project-gate.ts';
import { ContentKeys, RECORD_LIFETIME_MS, slotOf } from './content-keys.ts';
import type { InputWatch } from './input-watch.ts';
import type { Inputs } from './read-inputs.ts';

interface CacheContext {
  store: Store;
  config: Config;
  project: Project;
  /** Set only for a hook. */
  hookDeadlineAtMs?: number;
}

/** What a gate's result depends on, at one moment. */
interface Reading {
  atMs: number;
  /** Null if the gate's inputs are not all known, so that it cannot be cached. */
  key: string | null;
  /** Null if the gate names none, and so depends on the whole tree. */
  inputs: Inputs | null;
  envFiles: Contents;
  /** The commit that the gate is given as `$QGATE_BASE`. */
  base?: string;
}

/** The green results that hold for one pass over the gates. After a fix, make a new one. Without a state, it is empty. */
export class GateCache {
  readonly #store: Store;
  readonly #isParallel: boolean;
  /** The gates of the `qgate.yaml` in a folder. A plan may hold those of several. */
  readonly #gatesIn: (folder: string) => readonly GateConfig[];
  readonly #watch: InputWatch;
  readonly #start: TreeState | null;
  readonly #results;
  readonly #runs;
  readonly #outputs;
  readonly #contents: ContentKeys;
  readonly #readings = new Map<ProjectGate, Reading>();

  constructor(
    { store, config, project, hookDeadlineAtMs }: CacheContext,
    gates: readonly ProjectGate[],
    watch: InputWatch,
    start: TreeState | null,
  ) {
    this.#store = store;
    this.#isParallel = config.parallel;
    // A gate that this plan leaves out still reads what the others build.
    this.#gatesIn = (folder) =>
      folder === project.folder ? config.gates : gates.filter((gate) => gate.project.folder === folder);
    this.#watch = watch;
    this.#start = start;
    this.#results = store.greenResults;
    this.#runs = recordsWithLists<{ key: string; measurement: Stored<GateRun> }>(
      store,
      'green',
      RECORD_LIFETIME_MS,
    );
    this.#outputs = store.records<string>('green-output', RECORD_LIFETIME_MS);
    // `check` may serve a git hook, whose gates read what is staged.
    this.#contents = new ContentKeys(store, { overlooksStaging: hookDeadlineAtMs !== undefined });
    watch.reset(start);
  }

  /** Reads a gate's inputs, and says whether it has passed on them. Call it just before the gate would run. */
  async lookUp(gate: ProjectGate, base?: string): Promise<boolean> {
    const atMs = Date.now();
    const inputs = await this.#watch.note(gate);
    const holdsIn = async (state: TreeState | null) => {
      const reading = {
        ...readingOf(gate, await this.#contents.keyOf(gate, state, inputs), { inputs, base }),
        atMs,
      };
      this.#readings.set(gate, reading);
      return reading.key !== null && this.#results.has(slotOf(gate), reading.key);
    };
    // Reading the whole tree again after another gate is worth it only if that may spare this one.
    if (!(await holdsIn(this.#start))) return false;
    const now = await this.#watch.state();
    if (now !== this.#start && !(await holdsIn(now))) return false;
    const output = await this.#outputOf(gate);
    return output === null || output === this.#outputs.get(slotOf(gate));
  }

  /** The run behind a green result. Its tests still matter, since a change can drop some and stay green. */
  runOf(gate: ProjectGate): GateRun | undefined {
    const kept = this.#runs.get(slotOf(gate));
    return kept && kept.key === this.#readings.get(gate)?.key
      ? fromStored(this.#store, kept.measurement)
      : undefined;
  }

  /** Runs a gate. Its result is forgotten first, so that neither a red run nor a crash leaves an old green behind. */
  replace<T>(gate: ProjectGate, run: () => Promise<T>): Promise<T> {
    this.#results.forget(slotOf(gate));
    return this.#watch.during(gate, run);
  }

  /** Remembers a gate that has just passed, unless its inputs were written meanwhile. */
  async remember(gate: ProjectGate, run: GateRun, { later, written }: Rereading): Promise<void> {
    const reading = this.#readings.get(gate);
    if (!reading?.key) return;
    const { atMs, key, inputs, envFiles, base } = reading;
    try {
      if (written.some((path) => inputs?.tracked.has(path) ?? true)) return;
      const others = [...envFiles, ...(inputs?.untracked ?? []), ...(inputs?.unseen ?? [])];
      if (others.some(([path]) => wasTargetWrittenSince(atMs, later.status.root, path))) return;
      const inputsNow = await this.#watch.read(gate.project, gate.inputs);
      const content = await this.#contents.keyOf(gate, later, inputsNow);
      if (!content || readingOf(gate, content, { inputs: inputsNow, base }).key !== key) return;
      this.#contents.notePassed(gate, content, later, inputsNow);
      await this.rememberOutput(gate);
      if (run.tests || run.isPartial) this.#runs.set(slotOf(gate), { key, measurement: toStored(run) });
      this.#results.remember(slotOf(gate), key);
    } catch {
      // The result stands, and the gate will only run again next time.
    }
  }

  /** Notes what the gates have left behind. For a gate that was reused, this keeps another's build from voiding it. */
  async rememberOutput(gate: ProjectGate): Promise<void> {
    const output = await this.#outputOf(gate, this.#readings);
    if (output !== null) this.#outputs.set(slotOf(gate), output);
  }

  /**
   * A digest of what a gate may have built: the files that git does not show, among the inputs of the gates after
   * or beside it. If those were removed or replaced, skipping it would have the others judge the wrong files.
   * A file that one of them has `read` counts even if it is gone by now. Null if none of them names inputs.
   */
  async #outputOf(gate: ProjectGate, read?: Map<ProjectGate, Reading>): Promise<string | null> {
    const { folder } = gate.project;
    const gates = this.#gatesIn(folder);
    const position = gates.findIndex(({ name }) => name === gate.name);
    const readers = gates.filter(
      ({ inputs }, at) => inputs && (this.#isParallel ? at !== position : at > position),
    );
    if (readers.length === 0) return null;
    const files = await Promise.all(
      readers.map(async ({ name, inputs }) => {
        const earlier = [...(read ?? [])].find(
          ([reader]) => reader.project.folder === folder && reader.name === name,
        )?.[1].inputs;
        const now = await this.#watch.read(gate.project, inputs);
        return [...(earlier?.unseen ?? []), ...(now?.unseen ?? [])];
      }),
    );
    // With the key, it cannot vouch for a later green result that was stored without it.
    return `${digestContents(new Map(files.flat()))} ${this.#readings.get(gate)?.key}`;
  }
}

function readingOf(
  gate: ProjectGate,
  content: string | null,
  { inputs, base }: Pick<Reading, 'inputs' | 'base'>,
): Omit<Reading, 'atMs'> {
  if (!gate.cache || !content) return { key: null, inputs, envFiles: new Map() };
  const envFiles = readEnvFiles(gate);
  return { key: runKey(gate, content + digestContents(envFiles) + (base ?? '')), inputs, envFiles, base };
}
