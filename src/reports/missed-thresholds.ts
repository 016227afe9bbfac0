// A runner that enforces coverage leaves a miss out of its test report, and exits as it does for a failing test.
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
  const distinct = new Map(misses.map(({ threshold, message }) => [threshold, message]));
  return Array.from(distinct, ([threshold, message]) => ({
    id: `${RULE} > ${threshold}`,
    rule: RULE,
    level: 'error',
    message,
  }));
}

export function isMissedThreshold(failure: object): boolean {
  return 'rule' in failure && failure.rule === RULE;
}

/** Known findings without the misses that have grown since, which are then new. */
export function withoutWorsened(known: readonly Finding[], now: readonly Finding[]): Finding[] {
  const figureOf = ({ message }: Finding) => readMiss(message)?.figure ?? 0;
  const figures = new Map(now.filter(isMissedThreshold).map((miss) => [miss.id, figureOf(miss)]));
  return known.filter((old) => !figures.has(old.id) || Number(figures.get(old.id)) >= figureOf(old));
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
