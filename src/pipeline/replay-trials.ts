import { closeSync, openSync, readSync } from 'node:fs';
import type { Check, Issue } from '../decision/decision.ts';
import type { TestedChange } from '../decision/evidence.ts';
import { messageOf } from '../errors.ts';
import { lastRunOn } from '../gates/baseline/baselines.ts';
import { type GateRun, isClean, newFailures } from '../gates/baseline/gate-run.ts';
import { gateKey, type ProjectGate, runKey } from '../gates/project-gate.ts';
import { comparableTo } from '../gates/run/selected-tests.ts';
import type { FileChange } from '../integrity/read-changes.ts';
import { plainText } from '../process/plain-text.ts';
import { describeProofs, notReplayed } from '../replay/describe-proofs.ts';
import { findRemovedFeature } from '../replay/find-removed-feature.ts';
import { PROSE } from '../replay/find-test-support.ts';
import { judgeReplay, suspectsIn, type Trial } from '../replay/judge-replay.ts';
import { treeWithNewChecks, treeWithOldChecks } from '../replay/mix-trees.ts';
import { type CheckFile, checksOf, type SplitChange } from '../replay/split-change.ts';
import type { GateTrace } from '../replay/trace-gate.ts';
import type { Store } from '../store/store.ts';
import { DAY_MS } from '../util/time.ts';
import type { Job } from './job.ts';
import type { Change } from './plan.ts';
import { commitHolding, type RunElsewhere, runOnCommit } from './run-on-commit.ts';

/** Enough for the stops of one turn, each of which may leave another tree. */
const RESULTS_KEPT = 8;
const LONGEST_OUTPUT_BYTES = 1024 * 1024;

/** By gate: what replay has lately shown, the newest first. */
const resultsIn = (store: Store) => store.records<{ key: string; issues: Issue[] }[]>('replayed', DAY_MS);

/** A change, told apart into checks and product, and what its gates lead to. */
export interface ReplayedChange extends TestedChange {
  split: SplitChange;
  traces: ReadonlyMap<ProjectGate, GateTrace>;
}

/** Runs a change's gates on trees that mix its two sides. No gate runs twice on one tree, unless to confirm a failure. */
export class ReplayTrials {
  readonly #job: Job;
  readonly #change: Change;
  readonly #replayed: ReplayedChange;
  readonly #trials = new Map<string, Trial>();

  constructor(job: Job, change: Change, replayed: ReplayedChange) {
    this.#job = job;
    this.#change = change;
    this.#replayed = replayed;
  }

