import type { OnFail } from '../../errors.ts';

interface Fixable {
  onFail: OnFail;
  maxResumeAttempts: number;
}

interface Trial {
  passed: boolean;
}

/** Where one gate stands. */
export interface GateStanding<G, T> {
  gate: G;
  /** Its run on the files as they are now; absent if it has not run since the last fix. */
  trial: T | undefined;
  fixes: number;
  fixesLeft: number;
}

export interface Steps<G, T> {
  parallel: boolean;
  test: (gate: G) => Promise<T>;
  /** Whether the gate's `onFail` may be applied at all. By default it may. */
  canFix?: (gate: G) => boolean;
  /** Applies the gate's `onFail`. False means that no fix was, or will be, made. */
  fix: (gate: G, failure: T, attempt: number) => Promise<boolean>;
  /** Whether the remaining gates are pointless once this one is red for good. */
  isFatal: (gate: G) => boolean;
  /** Those of these gates whose inputs another has written since they ran. */
  findOutdated?: (tested: G[]) => Promise<G[]>;
  /** Told when a gate passes or runs out of fixes. A later fix can bring it back. */
  onSettled?: (standing: GateStanding<G, T>, trial: T) => void;
}

/**
 * Runs gates and their fixes until each is green or out of fixes. A fix may break what had passed, so
 * it voids every result. This ends: an agent's fixes are counted, and only they renew an autofix.
 */
export async function runWithFixes<G extends Fixable, T extends Trial>(
  gates: readonly G[],
  steps: Steps<G, T>,
): Promise<GateStanding<G, T>[]> {
  const fixLimit = (gate: G) =>
    steps.canFix?.(gate) === false
      ? 0
      : { rollback: 0, autofix: 1, 'resume-fix': gate.maxResumeAttempts }[gate.onFail];
  const standings = gates.map(
    (gate): GateStanding<G, T> => ({ gate, trial: undefined, fixes: 0, fixesLeft: fixLimit(gate) }),
  );

  const test = async (standing: GateStanding<G, T>) => {
    const trial = await steps.test(standing.gate);
    standing.trial = trial;
    if (trial.passed || standing.fixesLeft === 0) steps.onSettled?.(standing, trial);
  };

  // Each runs again alone, and only once between fixes, since two gates may keep writing each other's inputs.
  const retested = new Set<G>();
  const nextOutdated = async () => {
    if (standings.some(({ trial }) => !trial)) return undefined;
    const [first] = (await steps.findOutdated?.(gates.filter((gate) => !retested.has(gate)))) ?? [];
    return standings.find(({ gate }) => gate === first);
  };

  const fix = async (standing: GateStanding<G, T>, failure: T) => {
    retested.clear();
    const applied = await steps.fix(standing.gate, failure, standing.fixes + 1);
    if (!applied) {
      standing.fixesLeft = 0;
      steps.onSettled?.(standing, failure);
      // Even a fixer that gave up may have edited files.
      for (const other of standings) if (other.trial?.passed) other.trial = undefined;
      return;
    }
    standing.fixes++;
    standing.fixesLeft--;
    for (const each of standings) {
      each.trial = undefined;
      // An agent's edit usually needs the formatter again.
      if (standing.gate.onFail === 'resume-fix' && each.gate.onFail === 'autofix')
        each.fixesLeft = fixLimit(each.gate);
    }
  };

  for (;;) {
    const outdated = await nextOutdated();
    if (outdated) {
      retested.add(outdated.gate);
      await test(outdated);
      continue;
    }

    const red = standings.filter(({ trial }) => trial?.passed === false);
    if (red.some(({ gate, fixesLeft }) => fixesLeft === 0 && steps.isFatal(gate))) return standings;

    const fixable = red.find(({ fixesLeft }) => fixesLeft > 0);
    const untested = standings.filter(({ trial }) => !trial);
    if (fixable?.trial) await fix(fixable, fixable.trial);
    else if (untested.length === 0) return standings;
    else await Promise.all(untested.slice(0, steps.parallel ? undefined : 1).map(test));
  }
}
