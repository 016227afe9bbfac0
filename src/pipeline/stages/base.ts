import { installedPath } from '../../config/home.ts';
import type { Failing, Note } from '../../decision/evidence.ts';
import type { Failure } from '../../gates/baseline/assess.ts';
import {
  findBaseline,
  findTestsOnBase,
  type GateRuns,
  rememberRuns,
  tightenBaselines,
} from '../../gates/baseline/baselines.ts';
import { issueOfFailure } from '../../gates/baseline/failure-issue.ts';
import { type Baseline, type GateRun, hasFailed, isClean, lacksFile } from '../../gates/baseline/gate-run.ts';
import type { LeftRed } from '../../gates/baseline/left-red.ts';
import { closeBreaks, findLeftRed, noteLeftRed, openBreaks } from '../../gates/baseline/open-breaks.ts';
import { gateKey, type ProjectGate } from '../../gates/project-gate.ts';
import type { GateOutcome } from '../../gates/run/run-with-retries.ts';
import type { BaseMeasurement } from '../base-on-demand.ts';
import { findAccepted, forgetMended, noteHandedOver, withAccepted, withoutRejected } from '../handed-over.ts';
import type { Job } from '../job.ts';
import type { Change } from '../plan.ts';

const HOW_TO_REPORT =
  'Have it write a report to $QGATE_REPORT, and qgate can tell its old failures from new ones.';

const HOW_TO_COPY =
  'If git ignores it, list it under workspace.copy in qgate.yaml. If the test fails in your checkout too, run `qgate baseline`.';

const HOW_TO_SET_UP =
  'So its old failures cannot be told from new ones. If the gate worked in your checkout before the change, the workspace lacks something: see workspace.setup and workspace.copy in qgate.yaml.';

/** Nobody reads more than this in a request. `qgate baseline` accepts any number. */
const MOST_LISTED = 100;

/** What is known of a change's base, for the length of one evaluation. It measures only what it must, and that once. */
export class BaseKnowledge {
  readonly #job: Job;
  readonly #change: Change;
  readonly #gates: readonly ProjectGate[];
  readonly #measurements = new Map<ProjectGate, Promise<BaseMeasurement>>();
  readonly #accepted = new Map<ProjectGate, Failure[]>();

  constructor(job: Job, change: Change, gates: readonly ProjectGate[]) {
    this.#job = job;
    this.#change = change;
    this.#gates = gates;
  }

  /** The failures that a red gate may excuse. With `mayMeasure` false, it gives only what is known already. */
  async baselineOf(
    job: Job,
    gate: ProjectGate,
    run: GateRun,
    { mayMeasure }: { mayMeasure: boolean },
  ): Promise<Baseline | undefined> {
    const change = this.#change;
    const old = await this.#oldFailures(job, gate, mayMeasure);
    const accepted = await findAccepted(job.store, gate, run, change.approved?.issues);
    if (accepted.length === 0) return old;
    this.#accepted.set(gate, accepted);
    // The tests that passed before show whether the run has stopped early, at an accepted failure.
    const tests = findTestsOnBase(job.store, gate, change)?.filter((test) => !hasFailed(test));
    return withAccepted(old ?? { exitCode: 0, tree: null, tests }, accepted, run);
  }

