import { digestContents } from '../../git/fingerprint.ts';
import type { TestResult } from '../../reports/report.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';
import { readEnvFiles } from '../env-files.ts';
import { gateKey, type ProjectGate, runKey } from '../project-gate.ts';
import { type Baseline, type GateRun, hasFailed, hasNoPassingTest, isClean, ratchet } from './gate-run.ts';
import { recordsWithLists } from './packed-lists.ts';
import { fromStored, hasPackedList, type Stored, toStored } from './stored-run.ts';

/** Enough for the start of a turn and its latest stop, in a few sessions at once. */
const RUNS_KEPT = 4;

/** The latest run of each gate. */
export type GateRuns = Map<ProjectGate, GateRun>;

// The keys of these two records are stored, so they cannot be renamed.
/** What `qgate baseline` recorded. */
interface Declared {
  atMs: number;
  past: Stored<Baseline>;
  /** The one that it replaced, which still holds for a turn that began before. */
  earlier?: Omit<Declared, 'earlier'>;
}

/** A gate's run on one exact tree. */
interface Remembered {
  key: string;
  past: Stored<Baseline>;
  /** A digest of the `.env*` files. With others the run excuses nothing, but still shows which tests the tree has. */
  envFiles?: string;
  /** One of its failures has since gone, perhaps through something outside the tree. */
  isOutdated?: boolean;
  /** It had no failure, which spares reading its lists to see whether one has gone. */
  isClean?: boolean;
}

const declaredIn = (store: Store) => recordsWithLists<Declared>(store, 'baseline', null);
const rememberedIn = (store: Store) => recordsWithLists<Remembered[]>(store, 'measured', DAY_MS);

/** Where a change started, as far as that decides which failures are old. */
export interface ChangeStart {
  /** The tree that the change started from. Null if the tree is judged as it is. */
  base: string | null;
  /** What gates showed on the base just before the change, by their labels.   */
  measured?: Map<string, Baseline>;
  /** A baseline that was declared after this moment does not apply. */
  startedAtMs?: number;
  /** Whether the ignored files that the gates read are known to have changed since then. */
  isEnvironmentChanged?: boolean;
  /** Stands in for the base as the source of old failures, if the base holds an agent's files that no gate has seen. */
  lastTested?: string;
}

/** The failures that a gate may excuse: those measured on the base, or else those that a person has declared. */
export function findBaseline(store: Store, gate: ProjectGate, start: ChangeStart): Baseline | undefined {
  return start.measured?.get(gate.label) ?? findDeclared(store, gate, start);
}

export function findDeclared(
  store: Store,
  gate: ProjectGate,
  { startedAtMs = Date.now() }: ChangeStart,
): Baseline | undefined {
  const latest = declaredIn(store).get(gateKey(gate));
  const declared = [latest, latest?.earlier].find((each) => each && each.atMs <= startedAtMs);
  return declared && fromStored(store, declared.past);
}

/** A baseline that takes these tests to have passed, and so does not excuse them. */
export function withoutFailures(baseline: Baseline, ids: readonly string[]): Baseline {
  const excluded = new Set(ids);
  const asPassed = (test: TestResult): TestResult =>
    excluded.has(test.id) && hasFailed(test) ? { ...test, status: 'passed' } : test;
  return excluded.size === 0 ? baseline : { ...baseline, tests: baseline.tests?.map(asPassed) };
}

/** What a gate last showed on exactly this tree, in the checkout. */
export function lastRunOn(store: Store, gate: ProjectGate, tree: string): GateRun | undefined {
  const entry = rememberedOn(store, gate, tree);
  return entry && fromStored(store, entry.past);
}

/**
 * The tests that the base is known to have had. A run that a hook remembered counts here, although it excuses
 * nothing: its failures may be an agent's own.
 */
export function findTestsOnBase(
  store: Store,
  gate: ProjectGate,
  start: ChangeStart,
): TestResult[] | undefined {
  const remembered = start.measured?.has(gate.label) ? undefined : rememberedOn(store, gate, start.base);
  const known = remembered ? fromStored(store, remembered.past) : findBaseline(store, gate, start);
  if (!known || known.invalidReason) return undefined;
  // A baseline from another tree vouches only for the failures that it still excuses.
  return known.tree === start.base ? known.tests : known.tests?.filter(hasFailed);
}

