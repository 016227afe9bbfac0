import type { Note } from '../../decision/evidence.ts';
import {
  findBaseline,
  type GateRuns,
  rememberRuns,
  tightenBaselines,
} from '../../gates/baseline/baselines.ts';
import type { Baseline } from '../../gates/baseline/gate-run.ts';
import { closeBreaks, openBreaks } from '../../gates/baseline/open-breaks.ts';
import type { ProjectGate } from '../../gates/project-gate.ts';
import type { GateOutcome } from '../../gates/run/run-with-retries.ts';
import type { BaseMeasurement } from '../base-on-demand.ts';
import type { Job } from '../job.ts';
import type { Change } from '../plan.ts';

const HOW_TO_REPORT =
  'Have it write a report to $QGATE_REPORT, and qgate can tell its old failures from new ones. See docs/reports.md in the package.';

/** What is known of a change's base, for the length of one evaluation. It measures only what it must, and that once. */
export class BaseKnowledge {
  readonly #job: Job;
  readonly #change: Change;
  readonly #gates: readonly ProjectGate[];
  readonly #measurements = new Map<ProjectGate, Promise<BaseMeasurement>>();

  constructor(job: Job, change: Change, gates: readonly ProjectGate[]) {
    this.#job = job;
    this.#change = change;
    this.#gates = gates;
  }

  /** The failures that a red gate may excuse. With `mayMeasure` false, it gives only what is known already. */
  async baselineOf(
    job: Job,
    gate: ProjectGate,
    { mayMeasure }: { mayMeasure: boolean },
  ): Promise<Baseline | undefined> {
    const change = this.#change;
    const known = findBaseline(job.store, gate, change);
    if (known || change.base === null || !mayMeasure) return known;
    const before = job.config.parallel ? [] : this.#gates.slice(0, this.#gates.indexOf(gate));
    const earlier = before.filter(({ project }) => project.folder === gate.project.folder);
    const measuring =
      this.#measurements.get(gate) ??
      import('../base-on-demand.ts').then(({ measureOnDemand }) =>
        measureOnDemand(job, change, gate, earlier),
      );
    this.#measurements.set(gate, measuring);
    return (await measuring).baseline;
  }

  /** What the person should know of the measurements, and of the gates that are red just as they were on the base. */
  async notes(outcomes: Map<ProjectGate, GateOutcome>): Promise<Note[]> {
    const notes = (await Promise.all(this.#measurements.values())).flatMap((each) => each.notes ?? []);
    for (const [{ label }, { isAsOnBase }] of outcomes) {
      if (!isAsOnBase) continue;
      const { sayOnce } = await import('../base-on-demand.ts');
      notes.push(
        ...sayOnce(this.#job, `The gate "${label}" fails with and without the change. ${HOW_TO_REPORT}`),
      );
    }
    return notes;
  }

  /** Records what a change that stays has shown: which failures are gone, and which gates an agent has left broken. */
  async learn(
    outcomes: Map<ProjectGate, GateOutcome>,
    tree: string | undefined,
    { isAgentTurn = false },
  ): Promise<() => void> {
    const [job, change] = [this.#job, this.#change];
    const { store } = job;
    const { root } = change.workspace;
    const onDemand = this.#measurements.size > 0 ? await import('../base-on-demand.ts') : undefined;
    const isAccountedFor = (gate: ProjectGate) => {
      const check = outcomes.get(gate)?.check;
      return check?.status === 'pass' || check?.cause === 'inconclusive';
    };
    return () => {
      const runs = runsOf(outcomes);
      tightenBaselines(store, runs);
      if (root === null) return;
      closeBreaks(store, root, this.#gates.filter(isAccountedFor));
      if (tree === undefined) return;
      rememberRuns(store, runs, tree);
      for (const [gate, run] of runs) {
        if (this.#measurements.has(gate) && isAccountedFor(gate))
          onDemand?.rememberForSession(job, change, gate, { ...run, tree, isMeasured: true });
      }
      if (!isAgentTurn || change.base === null) return;
      const { lastTested: base = change.base, startedAtMs, isEnvironmentChanged } = change;
      const broken = this.#gates.filter((gate) => !isAccountedFor(gate));

      openBreaks(
        store,
        { root, base, startedAtMs, isEnvironmentChanged },
        new Map(broken.map((gate) => [gate, outcomes.get(gate)?.broken ?? []])),
      );
    };
  }
}

export function runsOf(outcomes: Map<ProjectGate, GateOutcome>): GateRuns {
  return new Map([...outcomes].flatMap(([gate, { run }]) => (run ? [[gate, run]] : [])));
}
