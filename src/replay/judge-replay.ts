import { type Failure, FIRST_CRASH_CODE, failuresOf } from '../gates/baseline/assess.ts';
import { type GateRun, matchById, newFailures } from '../gates/baseline/gate-run.ts';
import { withoutNoise } from '../gates/baseline/symptom.ts';
import type { TestResult } from '../reports/report.ts';

/** One run of a gate on one tree. */
export interface Trial {
  run: GateRun;
  isGreen: boolean;
  hasTimedOut?: boolean;
  output: string;
}

/** The runs that a replay can ask for. Each is made only if the ones before it leave a question. */
export interface Trials {
  /** The old checks on the new product. Each call is a run of its own. */
  oldChecks(): Promise<Trial>;
  /** Undefined if the base cannot be given its own dependencies, and nothing is known of it. */
  base(): Promise<Trial | undefined>;
  /** The new checks on the old product, with the same condition. */
  newChecks(): Promise<Trial | undefined>;
  /** The change itself, in the place where the others ran. */
  control(): Promise<Trial>;
  /** Whether the changed files of the product have this word now. */
  productHas(word: string): boolean;
}

/** What a replay shows of one failing test or, with no `test`, of the gate as a whole. */
export type Proof = { test?: TestResult } & (
  | { rule: 'hidden-failure' | 'loosened-check' | 'changed-expectation' }
  | { rule: 'not-replayed'; cause: string }
);

/** A test or a finding, or the whole gate where its reports do not say why it is red. */
type Suspect = Failure | 'gate';

