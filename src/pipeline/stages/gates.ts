import { passedCheck, skippedCheck } from '../../decision/checks.ts';
import type { Check, Issue } from '../../decision/decision.ts';
import { combine, type Evidence, evidenceOf, isGap, notesOf } from '../../decision/evidence.ts';
import { GateCache } from '../../gates/cache/gate-cache.ts';
import { InputWatch } from '../../gates/cache/input-watch.ts';
import type { ProjectGate } from '../../gates/project-gate.ts';
import { runWithFixes } from '../../gates/run/run-with-fixes.ts';
import { type GateOutcome, runWithRetries } from '../../gates/run/run-with-retries.ts';
import { listPaths } from '../../git/raw-path.ts';
import { nameTests } from '../../integrity/weakening.ts';
import { describeCommand } from '../../process/describe.ts';
import type { Drift, TreeId, Workspace } from '../../workspace/workspace.ts';
import { GateLock } from '../gate-lock.ts';
import type { Job } from '../job.ts';
import { type Change, type Plan, stopsAtFailure } from '../plan.ts';
import { BaseKnowledge, failingIn } from './base.ts';

/** One round finds that a file was rewritten, and a second that it has settled. A third allows for a chain of two. */
const MOST_ROUNDS = 3;

/** What one pass over some gates found. */
interface Round {
  outcomes: Map<ProjectGate, GateOutcome>;
  /** The tree on which they ran. Null if the change has no base, since nothing then needs it. */
  tree: TreeId | null;
  drift: Drift;
  /** The last gate run; undefined if several ran in parallel. */
  lastGate: ProjectGate | undefined;
}

/**
 * Runs the gates until they have all passed on one tree. A file that is rewritten while they run, by a code generator
 * or by a person, has not passed the gates that ran before it, so those run again.
 */
export async function runUntilStable(
  job: Job,
  change: Change,
  plan: Plan,
  knowledge: BaseKnowledge,
): Promise<{ evidence: Evidence; outcomes: Map<ProjectGate, GateOutcome> }> {
  const { workspace, base } = change;
  const watch = new InputWatch(workspace.root);
  const first = await runProjectGates(job, change, plan, { watch, knowledge });
  const { outcomes, lastGate } = first;
  const checks = () => Array.from(outcomes.values(), ({ check }) => check);
  const isGreen = () => !job.signal?.aborted && !checks().some(({ status }) => status === 'fail');
  const others = plan.gates.filter((gate) => gate !== lastGate);

  let latest = first;
  /** Runs some gates again, and returns the tracked files that changed under them. */
  const runAgain = async (gates: ProjectGate[]): Promise<string[]> => {
    if (gates.length === 0 || !isGreen()) return [];
    latest = await runProjectGates(job, change, { ...plan, gates, fixers: {} }, { watch, knowledge });
    for (const [gate, outcome] of latest.outcomes) outcomes.set(gate, outcome);
    return latest.drift.tracked;
  };

  let unsettled = first.drift.rewritten;
  for (let round = 2; round <= MOST_ROUNDS && unsettled.length > 0 && isGreen(); round++) {
    const changedBefore = unsettled;
    const hasLastSeenAll = !lastGate || latest.drift.tracked.length === 0;
    unsettled = await runAgain(others);
    if (unsettled.length === 0 && !hasLastSeenAll) {
      // The last gate runs by itself, so a file that changes again is its own output. That is written after every
      // gate has passed, and matters only if it would be committed.
      const written = await runAgain([lastGate]);
      unsettled = workspace.isGuarded ? written : written.filter((path) => !changedBefore.includes(path));
    }
    // Those runs may have rebuilt what a gate names as its inputs.
    if (unsettled.length === 0) unsettled = await runAgain(await watch.findOutdated(plan.gates));
  }

  const { root } = workspace;
  const { tree } = latest;
  const evidence = combine(evidenceOf(checks(), job.signal), {
    changes: root !== null && base !== null && tree !== null ? [{ root, base, tree }] : [],
    issues: [...outcomes].flatMap(([gate, { check }]) => flakyIssueOf(gate, check)),
    failing: [...outcomes].flatMap(([gate, outcome]) => failingIn(gate, outcome)),
    notes: await knowledge.notes(outcomes),
    ...describeNeedless(checks()),
  });
  if (unsettled.length > 0 && isGreen())
    return { evidence: combine(evidence, { gaps: [neverSettles(unsettled)] }), outcomes };
  const notes = latest === first ? [] : notesOf('ran-again', ranAgain(first.drift.rewritten));
  return { evidence: combine(evidence, { notes }), outcomes };
}

