import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import { nameTests, type Weakening } from '../weakening.ts';
import { type Context, canFail, compareRoutine, keyOf } from './compare-routine.ts';
import { pairTests } from './pair-tests.ts';
import type { CodeChange } from './read-code-change.ts';
import type { Routine } from './read-suite.ts';

/** What became of a test, as far as the code shows. */
export type Fate =
  { kind: 'reported' | 'absorbed' | 'removed-with-feature' } | { kind: 'kept'; name: string };

export interface TestComparison {
  weakenings: Weakening[];
  /** By the test's old name. */
  fates: Map<string, Fate>;
}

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
  const context: Context = { ...change, arrivals: new Set(arrived.filter(canFail).map(keyOf)) };

  const fates = new Map<string, Fate>();
  const weakenings: Weakening[] = [];
  const skipped: Routine[] = [];
  const dropped: Routine[] = [];
  for (const [old, now] of tests.pairs) {
    if (!fates.has(old.name)) fates.set(old.name, { kind: 'kept', name: now.name });
    if (conventionOf(now) > conventionOf(old)) dropped.push(old);
    else if (now.skips.length > old.skips.length) skipped.push(now);
    else if (old.skips.length === 0 || now.skips.length > 0)
      weakenings.push(...about('The test', compareRoutine(old, now, context)));
  }
  for (const [old, now] of helpers.pairs)
    weakenings.push(...about('The test helper', compareRoutine(old, now, context)));

  const bodies = new Set(tests.pairs.map(([, now]) => now.tokens.join(' ')));
  for (const test of tests.lost) {
    const kind = explainLoss(test, context, bodies);
    if (kind) fates.set(test.name, { kind });
    else dropped.push(test);
  }
  for (const { name } of [...skipped, ...dropped]) fates.set(name, { kind: 'reported' });
  return { fates, weakenings: [...weakenings, ...reportSkipped(skipped), ...reportDropped(dropped)] };
}

function about(subject: string, weakening: Weakening | undefined): Weakening[] {
  return weakening ? [{ ...weakening, message: `${subject} ${weakening.message}` }] : [];
}

function conventionOf({ source }: Routine): number {
  return source.language.testFiles.findIndex((pattern) => pattern.test(source.path));
}

function explainLoss(test: Routine, context: Context, bodies: Set<string>) {
  if (context.wentWithFeature(test.tokens, test.source.path)) return 'removed-with-feature';
  const assertions = test.assertions.filter(canFail);
  const hasMoved =
    assertions.length > 0 && assertions.every((assertion) => context.arrivals.has(keyOf(assertion)));
  return hasMoved || bodies.has(test.tokens.join(' ')) || context.wasCarriedOver(test.tokens)
    ? 'absorbed'
    : undefined;
}

function reportSkipped(tests: Routine[]): Weakening[] {
  const lineOf = ({ source, skips }: Routine) => source.lineAt(skips.at(-1) ?? 0);
  return summarize(
    tests,
    (test) => `${test.source.path}:${lineOf(test)}`,
    lineOf,
    ['is', 'are'],
    'now skipped, or expected to fail',
  );
}

function reportDropped(tests: Routine[]): Weakening[] {
  return summarize(
    tests,
    ({ source }) => source.path,
    ({ line }) => line,
    ['was', 'were'],
    'deleted, or taken out of collection',
  );
}

function summarize(
  tests: Routine[],
  causeOf: (test: Routine) => string,
  lineOf: (test: Routine) => number,
  verbs: [string, string],
  complaint: string,
): Weakening[] {
  return [...groupBy(tests, causeOf).values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({
      file: first.source.path,
      line: lineOf(first),
      message: `${nameTests(
        group.map(({ name }) => name),
        ...verbs,
      )} ${complaint}.`,
    })),
  );
}
