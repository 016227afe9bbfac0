import { isWeakening } from '../../decision/decide.ts';
import type { Issue } from '../../decision/decision.ts';
import type { Evidence, TestedChange } from '../../decision/evidence.ts';
import { findTestsOnBase } from '../../gates/baseline/baselines.ts';
import { hasFailed, passingAmong } from '../../gates/baseline/gate-run.ts';
import { findOpenBreak } from '../../gates/baseline/open-breaks.ts';
import type { ProjectGate } from '../../gates/project-gate.ts';
import type { GateOutcome } from '../../gates/run/run-with-retries.ts';
import { comparableTo } from '../../gates/run/selected-tests.ts';
import { hasObject } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { findWeakenings } from '../../integrity/find-weakenings.ts';
import type { Cheat } from '../../integrity/product/cheats/cheat.ts';
import { describeFacts } from '../../integrity/product/describe-facts.ts';
import { findProductCheats, screenChange } from '../../integrity/product/find-product-cheats.ts';
import { projectFiles } from '../../integrity/product/project-files.ts';
import { readChanges } from '../../integrity/read-changes.ts';
import type { TestResult } from '../../reports/report.ts';
import { isSameWeakening } from '../../review/same-issue.ts';
import { groupBy } from '../../util/collections.ts';
import type { Job } from '../job.ts';
import type { Change, Weakened } from '../plan.ts';
import { runsOf } from './base.ts';

const UNDO = 'It was rejected earlier, and has not been undone.';

/** The checks that a change has weakened, by its files and by the tests that its gates ran before and after. */
export async function findWeakenedChecks(
  job: Job,
  change: Change,
  tested: TestedChange,
  outcomes: Map<ProjectGate, GateOutcome>,
): Promise<Partial<Evidence>> {
  const { store, config } = job;
  const runs = runsOf(outcomes);
  const { base, tree } = tested;
  const { worktree } = change.workspace;
  const lists = [...runs].flatMap(([gate, run]) => {
    const before = findTestsOnBase(store, gate, change);
    // A gate that has stopped writing its report has, as far as anyone can tell, stopped running its tests.
    return before && !run.invalidReason
      ? [{ before: comparableTo(run, before), after: run.tests ?? [] }]
      : [];
  });
  const tests = { before: lists.flatMap(({ before }) => before), after: lists.flatMap(({ after }) => after) };
  const files = readChanges(worktree, base, tree);
  // A hook may have seen the agent break a test earlier in the turn.
  const broken = new Set([...runs.keys()].flatMap((gate) => findOpenBreak(store, gate)?.tests ?? []));
  const failed = [
    ...tests.before.filter(hasFailed),
    ...[...runs.values()].flatMap((run) => run.tests?.filter(({ id }) => broken.has(id)) ?? []),
  ];
  const background = { project: projectFiles(worktree, tree), failed, task: change.task };
  const passed = new Set(passingAmong(tests.after, failed).map(({ id }) => id));
  const mended = failed.filter(({ id }) => passed.has(id));
  const hasTurnedGreen = async () =>
    mended.length > 0 ||
    (await import('./turned-green.ts')).hasTurnedGateGreen(job, change, tested, outcomes);
  const weakenings = await findWeakenings({ files, tests: lists.length > 0 ? tests : undefined });
  const cheats = await findProductCheats(files, { ...background, hasTurnedGreen });
  // Two rules know the commonest ways to ask for a runner.
  const isRepeat = ({ rule, file }: Cheat) =>
    rule === 'caller-aware-code' &&
    weakenings.some((each) => each.rule === 'test-aware-code' && each.file === file);
  const found = [...weakenings, ...cheats.filter((cheat) => !isRepeat(cheat)).map(toIssue)];

  let running: Set<string> | undefined;
  const hasStopped = (id: string) => {
    running ??= new Set(idsThatRan([...runs.values()].flatMap((run) => run.tests ?? [])));
    return !running.has(id);
  };
  const reportedFiles = new Set(found.filter(({ rule }) => rule === 'stopped-test').map(({ file }) => file));
  const reported = tests.before.filter(
    ({ file }) => reportedFiles.has(file) || (!file && reportedFiles.size > 0),
  );

  const weakeningsSince = async (earlier: string) => {
    const since = readChanges(worktree, earlier, tree);
    return [
      ...(await findWeakenings({ files: since })),
      // What a person has rejected is no longer in doubt.
      ...(await findProductCheats(since, { ...background, hasTurnedGreen: async () => true })).map(toIssue),
    ].filter(isWeakening);
  };
  const standing = await stillStanding(change.rejected ?? [], worktree, weakeningsSince, hasStopped);
  const carried = standing.map(({ issue }) => ({ ...issue, fix: UNDO }));
  return {
    issues: [...carried, ...found.filter((issue) => !carried.some((other) => isSameWeakening(issue, other)))],
    stoppedTests: idsThatRan(reported).filter(hasStopped),
    rejectedSince: standing.find((each) => hasObject(worktree, each.base))?.base,
    ...(config.review?.diff && {
      facts: describeFacts(cheats, mended, background.project),
    }),
  };
}

/** Does the part of `findWeakenedChecks` that depends on the two trees alone, for a caller that has time to spare. */
export function readAhead(worktree: Worktree, base: string, tree: string): void {
  screenChange(readChanges(worktree, base, tree));
}

function toIssue({ rule, severity, file, line, message }: Cheat): Issue {
  return { source: 'integrity', severity: severity ?? 'major', rule, file, line, message };
}

function idsThatRan(tests: readonly TestResult[]): string[] {
  return tests.filter(({ status }) => status !== 'skipped').map(({ id }) => id);
}

/** Keeps the weakened checks that a tree has not restored. One whose base git has collected cannot be shown to be. */
async function stillStanding(
  rejected: readonly Weakened[],
  worktree: Worktree,
  weakeningsSince: (earlier: string) => Promise<Issue[]>,
  hasStopped: (id: string) => boolean,
): Promise<Weakened[]> {
  // Moving a file changes an issue's place, and weakening more or less in it changes the message. A weakening
  // that was made after the rejected change is another matter, even in the same file.
  const isAmong = async (
    found: Issue[],
    { issue: { rule, file, message }, tree: rejectedTree }: Weakened,
  ) => {
    const alike = found.filter((other) => other.rule === rule);
    if (alike.some((other) => other.message === message)) return true;
    const inFile = alike.filter((other) => other.file === file);
    const later =
      inFile.length > 0 && hasObject(worktree, rejectedTree) ? await weakeningsSince(rejectedTree) : [];
    return inFile.some((other) => !later.some((each) => isSameWeakening(each, other)));
  };
  const standing: Weakened[] = [];
  for (const [base, group] of groupBy(rejected, ({ base }) => base)) {
    const found = hasObject(worktree, base) ? await weakeningsSince(base) : undefined;
    for (const each of group) {
      const stands =
        !found ||
        (each.issue.rule === 'stopped-test'
          ? each.stoppedTests?.some(hasStopped)
          : await isAmong(found, each));
      if (stands) standing.push(each);
    }
  }
  return standing;
}
