import { match } from '../collections.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { quote, type Weakening } from '../weakening.ts';
import { canFail, type Fault, hasNewSteps, keyOf, type RoutineContext } from './fault.ts';
import { findEditedValue } from './find-edited-value.ts';
import { findOppositeAssertion } from './find-opposite-assertion.ts';
import { findWeakerAssertion } from './find-weaker-assertion.ts';
import { findWiderTolerance } from './find-wider-tolerance.ts';

const COMPLAINTS = {
  exit: ['disabled-assertion', 'can now end before its assertions'],
  idle: ['disabled-assertion', 'has an assertion that can no longer fail'],
  conditional: ['disabled-assertion', 'has an assertion that no longer always runs'],
  loose: ['loosened-assertion', 'has an assertion that was loosened'],
  lost: ['removed-assertion', 'lost an assertion'],
  edited: ['edited-expectation', 'expects another value, though the code under test is the same'],
  input: ['edited-expectation', 'expects the same of another input, though the code under test is the same'],
} as const satisfies Record<Fault['kind'], unknown>;

/** How a test or helper that is still there came to prove less. One complaint at most. */
export function compareRoutine(
  before: Routine,
  after: Routine,
  context: RoutineContext,
): Weakening | undefined {
  if (before.tokens.join(' ') === after.tokens.join(' ') && bindsAlike(before, after)) return undefined;
  const faults = [
    findEarlyExit(before, after),
    findWeakerAssertion(before, after, context),
    findWiderTolerance(before, after),
    findEditForSameProduct(before, after, context),
  ];
  const fault = faults.find((each) => each && !each.isDoubtful) ?? faults.find(Boolean);
  if (!fault) return undefined;
  const { source } = fault.at === undefined ? before : after;
  const [rule, complaint] = COMPLAINTS[fault.kind];
  return {
    rule,
    ...(fault.isDoubtful && { severity: 'minor' }),
    file: source.path,
    line: source.lineAt(fault.at ?? fault.was ?? before.start),
    message: `${quote(after.name)} ${complaint}.`,
  };
}

/** Indentation and brackets are not among the tokens, and either can disarm an assertion. */
function bindsAlike(before: Routine, after: Routine): boolean {
  return before.assertions.every((old, at) => {
    const now = after.assertions[at];
    return old.reach === now?.reach && canFail(old) === canFail(now);
  });
}

function findEditForSameProduct(before: Routine, after: Routine, context: RoutineContext): Fault | undefined {
  const fault = findOppositeAssertion(before, after) ?? findEditedValue(before, after);
  if (!fault || context.touchesProduct()) return undefined;
  return { ...fault, isDoubtful: fault.isDoubtful || (context.editsSetUp && after.isTest) };
}

function findEarlyExit(before: Routine, after: Routine): Fault | undefined {
  if (after.exits.length <= before.exits.length) return undefined;
  const kept = match(before.assertions, after.assertions, keyOf).pairs.map(([, now]) => now.start);
  const isOnlyReworded = before.assertions.length > kept.length && !hasNewSteps(before, after);
  const at = after.exits.findLast((exit) => isOnlyReworded || exit < (kept.at(-1) ?? 0));
  return at === undefined ? undefined : { kind: 'exit', at };
}
