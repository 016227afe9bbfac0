import { OUTCOMES } from '../../decision/decision.ts';
import type { Advice, TradeOff, Tuning } from '../../stats/propose-thresholds.ts';
import { FEWEST_LABELS, FEWEST_OF_EACH } from '../../stats/propose-thresholds.ts';
import type { ApprovalStats, GateStats, Rate, Stats } from '../../stats/stats.ts';
import type { Scope } from '../../store/select-decisions.ts';
import { describeDuration } from '../../util/time.ts';
import type { Paint } from '../print.ts';
import { count, oneLine } from './text.ts';

const DAYS_SHOWN = 14;
const NONE = '-';

export function renderStats(stats: Stats, { project, session }: Scope, paint: Paint): string[] {
  const place = session === undefined ? (project ?? 'every project') : `session ${session}`;
  if (stats.decisions === 0)
    return [
      paint(
        `No decisions to count in ${project === undefined && session === undefined ? 'any project' : place}. \`qgate log --all\` lists all that there are.`,
      ),
    ];

  const { days, enforced, observed, approvals, gates } = stats;
  const table = (heading: string[], rows: (string | number)[][]) => renderTable(heading, rows, paint);
  const shares = (title: string, rates: Record<string, Rate>) =>
    table(
      [title, '', ''],
      Object.entries(rates).flatMap(([name, rate]) =>
        rate.of > 0 ? [[name, rate.count, percent(rate)]] : [],
      ),
    );
  const gateRow = (gate: GateStats) => [
    project === undefined ? `${gate.name} in ${gate.project?.split('/').at(-1) ?? NONE}` : gate.name,
    gate.runs,
    describeDuration(gate.meanMs),
    share(gate.red),
    share(gate.flaky),
  ];
  const gateTable = (title: string, worst: GateStats[]) =>
    table([title, 'runs', 'mean', 'red', 'flaky'], worst.map(gateRow));
  const standings = observed.decisions > 0 ? { enforced, observed } : { enforced };

  return [
    paint(`${count(stats.decisions, 'decision')} in ${place}`, 'bold'),
    `${days[0]?.day} to ${days.at(-1)?.day}, ${decimal(stats.perDay)} a day; ${stats.queries} unchecked (QUERY)`,
    '',
    ...headlines(stats).map(([name, figure]) => `${name.padEnd(24)}${figure}`),
    ...table(
      ['Outcome', ...Object.keys(standings)],
      OUTCOMES.map((outcome) => [
        outcome,
        ...Object.values(standings).map(({ outcomes }) => outcomes[outcome]),
      ]),
    ),
    ...shares('Scores', stats.scores.bands),
    ...shares('Blocks by score', stats.blocksByBand),
    ...shares('Classes', stats.classes),
    ...table(
      ['Approvals by phase', 'asked', 'pending', 'approved', 'rejected', 'uptake'],
      approvals.byPhase.map((each) => [
        oneLine(each.phase ?? '(no phase)', 30),
        ...approvalCells(each, approvals.asked),
      ]),
    ),
    ...table(
      ['Labels', 'good', 'bad'],
      stats.labels.byOutcome.map(({ outcome, good, bad }) => [outcome, good, bad]),
    ),
    ...gateTable('Slowest gates', gates.slowest),
    ...gateTable('Reddest gates', gates.reddest),
    ...gateTable('Flakiest gates', gates.flakiest),
    ...table(
      [
        days.length > DAYS_SHOWN ? `Last ${DAYS_SHOWN} days (${stats.timeZone})` : `Day (${stats.timeZone})`,
        'decisions',
        'blocked',
        ...(observed.decisions > 0 ? ['would block'] : []),
        'mean score',
        'spend',
      ],
      days
        .slice(-DAYS_SHOWN)
        .map((each) => [
          each.day,
          each.decisions,
          percent(each.blockRate),
          ...(observed.decisions > 0 ? [percent(each.observedBlockRate)] : []),
          decimal(each.meanScore),
          dollars(each.usd),
        ]),
    ),
  ];
}

