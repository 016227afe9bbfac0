import type { GateConfig } from '../../config/config.ts';
import { projectKey } from '../../git/project-key.ts';
import type { Job } from '../../pipeline/job.ts';
import { DAY_MS } from '../../util/time.ts';
import { keyOf } from '../cache/gate-cache.ts';
import { type Baseline, type GateRun, hasFailed, ratchet } from './gate-run.ts';

/** A turn's start and its latest stop, for a few sessions at once. */
const MEASUREMENTS_KEPT = 4;

type Setting = Pick<Job, 'store' | 'project'>;

/** What each gate showed, by its name. */
export type Measurements = Map<string, GateRun>;

interface Declared {
  atMs: number;
  past: Baseline;
  /** The one that it replaced, which still holds for a turn that began before. */
  earlier?: Omit<Declared, 'earlier'>;
}

interface Remembered {
  key: string;
  past: Baseline;
  /** One of its failures has since gone, perhaps through something outside the tree. */
  isOutdated?: boolean;
}

const baselines = ({ store }: Setting) => store.records<Declared>('baseline', null);
const measured = ({ store }: Setting) => store.records<Remembered[]>('measured', DAY_MS);
const flakes = ({ store }: Setting) => store.records<Record<string, number>>('flaky', 90 * DAY_MS);

/** The failures that the person has declared known, as they stood at a moment. */
export function baselineOf(job: Setting, gate: string, asOfMs = Date.now()): Baseline | undefined {
  const latest = baselines(job).get(slotOf(job, gate));
  return [latest, latest?.earlier].find((baseline) => baseline && baseline.atMs <= asOfMs)?.past;
}

export function setBaseline(job: Setting, gate: string, past: Baseline): void {
  const replaced = baselines(job).get(slotOf(job, gate));
  const earlier = replaced && { atMs: replaced.atMs, past: replaced.past };
  baselines(job).set(slotOf(job, gate), { atMs: Date.now(), past, earlier });
}

/** Stops excusing whatever these runs show to have been mended. */
export function tightenBaselines(job: Setting, measurements: Measurements): void {
  for (const [gate, now] of measurements) {
    const baseline = baselines(job).get(slotOf(job, gate));
    if (baseline) baselines(job).set(slotOf(job, gate), { ...baseline, past: ratchet(baseline.past, now) });

    const entries = measured(job).get(slotOf(job, gate)) ?? [];
    const outdated = entries.filter(({ past, isOutdated }) => !isOutdated && isMended(past, now));
    for (const entry of outdated) entry.isOutdated = true;
    if (outdated.length > 0) measured(job).set(slotOf(job, gate), entries);
  }
}

function isMended(past: Baseline, now: GateRun): boolean {
  const sizeOf = ({ tests = [], findings = [] }: Baseline) => tests.length + findings.length;
  return past.exitCode !== 0 && sizeOf(ratchet(past, now)) < sizeOf(past);
}

/** What a gate showed on exactly this tree, if it has run on it lately and its failures still stand. */
export function measurementOn(job: Setting, gate: GateConfig, tree: string): Baseline | undefined {
  const entry = rememberedOn(job, gate, tree);
  return entry?.isOutdated ? undefined : entry?.past;
}

function rememberedOn(job: Setting, gate: GateConfig, tree: string): Remembered | undefined {
  const key = keyOf(gate, tree);
  return gate.cache
    ? measured(job)
        .get(slotOf(job, gate.name))
        ?.find((entry) => entry.key === key)
    : undefined;
}

/** The tests that a tree is known to have had: all that ran on it or, failing that, those that are excused. */
export function pastOn(
  job: Setting,
  gate: GateConfig,
  tree: string | null,
  asOfMs?: number,
): Baseline | undefined {
  const exact = tree === null ? undefined : rememberedOn(job, gate, tree)?.past;
  const baseline = baselineOf(job, gate.name, asOfMs);
  if (exact || !baseline || baseline.tree === tree) return exact ?? baseline;
  return { ...baseline, tests: baseline.tests?.filter(hasFailed) };
}

export function rememberMeasurements(
  job: Setting,
  gates: readonly GateConfig[],
  measurements: Measurements,
  tree: string,
): void {
  for (const gate of gates) {
    const measurement = measurements.get(gate.name);
    if (!measurement || measurement.flaw) continue;
    const key = keyOf(gate, tree);
    const others = (measured(job).get(slotOf(job, gate.name)) ?? []).filter((entry) => entry.key !== key);
    measured(job).set(
      slotOf(job, gate.name),
      [{ key, past: { ...measurement, tree } }, ...others].slice(0, MEASUREMENTS_KEPT),
    );
  }
}

/** Whether a gate has lately been seen to write a report. */
export function hasReported(job: Setting, gate: string): boolean {
  const pasts = [
    baselineOf(job, gate),
    ...(measured(job).get(slotOf(job, gate)) ?? []).map(({ past }) => past),
  ];
  return pasts.some((past) => past?.tests ?? past?.findings);
}

/** Counts another flake of these tests, and returns how often each has flaked. */
export function countFlakes(job: Setting, gate: string, tests: readonly string[]): number[] {
  const counts = new Map(Object.entries(flakes(job).get(slotOf(job, gate)) ?? {}));
  for (const test of new Set(tests)) counts.set(test, (counts.get(test) ?? 0) + 1);
  flakes(job).set(slotOf(job, gate), Object.fromEntries(counts));
  return tests.map((test) => counts.get(test) ?? 1);
}

function slotOf({ project }: Setting, gate: string): string {
  return `${projectKey(project.root, project.folder)}:${gate}`;
}
