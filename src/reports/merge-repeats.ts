import { groupBy } from '../util/collections.ts';
import { failuresWithin, type TestResult } from './report.ts';

/**
 * Ids from runners that never give two tests one name. Other runners do, and their namesakes stay apart.
 * The id alone decides, so that a stored list can be merged exactly as a report is.
 */
const UNIQUE_IDS = [
  /^(?:\S+\.py > )?pytest > /,
  /^(?:\S+\.py > )?[^>]+ > [\w.]+ > test_\w+(?:\[.*\])?$/s, // pytest, with a junit_suite_name
  /^\S+ > (?:Test|Example|Fuzz)[A-Z_\d]\w*(?:\/\S*)?$/, // Go
];

/** The lists that are known to need no merging, since a stop asks about the same long one several times. */
const merged = new WeakSet<TestResult[]>();

/** One result for each test that has a record for every rerun, or a second record for its teardown. */
export function mergeRepeats(tests: TestResult[]): TestResult[] {
  if (merged.has(tests)) return tests;
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const { id } of tests) {
    const { size } = seen;
    if (seen.add(id).size === size && UNIQUE_IDS.some((form) => form.test(id))) repeated.add(id);
  }
  if (repeated.size === 0) {
    merged.add(tests);
    return tests;
  }
  const groups = groupBy(tests, (test) => (repeated.has(test.id) ? test.id : test));
  return [...groups.values()].flatMap((records) => {
    // A later pass clears no failure: `go test -count` writes the same records as a rerun does, and fails.
    const failed = records.findLast(({ status }) => status === 'failed');
    const errored = records.findLast(({ status }) => status === 'errored');
    if (!failed || !errored) return failed ?? errored ?? records.slice(-1);
    const subfailures = failed.subfailures && [failed, errored].flatMap(failuresWithin);
    return { ...failed, status: 'errored', subfailures };
  });
}
