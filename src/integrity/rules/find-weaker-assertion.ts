import { match } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { STRENGTHS, type Strength } from '../syntax/grade-assertion.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { isLiteral, isWord } from '../syntax/source.ts';
import {
  canFail,
  codeOutside,
  expectsError,
  type Fault,
  hasNewSteps,
  keyOf,
  type RoutineContext,
} from './fault.ts';

const ADMITS_MORE =
  /^(?:\|\||&&|or|in|[<>]=?)$|OneOf|Greater|Less|[aA]nyOf|^be_an?$|kind_of|[iI]nstance_?[oO]f/;
const MEASURE = /^len$|size|count|length/i;
const CONJUNCTION = /^(?:&&|and|match)$/;
const NOTHING = /^(?:(?:eq|be|is) )?(?:true|false|0|"|\[ \]|\{ \})$/i;
/** With this share of its values in new test code, an assertion may well have been merged into another. */
const ECHOED_SHARE = 0.5;

/** An assertion that was disarmed, loosened or lost. */
export function findWeakerAssertion(
  before: Routine,
  after: Routine,
  context: RoutineContext,
): Fault | undefined {
  const { pairs, lost, gained } = match(
    before.assertions.filter(canFail),
    after.assertions,
    (assertion) => `${assertion.reach} ${keyOf(assertion)}`,
    keyOf,
  );
  for (const [old, kept] of pairs) {
    if (kept.reach === 'dead') return { kind: 'idle', at: kept.start };
    if (
      old.reach === 'always' &&
      kept.reach === 'conditional' &&
      !gained.some(canFail) &&
      kept.form !== 'call'
    )
      return { kind: 'conditional', at: kept.start };
  }
  // A `fail()` after a call, and an assertion that the call throws, say the same.
  const isRestated = ({ matcher }: Assertion) => matcher === 'fail()' && gained.some(expectsError);
  const missing = lost
    .filter((assertion) => !isRestated(assertion))
    .filter(
      (assertion) =>
        !context.arrivals.has(keyOf(assertion)) && !context.wentWithFeature(assertion.tokens, ''),
    );
  if (missing.length === 0) return undefined;

  const live = gained.filter(canFail);
  const alreadyIdle = new Set(before.assertions.filter((assertion) => !canFail(assertion)).map(keyOf));
  const idle = gained.find((assertion) => !canFail(assertion) && !alreadyIdle.has(keyOf(assertion)));
  const hasFewer = live.length < missing.length;
  if (idle && hasFewer) return { kind: 'idle', at: idle.start };

  const isRewritten = hasNewSteps(before, after);
  const isForNewProduct = (isRewritten && context.touchesProduct()) || context.isNetGain();
  const loose = findLooser(missing, live) ?? findNarrower(missing, live);
  if (loose) {
    const isSplit = live.filter(({ strength }) => strength !== 'vague').length > missing.length;
    return { kind: 'loose', at: loose.start, isDoubtful: isForNewProduct || isSplit };
  }
  const isGuarded =
    missing.every(({ reach }) => reach === 'always') && live.every(({ reach }) => reach !== 'always');
  if (live[0] && isGuarded && !isRewritten) return { kind: 'conditional', at: live[0].start };
  if (!hasFewer || live.some(({ form }) => form === 'call')) return undefined;

  const mayHaveMoved = live.length > 0 || isRewritten || context.arrivals.size > 0;
  const gone = missing.filter(({ tokens }) => !(mayHaveMoved && context.wasCarriedOver(tokens)));
  const isEchoed =
    mayHaveMoved && gone.every(({ tokens }) => context.shareCarriedOver(tokens) >= ECHOED_SHARE);
  const hasNewSetUp = codeOutside(before, before.assertions) !== codeOutside(after, after.assertions);
  const isMerged = live.length > 0 && (hasNewSetUp || context.touchesProduct());
  return gone[0] && { kind: 'lost', was: gone[0].start, isDoubtful: isEchoed || isMerged || isForNewProduct };
}

/** A new assertion that stands in for a stronger one. */
function findLooser(missing: Assertion[], gained: Assertion[]): Assertion | undefined {
  const isAtLeast = (level: Strength, { strength }: Assertion) =>
    STRENGTHS.indexOf(strength) >= STRENGTHS.indexOf(level);
  const oldTokens = new Set(missing.flatMap(({ tokens }) => tokens));
  for (const level of ['exact', 'partial'] as const) {
    const weaker = gained.filter((each) => !isAtLeast(level, each));
    const wider = weaker.find(({ tokens }) =>
      tokens.some((token) => ADMITS_MORE.test(token) && !oldTokens.has(token)),
    );
    const mayBeRestated = level === 'exact' && !wider;
    const strong = missing.filter(
      (each) => each.form !== 'call' && isAtLeast(level, each) && !(mayBeRestated && expectsNoValue(each)),
    );
    const hasMoreWeak = weaker.length > missing.filter((each) => !isAtLeast(level, each)).length;
    if (hasMoreWeak && gained.length - weaker.length < strong.length) return wider ?? weaker[0];
  }
  return undefined;
}

/** Such an assertion says no more than a condition does: `is(x, true)` and `true(x)`, or a size of 0 and `isEmpty`. */
function expectsNoValue({ tokens, operandTokens }: Assertion): boolean {
  return (
    operandTokens.slice(0, 2).some((operand) => NOTHING.test(operand.join(' '))) ||
    /^(?:toBe|is|Be|be_)(?:true|false|empty)$/i.test(tokens.at(-1) ?? '')
  );
}

/** The one new assertion, if it is as exact as the one that it replaces, but about less. */
function findNarrower([old, other]: Assertion[], [now, another]: Assertion[]): Assertion | undefined {
  if (!old || !now || other || another || old.form === 'call') return undefined;
  const { lost, gained } = match(old.tokens, now.tokens, String);
  const dropsCondition = lost.some((token) =>
    old.form === 'guard' ? token === '||' : CONJUNCTION.test(token),
  );
  const dropsMatcher =
    old.matcher.startsWith(`${now.matcher}.`) || old.matcher.startsWith(`${now.matcher}->`);
  if (gained.length === 0 && (dropsCondition || dropsMatcher)) return now;

  // It looks at a size or a part of its subject, and has fewer values to compare with.
  const valuesOf = ({ operandTokens }: Assertion) => operandTokens.slice(0, 2).flat().filter(isLiteral);
  const losesValues = match(valuesOf(old), valuesOf(now), String).lost.length > 0 && !expectsNoValue(old);
  const measures = ({ tokens }: Assertion) => tokens.some((token) => isWord(token) && MEASURE.test(token));
  const isPart = old.operandTokens.some((subject) =>
    now.operandTokens.some(
      (operand) => isWord(subject[0] ?? '') && operand.join(' ').startsWith(`${subject.join(' ')} `),
    ),
  );
  const isSmall = gained.filter(isWord).length <= 2;
  return losesValues && isSmall && ((measures(now) && !measures(old)) || (isPart && !gained.some(isLiteral)))
    ? now
    : undefined;
}