/** A gate that was not needed has not passed, so a pass must not say that every check did. */
function describeNeedless(checks: readonly Check[]): Pick<Evidence, 'passReason'> {
  const needless = checks.filter(({ cause }) => cause === 'not-needed').map(({ name }) => name);
  if (needless.length === 0) return {};
  const others = needless.length < checks.length ? 'every needed check passed' : 'the change needed no gate';
  return { passReason: `${others} (not needed: ${needless.join(', ')})` };
}

/** A person who sets `retries` has accepted flaky tests. Without that, one that passed on a rerun is for them to look at. */
function flakyIssueOf({ retries }: ProjectGate, { name, flaky }: Check): Issue[] {
  if (!flaky || retries !== undefined) return [];
  const message = `${nameTests(flaky, 'is', 'are')} flaky: the gate "${name}" failed, and then passed on the same files.`;
  return [{ source: 'gates', rule: 'flaky-test', severity: 'minor', message }];
}

export function neverSettles(paths: readonly string[]): string {
  const files = listPaths(paths);
  return `${files} changed each time the gates ran; if a gate or a commit hook keeps rewriting ${files}, stop that or have git ignore it`;
}

function ranAgain(paths: readonly string[]): string {
  return `The gates ran again, because ${listPaths(paths)} changed while they ran. If a gate writes those files, stop it or have git ignore them.`;
}