export function declareBaseline(store: Store, gate: ProjectGate, baseline: Baseline): void {
  const past = toStored(baseline);
  declaredIn(store).update(gateKey(gate), (replaced) => ({
    atMs: Date.now(),
    past,
    earlier: replaced && { atMs: replaced.atMs, past: replaced.past },
  }));
}

/** Stops excusing whatever these runs show to have been fixed. */
export function tightenBaselines(store: Store, runs: GateRuns): void {
  for (const [gate, now] of runs) {
    const tighten = (each: Declared | undefined): Declared | undefined =>
      each && {
        ...each,
        past: toStored(ratchet(fromStored(store, each.past), now)),
        earlier: tighten(each.earlier),
      };
    declaredIn(store).update(gateKey(gate), tighten);
  }
  outdateRemembered(store, runs);
}

/** Marks the remembered runs whose failures no longer all stand. Each run must come here before it is remembered. */
export function outdateRemembered(store: Store, runs: GateRuns): void {
  for (const [gate, now] of runs) {
    rememberedIn(store).update(gateKey(gate), (entries = []) => {
      const outdated = findOutdated(store, entries, now);
      if (outdated.length === 0) return undefined;
      return entries.map((entry) => (outdated.includes(entry) ? { ...entry, isOutdated: true } : entry));
    });
  }
}

/** The remembered runs, latest first, that have a failure which this one shows to have gone. */
function findOutdated(store: Store, entries: readonly Remembered[], now: GateRun): Remembered[] {
  const outdated: Remembered[] = [];
  for (const entry of entries.filter(({ isOutdated, isClean }) => !isOutdated && !isClean)) {
    const past = fromStored(store, entry.past);
    if (isClean(past)) continue;
    if (hasShrunk(past, now)) outdated.push(entry);
    // An older run with a failure that this one lacks is marked already, so the rest need not be unpacked.
    else if (!past.invalidReason && !past.incompleteReason && hasPackedList(entry.past)) break;
  }
  return outdated;
}

function hasShrunk(baseline: Baseline, now: GateRun): boolean {
  const sizeOf = ({ tests = [], findings = [] }: Baseline) =>
    tests.reduce((size, test) => size + (test.subfailures?.length || 1), findings.length);
  return sizeOf(ratchet(baseline, now)) !== sizeOf(baseline);
}

export function rememberRuns(store: Store, runs: GateRuns, tree: string): void {
  for (const [gate, run] of runs) {
    if (run.invalidReason || run.isPartial) continue;
    const key = runKey(gate, tree);
    const envFiles = digestContents(readEnvFiles(gate));
    const latest = { key, envFiles, isClean: isClean(run), past: toStored({ ...run, tree }) };
    rememberedIn(store).update(gateKey(gate), (entries = []) =>
      [latest, ...entries.filter((entry) => entry.key !== key)].slice(0, RUNS_KEPT),
    );
  }
}

/** What a gate showed on exactly this tree, if it has run there lately and its failures still stand. */
export function reusableRun(store: Store, gate: ProjectGate, tree: string): Baseline | undefined {
  const entry = rememberedOn(store, gate, tree);
  if (!entry || entry.isOutdated) return undefined;
  if ((entry.envFiles ?? '') !== digestContents(readEnvFiles(gate))) return undefined;
  const run = fromStored(store, entry.past);
  return run.invalidReason || hasNoPassingTest(run) ? undefined : { ...run, isMeasured: true };
}

function rememberedOn(store: Store, gate: ProjectGate, tree: string | null): Remembered | undefined {
  if (tree === null || !gate.cache) return undefined;
  const key = runKey(gate, tree);
  return rememberedIn(store)
    .get(gateKey(gate))
    ?.find((entry) => entry.key === key);
}

/** Whether a gate has lately been seen to write a report. */
export function hasReported(store: Store, gate: ProjectGate): boolean {
  const entries = [declaredIn(store).get(gateKey(gate)), ...(rememberedIn(store).get(gateKey(gate)) ?? [])];
  return entries.some((entry) => entry?.past.tests ?? entry?.past.findings);
}
