import { relative, resolve } from 'node:path';
import { type Note, notesOf } from '../decision/evidence.ts';
import { messageOf } from '../errors.ts';
import { findDeclared, lastRunOn, withoutFailures } from '../gates/baseline/baselines.ts';
import {
  type Baseline,
  hasFailed,
  isClean,
  knownTests,
  lacksFile,
  matchById,
  newFailures,
  passingAmong,
} from '../gates/baseline/gate-run.ts';
import type { LeftRed } from '../gates/baseline/left-red.ts';
import { findOpenBreak, type OpenBreak } from '../gates/baseline/open-breaks.ts';
import { recordsWithLists } from '../gates/baseline/packed-lists.ts';
import { fromStored, type Stored, toStored } from '../gates/baseline/stored-run.ts';
import { withoutNoise } from '../gates/baseline/symptom.ts';
import { gateKey, type ProjectGate, runKey } from '../gates/project-gate.ts';
import { digest } from '../git/fingerprint.ts';
import { listPaths } from '../git/raw-path.ts';
import type { Store } from '../store/store.ts';
import { DAY_MS } from '../util/time.ts';
import { findWrittenSince, listWanted } from '../workspace/pool/copy-ignored.ts';
import { copyPatterns, lockFilesUnlike } from '../workspace/pool/prepare.ts';
import { WorkspaceError } from '../workspace/pool/slots.ts';
import { checkoutJobOf, type Job, projectPath } from './job.ts';
import type { Change } from './plan.ts';
import { commitHolding, runOnCommit } from './run-on-commit.ts';

const CURE = "If these failures are not the agent's, run `qgate baseline`.";

/** What a gate showed on a base, by session and gate. */
const measuredIn = (store: Store) =>
  recordsWithLists<{ key: string; run: Stored<Baseline> }>(store, 'base-run', DAY_MS);

/** A baseline, or else why none could be had. */
export interface BaseMeasurement {
  baseline?: Baseline;
  /** What fails on the base, and so is not the change's doing, but may not be excused either. */
  withheld?: LeftRed;
  /** The ids of the tests that fail on the base for want of a file, and so are not excused. */
  lackingFiles?: string[];
  notes?: Note[];
}

/**
 * Finds out what a red gate shows on the change's base, by running it there in a workspace. `earlier` are the gates
 * before it, which may build what it needs. Where the result could make a new failure look old, none is given.
 */
export async function measureOnDemand(
  job: Job,
  change: Change,
  gate: ProjectGate,
  earlier: readonly ProjectGate[],
): Promise<BaseMeasurement> {
  const openBreak = findOpenBreak(job.store, gate);
  // A turn starts after the open break did. The base of any other change may lie before it, or on another branch.
  if (job.hookDeadlineAtMs !== undefined) return measureStart(job, change, gate, earlier, openBreak);
  const own = await measureStart(job, change, gate, earlier);
  return openBreak && own.baseline ? doubtMeasured(job, change, gate, earlier, own.baseline) : own;
}

/** Measures the tree on which an open break began or, without one, the change's base. */
async function measureStart(
  job: Job,
  change: Change,
  gate: ProjectGate,
  earlier: readonly ProjectGate[],
  openBreak?: OpenBreak,
): Promise<BaseMeasurement> {
  const { store } = job;
  const start = openBreak ?? { ...change, base: change.lastTested ?? change.base, tests: [] };
  const { base, startedAtMs, isEnvironmentChanged, tests } = start;
  if (base === null) return {};
  const isFromEarlierTurn = openBreak !== undefined && startedAtMs !== change.startedAtMs;
  const warning = `The gate "${gate.label}" has not passed since an earlier turn, so what broke after that turn began is not excused. To accept it, approve its request if it has one, or run \`qgate baseline\`.`;
  // Only a hook would say it at every turn.
  const say = () => (job.hookDeadlineAtMs === undefined ? notesOf('base', warning) : sayOnce(job, warning));
  const warn = () => (isFromEarlierTurn ? say() : []);

  // A test that has passed on this tree and fails there now was broken by something outside it, such as a database.
  const lastRun = lastRunOn(store, gate, base);
  if (lastRun && isClean(lastRun)) return { notes: warn() };

  try {
    let baseline = recall(job, change, gate, base);
    let advice: Note[] = [];
    if (!baseline) {
      if (isEnvironmentChanged)
        throw new WorkspaceError('An ignored file that the gates read has changed since the work began.');
      const measured = await runOnBase(job, { base, startedAtMs }, gate, earlier);
      baseline = measured.baseline;
      advice = adviseCopying(job, gate, measured.lacking);
      rememberForSession(job, change, gate, baseline);
    }
    const lackingFiles = baseline.tests?.filter(lacksFile).map(({ id }) => id) ?? [];
    const seenPassing = passingAmong(lastRun?.tests, baseline.tests?.filter(hasFailed)).map(({ id }) => id);
    return {
      baseline: withoutFailures(baseline, [...tests, ...seenPassing, ...lackingFiles]),
      lackingFiles,
      notes: [...warn(), ...advice],
    };
  } catch (error) {
    if (job.signal?.aborted) return {};
    return {
      notes: sayOnce(
        job,
        `Old failures cannot be told from new ones, so none is excused. ${messageOf(error)} ${CURE}`,
      ),
    };
  }
}

