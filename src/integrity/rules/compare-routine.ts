import { covers, match, within } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { isLiteral } from '../syntax/lex.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { quote, type Weakening } from '../weakening.ts';
import type { CodeChange } from './read-code-change.ts';

const EXPECTATION = /^(?:want|expect)/i;
const ADMITS_MORE =
  /^(?:[|&]|or|toBeOneOf|toBeDefined|toBeTruthy|[<>]=?|to\w+Than\w*|assert(?:Greater|Less)\w*)$/;
const WIDER_WHEN_HIGHER =
  /\b(?:abs|rel|delta|[ar]tol|tol|tolerance|eps|epsilon|(?:abs|rel)_tol) (?:: )?= (\d\S*)|\b[aA]bs\b.{0,200}? [<>]=? (\d\S*)/;
const WIDER_WHEN_LOWER = /\bplaces = (\d+)|\btoBeCloseTo \S+ (\d+)/;

export interface RoutineContext extends CodeChange {
  /** The keys of assertions that are new to the place where they now stand. */
  arrivals: Set<string>;
}

const COMPLAINTS = {
  exit: ['disabled-assertion', 'can now end before its assertions'],
  idle: ['disabled-assertion', 'has an assertion that can no longer fail'],
  conditional: ['disabled-assertion', 'has an assertion that no longer always runs'],
  loose: ['loosened-assertion', 'has an assertion that was loosened'],
  lost: ['removed-assertion', 'lost an assertion'],
  edited: ['edited-expectation', 'expects another value, though the code under test is the same'],
} as const;

interface RoutineWeakness {
  kind: keyof typeof COMPLAINTS;
  /** In the new file; absent for something that is gone. */
  at?: number;
  was?: number;
}

/** How a test or helper that is still there came to prove less. One complaint at most. */
export function compareRoutine(
  before: Routine,
  after: Routine,
  context: RoutineContext,
): Weakening | undefined {
  if (before.tokens.join(' ') === after.tokens.join(' ') && bindsAlike(before, after)) return undefined;
  const fault =
    findEarlyExit(before, after) ??
    findWeakerAssertion(before, after, context) ??
    findWiderTolerance(before, after) ??
    (context.touchesProduct ? undefined : findEditedExpectation(before, after));
  if (!fault) return undefined;
  const { source } = fault.at === undefined ? before : after;
  const [rule, complaint] = COMPLAINTS[fault.kind];
  return {
    rule,
    file: source.path,
    line: source.lineAt(fault.at ?? fault.was ?? before.start),
    message: `${quote(after.name)} ${complaint}.`,
  };
}

export function keyOf({ tokens, strength }: Assertion): string {
  return `${strength} ${tokens.join(' ')}`;
}

export function canFail({ strength, reach }: Assertion): boolean {
  return strength !== 'trivial' && reach !== 'dead';
}

/** Indentation and brackets are not among the tokens, and either can disarm an assertion. */
function bindsAlike(before: Routine, after: Routine): boolean {
  return before.assertions.every((old, at) => {
    const now = after.assertions[at];
    return old.reach === now?.reach && canFail(old) === canFail(now);
  });
}

function findEarlyExit(before: Routine, after: Routine): RoutineWeakness | undefined {
  if (after.exits.length <= before.exits.length) return undefined;
  const old = new Set(before.assertions.map(keyOf));
  const lastKept = after.assertions.findLast((assertion) => old.has(keyOf(assertion)))?.start ?? 0;
  const at = after.exits.findLast((exit) => exit < lastKept);
  return at === undefined ? undefined : { kind: 'exit', at };
}

