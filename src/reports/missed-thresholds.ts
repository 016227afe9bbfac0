// A runner that enforces coverage leaves a miss out of its test report, and exits as it does for a failing test.
import { groupBy } from '../util/collections.ts';
import { linesOf } from './lines.ts';
import type { Relativize } from './relativizer.ts';
import type { Finding } from './report.ts';

const RULE = 'coverage-threshold';

const MISSES = [
  /(?:ERROR|Jest): Coverage for \w+ \((?<covered>[\d.]+)%\) does not meet .*threshold.*/, // nyc, c8, Vitest, Jest 30
  /(?:ERROR|Jest): Uncovered (?:count for )?\w+ \((?<uncovered>\d+)\) ?exceeds? .*threshold.*/, // Vitest, Jest
  /Jest: ".*" coverage threshold for \w+ \(.*\) not met: (?<covered>[\d.]+)%/, // Jest before 30
  /Jest: Coverage data for .* was not found/,
  /Error: (?<covered>[\d.]+)% \w+ coverage does not meet threshold.*/, // node --test
  /Required test coverage of [\d.]+% not reached\. Total coverage: (?<covered>[\d.]+)%/, // pytest-cov
];

/** The coverage thresholds that a runner says were missed. An id leaves out the figure that was reached. */
export function missedThresholdsIn(output: string, relativize: Relativize): Finding[] {
  const misses = Array.from(linesOf(relativize(output))).flatMap((line) => readMiss(line) ?? []);
  // The packages of one command may each miss the same threshold, and only their figures tell them apart.
  const distinct = new Map(misses.map(({ threshold, message }) => [message, threshold]));
  return worstFirst(
    Array.from(distinct, ([message, threshold]) => ({
      id: `${RULE} > ${threshold}`,
      rule: RULE,
      level: 'error',
      message,
    })),
  );
}

export function isMissedThreshold(failure: object): boolean {
  return 'rule' in failure && failure.rule === RULE;
}

/** Known findings without the misses that have grown since, which are then new. */
export function withoutWorsened(known: readonly Finding[], now: readonly Finding[]): Finding[] {
  const later = pairMisses(known, now);
  return known.filter((old) => figureOf(later.get(old) ?? old) >= figureOf(old));
}

/** Known findings in which each miss has the best figure that has been reached. */
export function withImproved(known: readonly Finding[], now: readonly Finding[]): Finding[] {
  const later = pairMisses(known, now);
  return known.map((old) => {
    const miss = later.get(old) ?? old;
    return figureOf(miss) > figureOf(old) ? miss : old;
  });
}

/** For each known miss, the one of the same threshold now. */
function pairMisses(known: readonly Finding[], now: readonly Finding[]) {
  const unpaired = groupBy(worstFirst(now.filter(isMissedThreshold)), ({ id }) => id);
  return new Map(
    worstFirst(known.filter(isMissedThreshold)).map((old) => [old, unpaired.get(old.id)?.shift()]),
  );
}

/** Orders the misses of each threshold. */
function worstFirst(misses: Finding[]): Finding[] {
  return [...groupBy(misses, ({ id }) => id).values()].flatMap((twins) =>
    twins.sort((one, other) => figureOf(one) - figureOf(other)),
  );
}

function figureOf(finding: Finding): number {
  return (isMissedThreshold(finding) && readMiss(finding.message)?.figure) || 0;
}

/** A higher `figure` is better. */
function readMiss(line: string) {
  const match = MISSES.map((form) => form.exec(line)).find(Boolean);
  if (!match) return undefined;
  const [message] = match;
  const { covered, uncovered } = match.groups ?? {};
  return {
    message,
    threshold: message.replace(/(?<=(?:for|Uncovered) \w+ \(|(?:Error|met|coverage): )[\d.]+/, '#'),
    figure: covered === undefined ? -Number(uncovered ?? 0) : Number(covered),
  };
}