/**
 * Keeps what may be excused of a run that was made just before the change. That leaves out what a workspace's lack of a
 * file has caused, and what an earlier turn broke.
 */
export async function doubtMeasured(
  job: Job,
  change: Change,
  gate: ProjectGate,
  earlier: readonly ProjectGate[],
  measured: Baseline,
): Promise<BaseMeasurement> {
  const { tests = [], findings = [], symptom, invalidReason } = measured;
  const lacking = checkoutJobOf(job) === job ? [] : tests.filter(lacksFile);
  const unexplained = newFailures(lacking, knownTests(findDeclared(job.store, gate, change)));
  const openBreak = findOpenBreak(job.store, gate);
  const { baseline: older, notes } = openBreak
    ? await measureStart(job, change, gate, earlier, openBreak)
    : { baseline: measured, notes: [] };
  const doubted = [...new Set([...unexplained, ...newFailures(tests, older?.tests, { byMessage: true })])];
  const { matched, unmatched } = matchById(findings, older?.findings ?? []);
  const trusted = withoutFailures(
    measured,
    doubted.map(({ id }) => id),
  );
  const isAsBefore = symptom === older?.symptom;
  return {
    baseline: {
      ...trusted,
      findings: measured.findings && matched,
      symptom: isAsBefore ? symptom : undefined,
    },
    withheld: {
      failures: [...doubted, ...unmatched],
      symptom: isAsBefore ? undefined : symptom,
      invalidReason,
    },
    notes,
  };
}

/** A run that was accepted is the baseline of the session's next change, which then needs no workspace. */
export function rememberForSession(
  { store, id }: Job,
  { session = id }: Change,
  gate: ProjectGate,
  run: Baseline,
): void {
  if (gate.cache)
    measuredIn(store).set(`${session}:${gateKey(gate)}`, {
      key: runKey(gate, `${run.tree}`),
      run: toStored(run),
    });
}

function recall(
  { store, id }: Job,
  { session = id }: Change,
  gate: ProjectGate,
  base: string,
): Baseline | undefined {
  const known = measuredIn(store).get(`${session}:${gateKey(gate)}`);
  return known?.key === runKey(gate, base) ? fromStored(store, known.run) : undefined;
}

/** A note that a repository's decisions carry once a day, however many turns it holds for. */
export function sayOnce({ store, project }: Job, text: string): Note[] {
  const said = store.records<true>('said', DAY_MS);
  const key = `${projectPath(project)}:${digest(withoutNoise(text))}`;
  if (said.get(key)) return [];
  said.set(key, true);
  return notesOf('base', text);
}

async function runOnBase(
  job: Job,
  { base, startedAtMs }: { base: string; startedAtMs?: number },
  gate: ProjectGate,
  earlier: readonly ProjectGate[],
): Promise<{ baseline: Baseline; lacking: string[] }> {
  const commit = commitHolding(job, base);
  const { root } = job.project;
  // An isolated run changes only its own copies.
  if (checkoutJobOf(job) === job && root !== null) refuseChangedEnvironment(job, root, commit, startedAtMs);
  job.onProgress?.({ type: 'measuring-start' });
  const { run, lacking } = await runOnCommit(job, commit, gate, earlier);
  return { baseline: { ...run, tree: base, isMeasured: true }, lacking };
}

function adviseCopying(job: Job, { label }: ProjectGate, lacking: string[]): Note[] {
  if (lacking.length === 0) return [];
  const { root, folder } = checkoutJobOf(job).project;
  const paths = listPaths(lacking.map((path) => relative(folder, resolve(root ?? folder, path))));
  return notesOf(
    'base',
    `The gate "${label}" was run on the base in a workspace, which lacks the ignored ${paths}, so its old failures may look new. List that under workspace.copy in qgate.yaml, or have workspace.setup create it.`,
  );
}

/** A workspace gets the checkout's dependencies as they are now, so a break that the agent made in them would look old. */
function refuseChangedEnvironment(
  { project, config }: Job,
  checkout: string,
  commit: string,
  sinceMs: number | undefined,
): void {
  const settings = config.workspace ?? {};
  const locks = settings.setup ? [] : lockFilesUnlike(checkout, commit);
  if (locks.length > 0)
    throw new WorkspaceError(
      `${listPaths(locks)} changed, and qgate.yaml has no workspace.setup to install the base's own dependencies.`,
    );
  if (sinceMs === undefined) return;
  const patterns = copyPatterns({ folder: relative(checkout, project.folder), settings });
  for (const path of listWanted({ checkout, root: checkout }, patterns)) {
    if (findWrittenSince(resolve(checkout, path), sinceMs))
      throw new WorkspaceError(`${listPaths([path])} has changed since the work began.`);
  }
}