  /** What the old form of a green gate's checks says of the new product. `now` is its run on the change. */
  async replay(gate: ProjectGate, now: GateRun): Promise<Issue[]> {
    const { worktree } = this.#change.workspace;
    const { base, tree, split } = this.#replayed;
    const checks = this.#checksOf(gate);
    const known = this.#change.measured?.get(gate.label) ?? lastRunOn(this.#job.store, gate, base);
    // With the product untouched, whatever made a failing test pass lies among the checks, however harmless it looks.
    const isUnexplained =
      split.product.every(({ path }) => PROSE.test(path)) &&
      newFailures(comparableTo(now, known?.tests ?? []), now.tests).length > 0;
    const edits = checks.filter(({ altersOldChecks }) => altersOldChecks || isUnexplained);
    if (edits.length === 0) return [];

    try {
      const oldChecks = treeWithOldChecks(worktree, this.#replayed, checks);
      if (oldChecks === base && known && isClean(known)) return [];
      const recalled = this.#recall(gate, oldChecks) ?? this.#recall(gate, `${base} ${tree}`);
      if (recalled) return recalled;

      this.#job.onProgress?.({ type: 'replay-started', name: gate.label, checks: 'old' });
      const canRunBase =
        this.#job.config.workspace?.setup !== undefined || !split.product.some(changesInstalledPackages);
      // Every trial runs all the tests, so one that fails there would seem to be gone from a run that did not choose it.
      if (now.isPartial && !(await this.#run(gate, oldChecks)).isGreen)
        now = (await this.#run(gate, tree)).run;
      let replays = 0;
      const proofs = await judgeReplay(now, {
        oldChecks: () => this.#run(gate, oldChecks, { isRerun: replays++ > 0 }),
        base: async () =>
          canRunBase ? this.#run(gate, base) : known && { run: known, isGreen: false, output: '' },
        newChecks: async () =>
          canRunBase ? this.#run(gate, treeWithNewChecks(worktree, this.#replayed, checks)) : undefined,
        control: () => this.#run(gate, tree),
        productHas: (word) => split.product.some(({ after }) => after?.split(/[^\w$]+/).includes(word)),
      });
      const issues = describeProofs(proofs, {
        gate: gate.label,
        now,
        edits,
        findRemovedFeature: () => findRemovedFeature(worktree, edits, split.product),
      });
      // Old checks that are green on this product stay so however the new ones are edited further.
      const isGreen = replays === 1 && (await this.#run(gate, oldChecks)).isGreen;
      if (!proofs.some(({ rule }) => rule === 'not-replayed'))
        this.#remember(gate, isGreen ? oldChecks : `${base} ${tree}`, issues);
      return issues;
    } catch (error) {
      return [notReplayed(gate.label, messageOf(error))];
    }
  }

  /** Whether a gate is green with its checks as they were. */
  async passesWithOldChecks(gate: ProjectGate): Promise<boolean> {
    const { worktree } = this.#change.workspace;
    // A script may call others that have moved along with it, and that nothing shows to be checks.
    const { checks, product } = this.#replayed.split;
    const arrived = new Set(
      [...checks, ...product].flatMap(({ before, after }) => (before === null ? [after] : [])),
    );
    const moved = product
      .filter(({ before, after }) => after === null && arrived.has(before))
      .map((file): CheckFile => ({ ...file, role: 'script', altersOldChecks: true, addsTests: false }));
    const oldChecks = treeWithOldChecks(worktree, this.#replayed, [...this.#checksOf(gate), ...moved]);
    return oldChecks !== this.#replayed.tree && (await this.#run(gate, oldChecks)).isGreen;
  }

  /** Whether the new form of a green gate's checks finds anything wrong with the old product, besides what the old form found. */
  async failsOnOldProduct(gate: ProjectGate, now: GateRun): Promise<boolean> {
    const { worktree } = this.#change.workspace;
    const newChecks = treeWithNewChecks(worktree, this.#replayed, this.#checksOf(gate));
    this.#job.onProgress?.({ type: 'replay-started', name: gate.label, checks: 'new' });
    return suspectsIn(await this.#run(gate, newChecks), now).length > 0;
  }

  #checksOf(gate: ProjectGate): CheckFile[] {
    const trace = this.#replayed.traces.get(gate);
    return trace ? checksOf(this.#replayed.split, trace) : [];
  }

  /** The gates before this one run first if they may build something that it needs. */
  async #run(gate: ProjectGate, tree: string, { isRerun = false } = {}): Promise<Trial> {
    const keyOf = ({ label }: ProjectGate) => `${tree} ${label}`;
    const known = isRerun ? undefined : this.#trials.get(keyOf(gate));
    if (known) return known;
    const all = [...this.#replayed.traces];
    const before = this.#job.config.parallel
      ? []
      : all.slice(
          0,
          all.findIndex(([each]) => each === gate),
        );
    const builders = before.flatMap(([each, { kind }]) =>
      each.project.folder === gate.project.folder && (kind === 'build' || kind === 'unknown') ? each : [],
    );
    const { ofEarlier, ...own } = await runOnCommit(
      this.#job,
      commitHolding(this.#job, tree),
      gate,
      builders,
    );
    for (const [each, run] of ofEarlier) this.#trials.set(keyOf(each), trialOf(run));
    const trial = trialOf(own);
    this.#trials.set(keyOf(gate), trial);
    return trial;
  }

  #recall(gate: ProjectGate, trees: string): Issue[] | undefined {
    const key = runKey(gate, trees);
    return gate.cache
      ? resultsIn(this.#job.store)
          .get(gateKey(gate))
          ?.find((each) => each.key === key)?.issues
      : undefined;
  }

  #remember(gate: ProjectGate, trees: string, issues: Issue[]): void {
    const results = resultsIn(this.#job.store);
    results.set(
      gateKey(gate),
      [{ key: runKey(gate, trees), issues }, ...(results.get(gateKey(gate)) ?? [])].slice(0, RESULTS_KEPT),
    );
  }
}

/** The lock files of packages that are installed ahead of a run. Go, Cargo and Maven fetch theirs as they build. */
const INSTALLED_LOCK_FILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|requirements[^/]*\.txt|(?!Cargo)\w+\.lockb?)$/;

/** A workspace gets the packages that are installed now. They still fit the base if the change has only added some. */
function changesInstalledPackages({ path, before, after, isUnread }: FileChange): boolean {
  if (!INSTALLED_LOCK_FILE.test(path) || before === null) return false;
  const linesOf = (text: string | null) =>
    text?.split('\n').map((line) => line.trim().replace(/,$/, '')) ?? [];
  const kept = new Set(linesOf(after));
  return isUnread === true || linesOf(before).some((line) => !kept.has(line));
}

function trialOf({ run, check }: RunElsewhere): Trial {
  return {
    run,
    isGreen: check.status === 'pass',
    hasTimedOut: check.cause === 'timed-out',
    output: outputOf(check),
  };
}

/** A check holds only an excerpt, and the reason why tests could not be loaded mostly comes first. */
function outputOf({ log, output = '' }: Check): string {
  if (log === undefined) return output;
  const descriptor = openSync(log, 'r');
  try {
    const start = Buffer.alloc(LONGEST_OUTPUT_BYTES);
    return plainText(start.toString('utf8', 0, readSync(descriptor, start)));
  } finally {
    closeSync(descriptor);
  }
}