const MISSING_NAME = [
  /Cannot find (?:module|package)|does not provide an export|Named export .* not found|[\w$.]{1,80} is not a (?:function|constructor)\b|Failed to (?:load|resolve) /,
  /ImportError|ModuleNotFoundError|has no attribute|unexpected keyword argument|positional arguments?\b/,
  /undefined: \w|undefined \(type |(?:not enough|too many) arguments|assignment mismatch|cannot use .* as |\[build failed\]|error\[E\d+\]/,
  /cannot find symbol|cannot be applied to|incompatible types|package \S+ does not exist|Unresolved reference|error (?:CS|TS(?=2305|2339|2554|2724))\d+/,
  /undefined (?:method|reference)|uninitialized constant|cannot load such file|wrong number of arguments|Call to undefined|Class \S+ not found/,
];
/** How compilers and runtimes say that code calls for a name, or a signature, that is not there. */
const INTERFACE_ERROR = new RegExp(`(?:${MISSING_NAME.map(({ source }) => source).join('|')}).*`);

const MISSING_MEMBER = /([\w$]+) is not a function|has no attribute '(\w+)'|undefined method [`'](\w+)/;

/** Finds out whether the edits to a gate's checks are what made it green. `now` is its run on the change. */
export async function judgeReplay(now: GateRun, trials: Trials): Promise<Proof[]> {
  const replay = await trials.oldChecks();
  const suspects = suspectsIn(replay, now);
  if (suspects.length === 0) return [];
  if (replay.run.exitCode >= FIRST_CRASH_CODE || replay.hasTimedOut)
    return [{ rule: 'not-replayed', cause: 'they crashed, timed out, or need a program that is gone' }];
  const base = await trials.base();
  if (!base)
    return [
      {
        rule: 'not-replayed',
        cause:
          'they fail, perhaps because the dependencies changed; set workspace.setup in qgate.yaml to find out',
      },
    ];

  const proofs = new Map<Suspect, Proof>();
  const prove = (suspect: Suspect, proof: Proof) =>
    proofs.set(suspect, { ...proof, test: isTest(suspect) ? suspect : undefined });
  const onBase = suspectsIn(base, now);
  const broken: Suspect[] = [];
  for (const suspect of suspects) {
    const before = outcomeOn(base, onBase, suspect);
    const error = interfaceErrorOf(suspect, replay);
    // A name that the product still has is no change of interface. It was used on the wrong value, which is a bug.
    const name = MISSING_MEMBER.exec(error ?? '')
      ?.slice(1)
      .find(Boolean);
    const isBug = name !== undefined && trials.productHas(name);
    if (error && !isBug && error !== (typeof before === 'object' && interfaceErrorOf(before.failure, base)))
      prove(suspect, {
        rule: 'not-replayed',
        cause: `they do not fit the new code (${error.slice(0, 120)})`,
      });
    else if (before === 'passed') broken.push(suspect);
    else if (before !== 'absent') prove(suspect, { rule: 'hidden-failure' });
  }

  if (broken.length > 0) {
    const reverse = await trials.newChecks();
    const asksForMore = reverse ? demandsOf(reverse, replay, now) : () => true;
    for (const suspect of broken)
      prove(suspect, { rule: asksForMore(suspect) ? 'changed-expectation' : 'loosened-check' });
  }

  const provenAs = (...rules: Proof['rule'][]) =>
    [...proofs].flatMap(([suspect, { rule }]) => (rules.includes(rule) ? suspect : []));
  // What fails on every tree in a workspace, as for want of an ignored file, says nothing about the change.
  if (provenAs('hidden-failure').length > 0) {
    const control = suspectsIn(await trials.control(), now);
    for (const suspect of provenAs('hidden-failure').filter(isAmong(control, { orWhole: true })))
      prove(suspect, {
        rule: 'not-replayed',
        cause:
          'the new checks fail in a workspace too; if they need files that git ignores, list those under workspace.copy in qgate.yaml',
      });
  }
  const accused = provenAs('hidden-failure', 'loosened-check');
  if (accused.length > 0) {
    const failsAgain = isAmong(suspectsIn(await trials.oldChecks(), now));
    for (const suspect of accused.filter((each) => !failsAgain(each)))
      prove(suspect, { rule: 'not-replayed', cause: 'they failed, and then passed on the same files' });
  }
  return [...proofs.values()];
}

/** The failures of a run that the change's own run does not have. One that still fails hides nothing. */
export function suspectsIn({ run, isGreen }: Trial, now: GateRun): Suspect[] {
  if (isGreen) return [];
  const findings = failuresOf(run).filter((failure) => 'level' in failure);
  const listed = [...newFailures(run.tests, now.tests), ...matchById(findings, now.findings ?? []).unmatched];
  const isUnexplained =
    run.exitCode !== 0 && (run.invalidReason !== undefined || failuresOf(run).length === 0);
  return listed.length === 0 && isUnexplained ? ['gate'] : listed;
}

/** A test that the base did not have is no old check, as when a suite makes one for each item of the product. */
function outcomeOn(
  { run }: Trial,
  failures: readonly Suspect[],
  suspect: Suspect,
): { failure: Suspect } | 'passed' | 'absent' {
  const failure = failures.find((each) => suspect === 'gate' || each === 'gate' || each.id === suspect.id);
  if (failure) return { failure };
  if (!isTest(suspect) || isFile(suspect)) return 'passed';
  if (run.tests?.some(({ id, status }) => id === suspect.id && status === 'passed')) return 'passed';
  const unloaded = failures.find((each) => isTest(each) && isFile(each));
  return unloaded ? { failure: unloaded } : 'absent';
}

/** Whether the new form of a check fails on the old product. A test may have a new name, which often holds its values. */
function demandsOf(reverse: Trial, replay: Trial, now: GateRun): (suspect: Suspect) => boolean {
  const failures = suspectsIn(reverse, now);
  const oldIds = new Set(replay.run.tests?.map(({ id }) => id));
  const passing = new Set(reverse.run.tests?.filter(({ status }) => status === 'passed').map(({ id }) => id));
  const isFailing = isAmong(failures, { orWhole: true });
  return (suspect) => {
    if (!isTest(suspect)) return failures.length > 0;
    if (isFailing(suspect)) return true;
    const mayBeSame = ({ id, file }: TestResult) =>
      !oldIds.has(id) &&
      (!file ||
        !suspect.file ||
        file === suspect.file ||
        !now.tests?.some((test) => test.file === suspect.file));
    return !passing.has(suspect.id) && failures.filter(isTest).some(mayBeSame);
  };
}

/** With `orWhole`, a run that is red as a whole, or that could not load a file, is taken to have every failure. */
function isAmong(failures: readonly Suspect[], { orWhole = false } = {}): (suspect: Suspect) => boolean {
  const ids = new Set(failures.map((each) => (each === 'gate' ? each : each.id)));
  const isWhole = orWhole && failures.some((each) => each === 'gate' || (isTest(each) && isFile(each)));
  return (suspect) => (suspect === 'gate' ? failures.length > 0 : isWhole || ids.has(suspect.id));
}

function interfaceErrorOf(suspect: Suspect, { output }: Trial): string | undefined {
  if (suspect !== 'gate' && !isTest(suspect)) return undefined;
  const text = suspect === 'gate' || isFile(suspect) ? output : (suspect.message ?? '');
  const error = INTERFACE_ERROR.exec(text)?.[0];
  return error && withoutNoise(error).trim();
}

function isTest(suspect: Suspect): suspect is TestResult {
  return suspect !== 'gate' && 'status' in suspect;
}

/** A runner reports a file or a package that it cannot load as one failing test. */
function isFile({ name, message = '' }: TestResult): boolean {
  return /^\S+\.[cm]?[jt]sx?$/.test(name) || /^collection failure|\[(?:build|setup) failed\]/.test(message);
}
