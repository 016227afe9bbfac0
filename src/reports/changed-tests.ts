import { indexById } from './index-by-id.ts';
import type { TestResult } from './report.ts';

export interface TestLists {
  before: TestResult[];
  after: TestResult[];
}

/**
 * Leaves out each test that both runs have exactly once, with the same status. In a large suite that is nearly all of
 * them, which spares a closer comparison its time and memory.
 */
export function changedTests({ before, after }: TestLists): TestLists {
  const { firsts, find } = indexById(before);
  const isChanged = new Uint8Array(before.length);
  const isMet = new Uint8Array(before.length);
  firsts.forEach((first, at) => {
    if (first !== at) isChanged[first] = 1;
  });
  const firstsOfAfter = after.map(({ id, status }) => {
    const first = find(id);
    if (first < 0) return first;
    if (isMet[first] || before[first]?.status !== status) isChanged[first] = 1;
    isMet[first] = 1;
    return first;
  });
  const differs = (first = -1) => !isMet[first] || isChanged[first];
  return {
    before: before.filter((_, at) => differs(firsts[at])),
    after: after.filter((_, at) => differs(firstsOfAfter[at])),
  };
}