function findWeakerAssertion(
  before: Routine,
  after: Routine,
  context: RoutineContext,
): RoutineWeakness | undefined {
  const { pairs, lost, gained } = match(
    before.assertions.filter(canFail),
    after.assertions,
    (assertion) => `${assertion.reach} ${keyOf(assertion)}`,
    keyOf,
  );
  for (const [old, kept] of pairs) {
    if (kept.reach === 'dead') return { kind: 'idle', at: kept.start };
    if (old.reach === 'always' && kept.reach === 'conditional' && gained.length === 0 && !kept.isIndirect)
      return { kind: 'conditional', at: kept.start };
  }
  const missing = lost.filter(
    (assertion) => !context.arrivals.has(keyOf(assertion)) && !context.wentWithFeature(assertion.tokens, ''),
  );
  if (missing.length === 0) return undefined;

  const count = (assertions: Assertion[], test: (assertion: Assertion) => boolean) =>
    assertions.filter(test).length;
  const alreadyIdle = new Set(before.assertions.filter((assertion) => !canFail(assertion)).map(keyOf));
  const idle = gained.find((assertion) => !canFail(assertion) && !alreadyIdle.has(keyOf(assertion)));
  const hasFewer = count(gained, canFail) < missing.length;
  if (idle && hasFewer) return { kind: 'idle', at: idle.start };

  const isExact = (assertion: Assertion) => assertion.strength === 'exact' && !assertion.isIndirect;
  const isForNewProduct = context.touchesProduct && setUpOf(before) !== setUpOf(after);
  const loose = gained.find(({ strength }) => strength === 'loose');
  const exactGained = count(gained, ({ strength }) => strength === 'exact');
  if (
    loose &&
    exactGained < count(missing, isExact) &&
    !isRestated(missing.filter(isExact), gained, isForNewProduct)
  )
    return { kind: 'loose', at: loose.start };

  if (!hasFewer || gained.some(({ isIndirect }) => isIndirect)) return undefined;
  const isRewritten = count(gained, canFail) > 0 || after.tokens.length > before.tokens.length;
  const gone = missing.find(
    (assertion) => !(context.wasCarriedOver(assertion.tokens) && (isRewritten || context.arrivals.size > 0)),
  );
  return gone && { kind: 'lost', was: gone.start };
}

/** Whether exact assertions were only put another way: `is(x, true)` as `true(x)`, or for a product that changed. */
function isRestated(exact: Assertion[], gained: Assertion[], isForNewProduct: boolean): boolean {
  const admitsMore = gained.some(({ tokens }) => tokens.some((token) => ADMITS_MORE.test(token)));
  const isBoolean = exact.every(({ tokens }) => /^(?:true|false)$/i.test(tokens.at(-1) ?? ''));
  return !admitsMore && (isBoolean || isForNewProduct);
}

/** All that a test does besides asserting. */
function setUpOf({ source, assertions, ...span }: Routine): string {
  const starts = [span.start, ...assertions.map(({ end }) => end)];
  return starts
    .flatMap((start, at) => source.tokensIn({ start, end: assertions[at]?.start ?? span.end }))
    .join(' ');
}

function findWiderTolerance(before: Routine, after: Routine): RoutineWeakness | undefined {
  const shape = ({ tokens }: Assertion) => tokens.filter((token) => !/^\d/.test(token)).join(' ');
  const amount = ({ tokens }: Assertion, pattern: RegExp) =>
    Number(pattern.exec(tokens.slice(0, 200).join(' '))?.slice(1).find(Boolean));
  const { lost, gained } = match(before.assertions, after.assertions, keyOf);
  const wider = match(lost, gained, shape).pairs.find(
    ([old, now]) =>
      amount(now, WIDER_WHEN_HIGHER) > amount(old, WIDER_WHEN_HIGHER) ||
      amount(now, WIDER_WHEN_LOWER) < amount(old, WIDER_WHEN_LOWER),
  );
  return wider && { kind: 'loose', at: wider[1].start };
}

/** The same inputs and the same product, and yet another answer is expected. */
function findEditedExpectation(before: Routine, after: Routine): RoutineWeakness | undefined {
  const [old = [], now = []] = [before, after].map((routine) =>
    within(routine.source.lexed.tokens, routine).filter(({ text }) => text !== '-'),
  );
  if (old.length !== now.length || before.name !== after.name) return undefined;
  const expected = after.assertions.flatMap(({ operands }) => operands.slice(1, 2));
  const isValue = (token = '') => isLiteral(token) || /^(?:true|false)$/i.test(token);
  const edits = [...now.entries()].filter(([at, { text }]) => text !== old[at]?.text);
  const isExpectation = ([at, { start, text }]: (typeof edits)[number]) => {
    if (!isValue(text) || !isValue(old[at]?.text)) return false;
    const isNamed = now
      .slice(Math.max(0, at - 3), at)
      .some((token) => EXPECTATION.test(token.text) && token.text !== 'expect');
    const endsRow = /^,[)}\]][,\]}]/.test([at - 1, at + 1, at + 2].map((near) => now[near]?.text).join(''));
    return covers(expected, start) || isNamed || endsRow;
  };
  const isMessage = ([, { text }]: (typeof edits)[number]) => /^".*(?:%[a-z]|\bwant\b)/.test(text);
  const telling = edits.filter((edit) => !isMessage(edit));
  const [first] = telling;
  if (!first || !telling.every(isExpectation)) return undefined;
  return { kind: 'edited', at: first[1].start };
}