function headlines(stats: Stats): [string, string][] {
  const { enforced, observed, scores, labels, spend, degradedSessions: degraded } = stats;
  const estimate = spend.estimatedUsd > 0 ? `, of which ${dollars(spend.estimatedUsd)} is estimated` : '';
  const causes =
    degraded.any.count > 0
      ? `: ${degraded.budget.count} by budget, ${degraded.modelError.count} by a model error`
      : '';
  const wouldBlock: [string, string][] =
    observed.decisions > 0 ? [['Would block (observed)', fraction(observed.blockRate)]] : [];
  return [
    ['Block rate', fraction(enforced.blockRate)],
    ...wouldBlock,
    ['Mean score', decimal(scores.mean)],
    ['Low scores blocked', fraction(scores.lowBlocked)],
    ['Blocks led to a fix', fraction(stats.fixes)],
    [
      'Precision of blocks',
      `${fraction(labels.precision)}${labels.precision.of === 0 ? ' (`qgate label` some blocks)' : ''}`,
    ],
    ['Releases', fraction(stats.releases)],
    ['Approval uptake', fraction(stats.approvals.uptake)],
    ['Spend', `${dollars(spend.usd)} on ${count(spend.reviews, 'review')}${estimate}`],
    ['Degraded sessions', `${fraction(degraded.any)}${causes}`],
  ];
}

function approvalCells({ asked, pending, approved, rejected, uptake }: ApprovalStats, askedInAll: number) {
  return [
    share({ count: asked, of: askedInAll, rate: asked / askedInAll }),
    pending,
    approved,
    rejected,
    percent(uptake),
  ];
}

function fraction(rate: Rate): string {
  return rate.of === 0 ? NONE : `${percent(rate)} (${rate.count} of ${rate.of})`;
}

function share(rate: Rate): string {
  return rate.count === 0 ? '0' : `${rate.count} (${percent(rate)})`;
}

function percent({ rate }: Rate): string {
  return rate === null ? NONE : `${decimal(100 * rate)}%`;
}

function decimal(number: number | null): string {
  return number?.toFixed(1) ?? NONE;
}

function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}

const WHY_NOT = {
  keep: 'Keep it: no threshold makes fewer mistakes.',
  'too-few': `No proposal: that takes ${FEWEST_LABELS} labels.`,
  'one-sided': `No proposal: that takes ${FEWEST_OF_EACH} good and ${FEWEST_OF_EACH} bad.`,
};

export function renderTuning({ labelled, leftOut, taskTypes, yaml }: Tuning, paint: Paint): string[] {
  if (labelled === 0)
    return ['No decision here is labelled. `qgate log` lists them; `qgate label ID good|bad` labels one.'];
  return [
    `${count(labelled, 'labelled decision')}${leftOut > 0 ? `; ${leftOut} left out, as no threshold would change the outcome` : ''}.`,
    ...taskTypes.flatMap((advice) => renderAdvice(advice, paint)),
    ...(yaml
      ? ['', 'To adopt this, merge it into qgate.yaml, then run `qgate trust`:', '', yaml.trimEnd()]
      : []),
  ];
}

function renderAdvice(advice: Advice, paint: Paint): string[] {
  const { taskType, good, bad, now, proposed } = advice;
  const row = (name: string, { scoreThreshold, badLetThrough, goodBlocked }: TradeOff) => [
    name,
    scoreThreshold,
    `${badLetThrough} of ${bad}`,
    `${goodBlocked} of ${good}`,
  ];
  return [
    ...renderTable(
      [`${taskType}, ${count(good + bad, 'label')}`, 'threshold', 'bad let through', 'good blocked'],
      [row('now', now), ...(proposed ? [row('proposed', proposed)] : [])],
      paint,
    ),
    ...(advice.verdict === 'change' ? [] : [paint(WHY_NOT[advice.verdict], 'dim')]),
  ];
}

const CELL_CHARACTERS = 60;

/** A blank line, a bold heading and rows: names to the left, figures to the right. Nothing if there are no rows. */
function renderTable(heading: string[], rows: (string | number)[][], paint: Paint): string[] {
  if (rows.length === 0) return [];
  const cells = [heading, ...rows].map((row) =>
    row.map((cell) => oneLine(paint(`${cell}`), CELL_CHARACTERS)),
  );
  const widthOf = (column: number) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = heading.map((_, column) => widthOf(column));
  const lines = cells.map((row) =>
    row
      .map((cell, column) =>
        column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0),
      )
      .join('  ')
      .trimEnd(),
  );
  return ['', ...lines.map((line, index) => (index === 0 ? paint(line, 'bold') : line))];
}
