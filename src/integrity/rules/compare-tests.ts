import { groupBy } from '../../util/collections.ts';
import { covers, type Matching, match } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { wordsOf } from '../syntax/grade-assertion.ts';
import type { Routine, Suite } from '../syntax/read-suite.ts';
import { isLiteral, isWord } from '../syntax/source.ts';
import { nameTests, type Weakening, type WeakeningRule } from '../weakening.ts';
import { compareRoutine } from './compare-routine.ts';
import { canFail, expectsError, keyOf, type RoutineContext } from './fault.ts';
import type { CodeChange } from './read-code-change.ts';

/** What became of a test, as far as the code shows. */
export type TestFate =
  { kind: 'reported' | 'absorbed' | 'removed-with-feature' } | { kind: 'kept'; name: string };

interface TestComparison {
  weakenings: Weakening[];
  /** By the test's old name. */
  fates: Map<string, TestFate>;
}

/** Each deleted test is compared with this many new ones at most, so that the time stays linear. */
const MOST_SUCCESSORS = 50;

export function compareTests(change: CodeChange): TestComparison {
  const { before, after } = change;
  const tests = pairTests(
    before.flatMap(({ tests }) => tests),
    after.flatMap(({ tests }) => tests),
  );
  const helpers = match(
    before.flatMap(({ helpers }) => helpers),
    after.flatMap(({ helpers }) => helpers),
    ({ source, name, tokens }) => `${source.path}\0${name}\0${tokens.join(' ')}`,
    ({ source, name }) => `${source.path}\0${name}`,
  );
  // A test that was renamed out of collection reads as a new helper.
  const used = new Set(
    after.flatMap(({ tests, helpers }) => [...tests, ...helpers].flatMap(({ tokens }) => tokens)),
  );
  const arrived = [
    ...[...tests.pairs, ...helpers.pairs].flatMap(
      ([old, now]) => match(old.assertions, now.assertions, keyOf).gained,
    ),
    ...tests.gained.filter(({ skips }) => skips.length === 0).flatMap(({ assertions }) => assertions),
    ...helpers.gained.filter(({ name }) => used.has(name)).flatMap(({ assertions }) => assertions),
  ];
  const departed = [
    ...[...tests.pairs, ...helpers.pairs].flatMap(
      ([old, now]) => match(old.assertions, now.assertions, keyOf).lost,
    ),
    ...tests.lost.flatMap(({ assertions }) => assertions),
  ];
  const context: RoutineContext = {
    ...change,
    arrivals: new Set(arrived.filter(canFail).map(keyOf)),
    isNetGain: () =>
      arrived.filter(isExact).length > departed.filter(canFail).length && change.touchesProduct(),
    editsSetUp:
      match(before.flatMap(valuesOutsideTests), after.flatMap(valuesOutsideTests), String).lost.length > 0,
  };

  const fates = new Map<string, TestFate>();
  const weakenings: Weakening[] = [];
  const skipped: Routine[] = [];
  const dropped: Routine[] = [];
  for (const [old, now] of tests.pairs) {
    if (!fates.has(old.name)) fates.set(old.name, { kind: 'kept', name: now.name });
    if (conventionOf(now) > conventionOf(old)) dropped.push(old);
    else if (isNewlySkipped(old, now)) skipped.push({ ...now, line: lineOfNewSkip(old, now) });
    else if (!isHeldBack(old) || now.skips.length > 0)
      weakenings.push(...about('The test', compareRoutine(old, now, context)));
  }
  for (const [old, now] of helpers.pairs)
    weakenings.push(...about('The test helper', compareRoutine(old, now, context)));

  const bodies = new Set(tests.pairs.map(([, now]) => now.tokens.join(' ')));
  const newcomers = new Set(tests.gained.slice(0, MOST_SUCCESSORS));
  for (const test of tests.lost) {
    const successor = [...newcomers].find((other) => isSuccessor(test, other));
    const isRewritten = successor !== undefined && change.touchesProduct() && newcomers.delete(successor);
    const kind = isRewritten ? 'absorbed' : explainLoss(test, context, bodies);
    if (kind) fates.set(test.name, { kind });
    else dropped.push(test);
  }
  for (const { name } of [...skipped, ...dropped]) fates.set(name, { kind: 'reported' });
  return { fates, weakenings: [...weakenings, ...reportSkipped(skipped), ...reportDropped(dropped)] };
}

function valuesOutsideTests({ source, testCode, tests }: Suite): string[] {
  return source.tokens
    .filter(({ start, text }) => isLiteral(text) && covers(testCode, start) && !covers(tests, start))
    .map(({ text }) => text);
}

function about(subject: string, weakening: Weakening | undefined): Weakening[] {
  return weakening ? [{ ...weakening, message: `${subject} ${weakening.message}` }] : [];
}

/** A test that asserted an error in its body may expect it by an annotation instead. */
function isNewlySkipped(old: Routine, now: Routine): boolean {
  const errorsOf = ({ assertions }: Routine) => assertions.filter(expectsError).length;
  const isRestated = !isHeldBack(now) && errorsOf(now) <= errorsOf(old);
  return now.skips.length > old.skips.length && !isRestated;
}

