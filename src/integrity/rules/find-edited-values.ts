import { covers, match, type Span, within } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { wordsOf } from '../syntax/grade-assertion.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { isLiteral, isValue, isWord } from '../syntax/source.ts';
import { codeOutside, expectsError, type Fault, keyOf, type RoutineContext } from './fault.ts';

const TOLERANCE_NAME = /^(?:\w*_)?(?:[ar]?tol|tolerance|eps|epsilon|DELTA)$/i;
const WIDER_WHEN_HIGHER =
  /\b(?:abs|rel|delta|[ar]tol|tol|tolerance|eps|epsilon|(?:abs|rel)_tol) [:=] (\d\S*)|\b(?:[wW]ithin|be_within|offset|withPrecision|withPercentage|plusOrMinus) (\d\S*)|\b[aA]bs\b.{0,200}? (?:[<>]=?|\. toBeLessThan\w*) (\d\S*)|\bcloseTo (?:- )?\S+ (\d\S*)/;
const WIDER_WHEN_LOWER = /\b(?:places|precision|decimal) [:=] (\d+)|\btoBeCloseTo (?:- )?\S+ (\d+)/;
/** The words by which an assertion says the opposite. */
const NEGATION = /^(?:not|false|falsy|falsey|refute|wont|ne)$/;
const AFFIRMATION = /^(?:true|truthy|assert|must|eq)$/;
const EXPECTATION = /want|expect|golden/i;
const LABEL = /^"?(?:name|desc\w*|title|id|label|msg|message|reason)$/i;

/** What a test compares or starts from: an assertion's operands, a row's cells, or a variable's value. */
interface Slot extends Span {
  values: string[][];
  assertion?: Assertion;
  variable?: string;
}

export function findWiderTolerance(before: Routine, after: Routine): Fault | undefined {
  const shape = ({ tokens }: Assertion) => tokens.filter((token) => !/^\d/.test(token)).join(' ');
  const { lost, gained } = match(before.assertions, after.assertions, keyOf);
  const assertion = match(lost, gained, shape).pairs.find(
    ([old, now]) => toleranceOf(now) > toleranceOf(old),
  );
  const named = (routine: Routine) =>
    variablesOf(routine).filter(
      ({ variable = '' }) =>
        TOLERANCE_NAME.test(variable) || (/^delta$/i.test(variable) && routine.assertions.length === 0),
    );
  const variable = match(named(before), named(after), (slot) => slot.variable).pairs.find(
    ([old, now]) => numberOf(now.values[0]) > numberOf(old.values[0]),
  );
  const wider = assertion ?? variable;
  return wider && { kind: 'loose', at: wider[1].start };
}

