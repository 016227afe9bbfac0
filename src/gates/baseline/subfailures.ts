import { failuresWithin, type Subfailure, type TestResult } from '../../reports/report.ts';
import { withoutNoise } from './symptom.ts';

/** Some runners put the line in a message, and an edit above it moves that. */
const POSITION = /(?<=\.[a-z]{1,6}):\d+(?::\d+)?/g;

/** The failures within a test that an earlier failing result of the same test does not have. */
export function newSubfailures(test: TestResult, known: TestResult): Subfailure[] {
  // Version 0.1.0 stored no list, so its result stands for whatever fails in that test.
  if (!known.subfailures || (known.subfailures.length === 0 && !test.subfailures?.length)) return [];
  // pytest's report does not name a subtest, so its message is all that tells it from another.
  const keyOf = ({ message }: Subfailure) => withoutNoise(message.replace(POSITION, ''));
  const left = new Map<string, number>();
  for (const key of failuresWithin(known).map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return failuresWithin(test).filter((failure) => {
    const count = left.get(keyOf(failure)) ?? 0;
    left.set(keyOf(failure), count - 1);
    return count <= 0;
  });
}

/** A known failure without the subfailures that a later failing result, if there is one, does not have. */
export function withoutMended(known: TestResult, later: TestResult | undefined): TestResult {
  if (!later) return known;
  if (!known.subfailures) return { ...known, subfailures: later.subfailures };
  const mended = new Set(newSubfailures(known, later));
  const subfailures = known.subfailures.filter((failure) => !mended.has(failure));
  // An empty list would stand for a failure of the whole test.
  return subfailures.length > 0 ? { ...known, subfailures } : known;
}