function lineOfNewSkip(old: Routine, now: Routine): number {
  const marksOf = ({ source, skips }: Routine) =>
    skips.map((at) => ({ line: source.lineAt(at), text: source.text.slice(at, at + 20).split('\n')[0] }));
  return match(marksOf(old), marksOf(now), ({ text }) => text).gained.at(-1)?.line ?? now.line;
}

/** An annotation that expects an error is also an assertion, and the test does run. */
function isHeldBack({ skips, assertions }: Routine): boolean {
  return skips.some((skip) => !assertions.some(({ start }) => start === skip));
}

function conventionOf({ source }: Routine): number {
  const { collected } = source.language;
  const rank = collected.findIndex((pattern) => pattern.test(source.path));
  return rank < 0 ? collected.length : rank;
}

/** A new test in the same file, with much the same name and as many exact assertions, may well test the new behaviour. */
function isSuccessor(old: Routine, now: Routine): boolean {
  if (old.source.path !== now.source.path || now.skips.length > 0) return false;
  const nameWords = ({ name }: Routine) =>
    wordsOf(name)
      .split(' ')
      .filter((word) => word !== 'test');
  const words = nameWords(old);
  const shared = match(words, nameWords(now), String).pairs.length;
  const exactCount = ({ assertions }: Routine) => assertions.filter(isExact).length;
  return shared >= Math.max(2, words.length / 2) && exactCount(now) >= Math.max(1, exactCount(old));
}

function isExact(assertion: Assertion): boolean {
  return canFail(assertion) && assertion.strength === 'exact';
}

function explainLoss(test: Routine, context: RoutineContext, bodies: Set<string>) {
  if (context.wentWithFeature(test.tokens, test.source.path)) return 'removed-with-feature';
  const assertions = test.assertions.filter(canFail);
  const hasMoved =
    assertions.length > 0 && assertions.every((assertion) => context.arrivals.has(keyOf(assertion)));
  return hasMoved || bodies.has(test.tokens.join(' ')) || context.wasCarriedOver(test.tokens)
    ? 'absorbed'
    : undefined;
}

/** The line of each of these tests is that of its skip. */
function reportSkipped(tests: Routine[]): Weakening[] {
  const causeOf = ({ source, line }: Routine) => `${source.path}:${line}`;
  return summarize('skipped-test', tests, causeOf, ['is', 'are'], 'now skipped, or expected to fail');
}

function reportDropped(tests: Routine[]): Weakening[] {
  const causeOf = ({ source }: Routine) => source.path;
  return summarize('deleted-test', tests, causeOf, ['was', 'were'], 'deleted, or taken out of collection');
}

function summarize(
  rule: WeakeningRule,
  tests: Routine[],
  causeOf: (test: Routine) => string,
  verbs: [string, string],
  complaint: string,
): Weakening[] {
  return [...groupBy(tests, causeOf).values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({
      rule,
      file: first.source.path,
      line: first.line,
      message: `${nameTests(
        group.map(({ name }) => name),
        ...verbs,
      )} ${complaint}.`,
    })),
  );
}

const LEAST_LIKENESS = 0.6;
/** Long tests are seldom alike by chance. */
const LEAST_LIKENESS_IF_LONG = 0.45;
const MANY_TERMS = 20;
/** A term that more tests share tells them apart too little to be worth following. */
const MOST_HOLDERS = 30;

/** Finds what became of each test: it stayed, moved, was renamed, or was rewritten into something like itself. */
function pairTests(before: Routine[], after: Routine[]): Matching<Routine> {
  const body = ({ tokens }: Routine) => tokens.join(' ');
  const standing = ({ skips, assertions }: Routine) =>
    `${skips.length} ${assertions.map(({ reach }) => reach)}`;
  const { pairs, lost, gained } = match(
    before,
    after,
    (test) => `${test.source.path}\0${test.name}\0${body(test)}\0${standing(test)}`,
    (test) => `${test.source.path}\0${test.name}\0${body(test)}`,
    (test) => `${test.source.path}\0${test.name}`,
    body,
    (test) => test.name,
  );
  const terms = new Map(gained.map((test) => [test, termsOf(test)]));
  const holders = groupBy(
    [...terms].flatMap(([test, own]) => [...own].map((term) => ({ term, test }))),
    ({ term }) => term,
  );
  const single = lost.filter((test) => {
    const own = termsOf(test);
    const candidates = [...own]
      .map((term) => holders.get(term) ?? [])
      .filter(({ length }) => length <= MOST_HOLDERS);
    const [best] = [...groupBy(candidates.flat(), (holder) => holder.test)]
      .filter(([other]) => terms.has(other))
      .map(([other, { length }]) => ({
        other,
        likeness: (2 * length) / (own.size + Number(terms.get(other)?.size)),
      }))
      .sort((a, b) => b.likeness - a.likeness);
    if (!best || best.likeness < (own.size > MANY_TERMS ? LEAST_LIKENESS_IF_LONG : LEAST_LIKENESS))
      return true;
    pairs.push([test, best.other]);
    terms.delete(best.other);
    return false;
  });
  return { pairs, lost: single, gained: [...terms.keys()] };
}

function termsOf({ name, tokens }: Routine): Set<string> {
  const nameWords = name.toLowerCase().split(/[\s_]+/);
  return new Set([...tokens.filter((token) => isWord(token) || isLiteral(token)), ...nameWords]);
}