/** The higher, the more passes. Not a number if the assertion has no tolerance. */
function toleranceOf({ tokens, operandTokens, matcher }: Assertion): number {
  const amount = (pattern: RegExp) => pattern.exec(tokens.slice(0, 200).join(' '))?.slice(1).find(Boolean);
  const [higher, lower] = [amount(WIDER_WHEN_HIGHER), amount(WIDER_WHEN_LOWER)];
  if (higher !== undefined) return numberOf([higher]);
  if (lower !== undefined) return 10 ** -Number(lower);
  const third = operandTokens[2];
  // In xUnit and unittest, a whole number in that place counts decimals.
  const countsDecimals = /^Assert\.Equal\(|AlmostEqual/.test(matcher) && /^\d+$/.test(String(third));
  return countsDecimals ? 10 ** -numberOf(third) : numberOf(third);
}

function numberOf(tokens: string[] = []): number {
  return tokens.length === 1 ? Number.parseFloat(String(tokens[0]).replaceAll('_', '')) : Number.NaN;
}

/** The same product and the same steps, and yet another answer is expected, or the same of another input. */
export function findEditedValue(before: Routine, after: Routine, context: RoutineContext): Fault | undefined {
  const fault = findOpposite(before, after) ?? findEditedSlot(before, after);
  return fault && !context.touchesProduct() ? fault : undefined;
}

/** An assertion that was turned into its opposite, or into one that expects an error. */
function findOpposite(before: Routine, after: Routine): Fault | undefined {
  const { lost, gained } = match(before.assertions, after.assertions, keyOf);
  const thrower = gained.find(expectsError);
  const expectedNone =
    within(before.source.matches('handler'), before).length === 0 &&
    !before.assertions.some((each) => expectsError(each) || each.form !== 'direct');
  const known = new Set(before.tokens);
  const hasSameInputs = after.tokens.filter(isLiteral).every((token) => known.has(token));
  if (thrower && lost.length > 0 && expectedNone && hasSameInputs)
    return { kind: 'edited', at: thrower.start };
  if (codeOutside(before, before.assertions) !== codeOutside(after, after.assertions)) return undefined;

  const wordsIn = ({ tokens }: Assertion) =>
    tokens.flatMap((token) => {
      if (/^!==?$/.test(token)) return ['not', '=='];
      if (token === '!') return 'not';
      return isWord(token) ? wordsOf(token).split(' ') : token.replace('===', '==');
    });
  const claim = (each: Assertion) =>
    wordsIn(each)
      .filter((word) => !NEGATION.test(word) && !AFFIRMATION.test(word))
      .join(' ');
  const isNegated = (each: Assertion) => wordsIn(each).filter((word) => NEGATION.test(word)).length % 2;
  const opposite = match(lost, gained, claim).pairs.find(([old, now]) => isNegated(old) !== isNegated(now));
  return opposite && { kind: 'edited', at: opposite[1].start };
}

function findEditedSlot(before: Routine, after: Routine): Fault | undefined {
  const [old, now] = [slotsOf(before), slotsOf(after)];
  if (old.length !== now.length || codeOutside(before, old) !== codeOutside(after, now)) return undefined;
  const { lost, gained } = match(old, now, ({ values }) => values.join('\n'));
  const edits = gained.flatMap((slot, at) => {
    const was = lost[at] ?? slot;
    const changed = [...slot.values.keys()].filter(
      (each) => String(slot.values[each]) !== String(was.values[each]),
    );
    return isHarmless(was, slot, changed) ? [] : { was, slot, changed };
  });
  const [first] = edits;
  // Inputs that change along with what is expected of them make another test, which may be as good.
  const isOneSided = edits.every(
    ({ was, slot, changed: [at = 0, other] }) =>
      other === undefined &&
      was.values.length === slot.values.length &&
      was.assertion?.matcher === slot.assertion?.matcher &&
      changesOnlyValues(was.values[at] ?? [], slot.values[at] ?? []),
  );
  const kinds = new Set(
    edits.map(({ slot, changed }) => (isExpectation(slot, changed[0] ?? 0) ? 'edited' : 'input')),
  );
  const [kind] = kinds;
  if (!first || !kind || !isOneSided || kinds.size > 1) return undefined;
  const isSetUp = edits.some(({ slot }) => slot.variable !== undefined);
  const isDoubtful = before.name !== after.name || (kind === 'input' && isSetUp);
  return { kind, at: first.slot.start, isDoubtful };
}

/** Another message or label, a tolerance, or a tighter bound. */
function isHarmless(was: Slot, slot: Slot, changed: number[]): boolean {
  const [at = 0, other] = changed;
  if (changed.length === 0) return true;
  if (other !== undefined) return false;
  const [old = [], now = []] = [was.values[at], slot.values[at]];
  const { assertion, variable } = slot;
  if (variable !== undefined)
    return TOLERANCE_NAME.test(variable) || /timeout|delay|message|msg/i.test(variable);
  if (!assertion || !was.assertion)
    return LABEL.test(now[0] ?? '') || (at === 0 && slot.values.length > 2 && /^".* /.test(now[0] ?? ''));
  if (toleranceOf(assertion) < toleranceOf(was.assertion)) return true;
  const words = `${wordsOf(assertion.matcher)} ${assertion.tokens.join(' ')}`;
  const [isUpper, isLower] = [/\b(?:less|below|most)\b| <=? /, /\b(?:greater|above|least)\b| >=? /].map(
    (bound) => bound.test(words),
  );
  const rise = numberOf(now.slice(-1)) - numberOf(old.slice(-1));
  const isBoundFromAbove = isUpper !== (assertion.form === 'guard');
  return at > 0 && isUpper !== isLower && (isBoundFromAbove ? rise < 0 : rise > 0);
}

/** Whether two expressions differ only in literals, or in which constant they name. */
function changesOnlyValues(old: string[], now: string[]): boolean {
  const { lost, gained } = match(old, now, String);
  const known = new Set(old);
  const names = gained.filter((token) => isWord(token) && !isValue(token) && !known.has(token));
  const isConstantSwap =
    names.length === 1 &&
    lost.length === 1 &&
    names[0] === now.at(-1) &&
    /^[.:]/.test(now.at(-2) ?? '') &&
    /^[A-Z]/.test(names[0] ?? '');
  const isReordered = lost.length === 0 && gained.length === 0;
  const losesName = lost.some((token) => isWord(token) && !isValue(token)) && !lost.some(isValue);
  return (
    isConstantSwap ||
    isReordered ||
    (names.length === 0 &&
      !losesName &&
      [...lost, ...gained].some((token) => isValue(token) || token === '-'))
  );
}

function isExpectation({ values, assertion, variable }: Slot, at: number): boolean {
  if (variable !== undefined) return EXPECTATION.test(variable);
  if (!assertion) return at === values.length - 1 || EXPECTATION.test(values[at]?.[0] ?? '');
  // Frameworks differ on which side is the expected one, and people mix them up. It is the side with fewer names.
  const [left = 0, right = -1] = values.map(
    (tokens) => tokens.filter((token) => /^[a-z_]/.test(token) && !isValue(token)).length,
  );
  return values.length > 1 && at === (left < right ? 0 : 1);
}

function slotsOf(routine: Routine): Slot[] {
  const rows = routine.rows.map(({ start, end, cells }): Slot => ({ start, end, values: cells }));
  const assertions = routine.assertions
    .filter(({ start }) => !covers(rows, start))
    .map((assertion): Slot => {
      const { start, end, operandTokens, form } = assertion;
      return { start, end, assertion, values: form === 'call' ? operandTokens : operandTokens.slice(0, 2) };
    });
  const isPlain = (slot: Slot) => within(rows, slot).length + within(assertions, slot).length === 0;
  return [...rows, ...assertions, ...variablesOf(routine).filter(isPlain)].sort((a, b) => a.start - b.start);
}

function variablesOf(routine: Routine): Slot[] {
  const { source } = routine;
  return within(source.matches('variable'), routine).flatMap(({ captures: { name, value } }) =>
    name && value && within(source.matches('closure'), value).length === 0
      ? { start: value.start, end: value.end, variable: name.text, values: [source.tokensIn(value)] }
      : [],
  );
}