  /** What was red before the change and is not excused: on its measured base, or when an earlier turn was sent back. */
  async leftRed(gate: ProjectGate): Promise<LeftRed | undefined> {
    const { store } = this.#job;
    const withheld = (await this.#measurements.get(gate))?.withheld;
    if (withheld) return withheld;
    const left = findLeftRed(store, gate, this.#change);
    return left && withoutRejected(store, gate, left);
  }

  async #oldFailures(job: Job, gate: ProjectGate, mayMeasure: boolean): Promise<Baseline | undefined> {
    const change = this.#change;
    const known = findBaseline(job.store, gate, change);
    const measured = change.measured?.get(gate.label);
    const isSettled = measured ? isClean(measured) : known || change.base === null || !mayMeasure;
    if (isSettled) return known;
    const before = job.config.parallel ? [] : this.#gates.slice(0, this.#gates.indexOf(gate));
    const earlier = before.filter(({ project }) => project.folder === gate.project.folder);
    const measuring =
      this.#measurements.get(gate) ??
      import('../base-on-demand.ts').then(({ doubtMeasured, measureOnDemand }) =>
        measured
          ? doubtMeasured(job, change, gate, earlier, measured)
          : measureOnDemand(job, change, gate, earlier),
      );
    this.#measurements.set(gate, measuring);
    return (await measuring).baseline;
  }

  /** What the person should know of the measurements, and of the gates that are red just as they were on the base. */
  async notes(outcomes: Map<ProjectGate, GateOutcome>): Promise<Note[]> {
    const notes: Note[] = [];
    for (const [gate, measuring] of this.#measurements) {
      const { check, run, failures = [] } = outcomes.get(gate) ?? {};
      if (check?.status === 'pass') continue;
      const { baseline, notes: own = [], lackingFiles = [] } = await measuring;
      notes.push(...own);
      // The change may have removed an ignored file, which no workspace can show.
      const isLacking = failures.some(
        (failure) => 'status' in failure && lacksFile(failure) && lackingFiles.includes(failure.id),
      );
      if (isLacking && own.length === 0 && !('outer' in this.#job)) {
        const text = `A test of the gate "${gate.label}" cannot find a file or a module. It fails on the base too, but the workspace there may just lack it, so the test is not excused. If it failed in your checkout before the change, run \`qgate baseline\`.`;
        notes.push({ cause: 'base', text });
      }
      if (own.length === 0 && baseline?.invalidReason && run?.tests && !run.invalidReason) {
        const text = `On the base, the gate "${gate.label}" ${baseline.invalidReason.replace(/\.$/, '')}. ${HOW_TO_SET_UP}`;
        notes.push({ cause: 'base', text });
      }
    }
    for (const [{ label }, { isAsOnBase, failures = [] }] of outcomes) {
      if ('outer' in this.#job && failures.some((failure) => 'status' in failure && lacksFile(failure)))
        notes.push({
          cause: 'base',
          text: `A test of the gate "${label}" cannot find a file or a module in its workspace. ${HOW_TO_COPY}`,
        });
      if (!isAsOnBase) continue;
      const { sayOnce } = await import('../base-on-demand.ts');
      notes.push(
        ...sayOnce(
          this.#job,
          `The gate "${label}" fails with and without the change. ${HOW_TO_REPORT} See ${installedPath('docs/reference/reports.md')}.`,
        ),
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
      return check?.status === 'pass' || check?.cause === 'inconclusive' || check?.cause === 'not-needed';
    };
    // Only a hook has a gate choose its tests from the base of its open break.
    const hasMetBreak = (gate: ProjectGate) => {
      const { run, check } = outcomes.get(gate) ?? {};
      const isWhole = !run?.isPartial && check?.cause !== 'not-needed';
      return isAccountedFor(gate) && (isAgentTurn || isWhole);
    };
    return () => {
      const runs = runsOf(outcomes);
      tightenBaselines(store, runs);
      this.#updateHandedOver(outcomes);
      if (root === null) return;
      closeBreaks(store, root, this.#gates.filter(hasMetBreak));
      if (tree === undefined) return;
      rememberRuns(store, runs, tree);
      for (const [gate, run] of runs) {
        if (this.#measurements.has(gate) && isAccountedFor(gate) && !run.isPartial)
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
      // A hook that was cut short has sent no agent back.
      if (job.signal?.aborted) return;
      for (const gate of broken) {
        const { run, failures = [] } = outcomes.get(gate) ?? {};
        const { symptom, invalidReason } = run ?? {};
        if (run) noteLeftRed(store, gate, change, { atMs: Date.now(), failures, symptom, invalidReason });
      }
    };
  }

  /** The failures of an approved change become known once it stays, and any stops being known once it has passed. */
  #updateHandedOver(outcomes: Map<ProjectGate, GateOutcome>): void {
    const { store } = this.#job;
    const { approved } = this.#change;
    for (const [gate, { check, run }] of outcomes) {
      // The cache keeps no run of a gate that has no report.
      if (run || check.cached) forgetMended(store, gate, run ?? { exitCode: 0 });
      const accepted = this.#accepted.get(gate);
      if (approved && accepted) noteHandedOver(store, asFailing(gate, accepted), approved);
    }
  }
}

export function runsOf(outcomes: Map<ProjectGate, GateOutcome>): GateRuns {
  return new Map([...outcomes].flatMap(([gate, { run }]) => (run ? [[gate, run]] : [])));
}

/** What a person would be asked to accept of a gate, if the agent handed over. */
export function failingIn(gate: ProjectGate, { check, failures = [] }: GateOutcome): Failing[] {
  if (check.status !== 'fail' && check.cause !== 'left-red') return [];
  return asFailing(gate, failures.length > 0 ? failures.slice(0, MOST_LISTED) : [undefined]);
}

function asFailing(gate: ProjectGate, failures: readonly (Failure | undefined)[]): Failing[] {
  const place = { gate: gateKey(gate), root: gate.project.root };
  return failures.map((failure) => ({ ...place, issue: issueOfFailure(gate, failure) }));
}