/** Runs a plan's gates once, through the cache and their fixers. */
export async function runProjectGates(
  job: Job,
  change: Change,
  plan: Plan,
  {
    watch = new InputWatch(change.workspace.root),
    knowledge = new BaseKnowledge(job, change, plan.gates),
  } = {},
): Promise<Round> {
  const { workspace, base } = change;
  const { gates, fixers } = plan;
  const { parallel } = job.config;
  const treeOf = async () => (base === null ? null : workspace.tree());
  const openCache = async () => new GateCache(job, gates, watch, await workspace.state());
  const findScopes = async () =>
    base === null
      ? undefined
      : (await import('../scope-gates.ts')).scopeGates(job, { ...change, base }, plan);
  let cache = await openCache();
  let tree = await treeOf();
  let scopes = await findScopes();
  const lastFixes = new Map<ProjectGate, Check | undefined>();
  const lock = new GateLock(job);

  const awaitsFixer = (gate: ProjectGate) => fixers[gate.onFail] !== undefined && !lastFixes.has(gate);
  const standings = await runWithFixes(gates, {
    parallel,
    canFix: ({ onFail }) => fixers[onFail] !== undefined,
    isFatal: () => stopsAtFailure(change, plan),
    findOutdated: (tested) => watch.findOutdated(job.signal?.aborted ? [] : tested),
    async test(gate) {
      let outcome: GateOutcome;
      const scope = scopes?.get(gate) ?? {};
      if (scope.needlessReason) {
        outcome = {
          check: skippedCheck(gate.label, `was not needed, as ${scope.needlessReason}`, 'not-needed'),
        };
      } else if ((await cache.lookUp(gate, scope.base)) && plan.useCache) {
        outcome = { check: { ...passedCheck(gate.label), cached: true }, run: cache.runOf(gate) };
      } else {
        outcome = await lock.run(gate, (job) => {
          job.onProgress?.({ type: 'gate-started', name: gate.label, command: describeCommand(gate.cmd) });
          return cache.replace(gate, () =>
            runWithRetries(job, gate, {
              // An autofix takes less time than measuring the base, and mostly leaves nothing to excuse.
              findBaseline: (run) =>
                knowledge.baselineOf(job, gate, run, {
                  mayMeasure: gate.onFail !== 'autofix' || !awaitsFixer(gate),
                }),
              // What `check --since` judges may well include the earlier turn.
              findLeftRed: plan.isForHook || change.measured ? () => knowledge.leftRed(gate) : undefined,
              rerunsFailedTests: plan.rerunsFailedTests && !awaitsFixer(gate),
              base: scope.base,
            }),
          );
        });
      }
      job.onProgress?.({ type: 'gate-finished', check: outcome.check });
      // No fixer can help a gate that shows nothing.
      const { status, cause } = outcome.check;
      const showsNothing = isGap(outcome.check) || (outcome.isAsOnBase === true && !awaitsFixer(gate));
      return { ...outcome, passed: status === 'pass' || cause === 'not-needed' || showsNothing };
    },
    async fix(gate, { check }) {
      if (job.signal?.aborted || (gate.onFail === 'resume-fix' && change.handOver?.())) return false;
      if (gate.onFail === 'autofix' && check.cause === 'no-dependencies') return false;
      await lock.release();
      lastFixes.set(gate, await workspace.amend(async () => fixers[gate.onFail]?.(gate, check)));
      cache = await openCache();
      tree = await treeOf();
      scopes = await findScopes();
      return true;
    },
  }).finally(() => lock.release());

  const ran = standings.flatMap(({ gate, trial }) =>
    trial && !trial.check.cached && !scopes?.get(gate)?.needlessReason ? [{ gate, ...trial }] : [],
  );
  if (base !== null && tree !== null && plan.stages.includes('integrity'))
    startIntegrity(workspace, base, tree);
  const drift = await workspace.lookAgain({ hasRunGates: ran.length > 0 });
  for (const { gate, trial } of standings) {
    if (!drift.rereading || trial?.check.status !== 'pass') continue;
    const { check, run } = trial;
    if (check.cached) await cache.rememberOutput(gate);
    // A pass that needed an excuse or a retry is not cached.
    else if (run && !check.excused && !check.flaky) await cache.remember(gate, run, drift.rereading);
  }

  const outcomeOf = (gate: ProjectGate, trial: GateOutcome | undefined): GateOutcome => {
    if (!trial) return { check: skippedCheck(gate.label, 'was not run, as another gate is red') };
    const check: Check = { ...withFix(trial.check, gate, lastFixes.get(gate)), gate: true };
    return {
      ...trial,
      check: trial.isAsOnBase ? { ...check, status: 'skip', score: null, cause: 'inconclusive' } : check,
    };
  };
  return {
    outcomes: new Map(standings.map(({ gate, trial }) => [gate, outcomeOf(gate, trial)])),
    tree,
    drift,
    lastGate: parallel && ran.length > 1 ? undefined : ran.at(-1)?.gate,
  };
}

/** Starts on a later stage while git looks at the files again. If that fails, it does so again where it is needed. */
function startIntegrity({ worktree }: Workspace, base: TreeId, tree: TreeId): void {
  setImmediate(() =>
    import('./integrity.ts').then(({ readAhead }) => readAhead(worktree, base, tree)).catch(() => {}),
  );
}

function withFix(check: Check, { onFail }: ProjectGate, fix: Check | undefined): Check {
  if (!fix) return check;
  const fixFailure = check.status === 'fail' && fix.status === 'fail' ? `, which ${fix.reason}` : '';
  return { ...check, reason: `${check.reason} after ${onFail}${fixFailure}` };
}
