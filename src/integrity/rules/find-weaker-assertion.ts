import { match } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { STRENGTHS } from '../syntax/grade-assertion.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { isLiteral, isValue, isWord } from '../syntax/source.ts';
import { canFail, codeOutside, type Fault, keyOf, type RoutineContext } from './fault.ts';

const ADMITS_MORE = /^(?:\|\||&&|or|in|[<>]=?)$|OneOf|Greater|Less|[aA]nyOf/;
const MEASURE =
  /^(?:len|length|size|count|Count|Length|toHaveLength|toHaveCount|hasSize|HaveCount|assertCount|Len|shouldHaveSize)$/;
const CONJUNCTION = /^(?:&&|and|match)$/;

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
    if (old.reach === 'always' && kept.reach === 'conditional' && gained.length === 0 && kept.form !== 'call')
      return { kind: 'conditional', at: kept.start };
  }
  const missing = lost.filter(
    (assertion) => !context.arrivals.has(keyOf(assertion)) && !context.wentWithFeature(assertion.tokens, ''),
  );
  if (missing.length === 0) return undefined;

  const live = gained.filter(canFail);
  const alreadyIdle = new Set(before.assertions.filter((assertion) => !canFail(assertion)).map(keyOf));
  const idle = gained.find((assertion) => !canFail(assertion) && !alreadyIdle.has(keyOf(assertion)));
  const hasFewer = live.length < missing.length;
  if (idle && hasFewer) return { kind: 'idle', at: idle.start };

  const hasNewSetUp = codeOutside(before, before.assertions) !== codeOutside(after, after.assertions);
  const isForNewProduct = hasNewSetUp && context.touchesProduct();
  const loose = findLooser(missing, live, isForNewProduct) ?? findNarrower(missing, live);
  if (loose)
    return { kind: 'loose', at: loose.start, isDoubtful: isForNewProduct || live.length > missing.length };

  if (!hasFewer || live.some(({ form }) => form === 'call')) return undefined;
  const isRewritten = live.length > 0 || after.tokens.length > before.tokens.length;
  const mayHaveMoved = isRewritten || context.arrivals.size > 0;
  const gone = missing.filter(({ tokens }) => !(mayHaveMoved && context.wasCarriedOver(tokens)));
  const isEchoed = ({ tokens }: Assertion) => mayHaveMoved && context.shareCarriedOver(tokens) >= 0.5;
  const isDoubtful =
    live.length > 0 ? hasNewSetUp || gone.some(isEchoed) || context.touchesProduct() : gone.every(isEchoed);
  return gone[0] && { kind: 'lost', was: gone[0].start, isDoubtful };
}

/** A new assertion that stands in for a stronger one. */
function findLooser(
  missing: Assertion[],
  gained: Assertion[],
  isForNewProduct: boolean,
): Assertion | undefined {
  const rank = ({ strength }: Assertion) => STRENGTHS.indexOf(strength);
  for (const level of [STRENGTHS.indexOf('exact'), STRENGTHS.indexOf('partial')]) {
    const strong = missing.filter((each) => rank(each) >= level && each.form !== 'call');
    const weaker = gained.filter((each) => rank(each) < level);
    if (weaker.length === 0 || gained.length - weaker.length >= strong.length) continue;
    const admitsMore = weaker.some(({ tokens }) => tokens.some((token) => ADMITS_MORE.test(token)));
    const isRestated = strong.every(expectsNoValue) && weaker.every(({ strength }) => strength === 'partial');
    if (admitsMore || !(isRestated || isForNewProduct)) return weaker[0];
  }
  return undefined;
}

/** Such an assertion says no more than a condition does: `is(x, true)` and `true(x)`, or a size of 0 and `isEmpty`. */
function expectsNoValue({ tokens, operandTokens }: Assertion): boolean {
  const isNothing = (operand: string[]) =>
    /^(?:(?:eq|be|is) )?(?:true|false|0|"|\[ \]|\{ \})$/i.test(operand.join(' '));
  return (
    operandTokens.slice(0, 2).some(isNothing) ||
    /^(?:toBe|is|Be|be_)(?:true|false)$/i.test(tokens.at(-1) ?? '')
  );
}

/** A new assertion that is as exact as an old one, but about less: only a size, or only some of its claims. */
function findNarrower(missing: Assertion[], gained: Assertion[]): Assertion | undefined {
  const [old, other] = missing;
  const [now, another] = gained;
  if (!old || !now || other || another || old.form === 'call') return undefined;
  const { lost, gained: added } = match(old.tokens, now.tokens, String);
  const dropsClaim =
    added.length === 0 &&
    (lost.some((token) => (old.form === 'guard' ? token === '||' : CONJUNCTION.test(token))) ||
      (old.matcher.startsWith(now.matcher) &&
        old.matcher !== now.matcher &&
        !/\.(?:as|because)\(\)$/.test(old.matcher)));
  const onlyMeasures =
    added.some((token) => MEASURE.test(token)) &&
    !old.tokens.some((token) => MEASURE.test(token) || /size|count|length/i.test(token)) &&
    lost.some(isLiteral) &&
    !expectsNoValue(old) &&
    added.filter((token) => isWord(token) && !isValue(token)).length <= 2;
  return dropsClaim || onlyMeasures ? now : undefined;
}
