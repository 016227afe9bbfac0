import { filesOf, ownName, type TestResult } from '../../reports/report.ts';
import type { FileChange } from '../read-changes.ts';
import { readCodeChange } from '../rules/read-code-change.ts';
import type { Suite } from '../syntax/read-suite.ts';
import { namesWithin } from './compare-results.ts';

/** Those tests that a change itself stops: their names stand less often in its files, or it marks them as skipped. */
export async function findWithdrawn(
  tests: readonly TestResult[],
  files: readonly FileChange[],
): Promise<TestResult[]> {
  const [before = '', after = ''] = (['before', 'after'] as const).map((side) =>
    files.map((file) => file[side]).join('\n'),
  );
  const code = await readCodeChange(files, filesOf(tests));
  const skippedBefore = skippedIn(code.before);
  const skipped = new Set([...skippedIn(code.after)].filter((name) => !skippedBefore.has(name)));
  return tests.filter(({ name }) => {
    // Go reports the spaces in a subtest's name as underscores.
    const spellings = [ownName(name), ownName(name).replaceAll('_', ' ')];
    return (
      spellings.some((own) => before.split(own).length > after.split(own).length) ||
      namesWithin(name).some((part) => skipped.has(part))
    );
  });
}

function skippedIn(suites: Suite[]): Set<string> {
  return new Set(
    suites.flatMap(({ tests }) => tests.filter(({ skips }) => skips.length > 0).map(({ name }) => name)),
  );
}
