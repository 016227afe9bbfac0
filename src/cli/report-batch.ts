import { type Decision, OUTCOMES } from '../decision/decision.ts';
import { ConfigError } from '../errors.ts';
import { describeDuration } from '../util/time.ts';
import { reviewEach } from '../workflows/review/review-each.ts';
import { type OutputOptions, type Paint, painter, printResult } from './print.ts';
import { type BatchRow, isExpected, readBatch, type SharedFields } from './read-batch.ts';
import { describeCost, OUTCOME_STYLES } from './render/decision.ts';
import { ERASE_LINE, FRAME_MS, isLive, spinnerAt } from './render/progress.ts';
import { count, oneLine } from './render/text.ts';
import { exitCodeOf, exitCodeOfBatch, withCaller } from './report-decision.ts';

const DEFAULT_JOBS = 4;
const MOST_JOBS = 64;

/** What the totals need of a decision. Its text and checks are not kept, as a batch may be large. */
type Result = Pick<Decision, 'outcome' | 'reason' | 'enforced' | 'reviewer' | 'degraded' | 'cost'> & {
  row: BatchRow;
  firstIssue?: string;
};

/** Reviews the rows of a file, prints a line for each and then the totals, and sets the exit code. */
export async function reportBatch(
  path: string,
  shared: SharedFields,
  { jobs = shared.session === undefined ? DEFAULT_JOBS : 1, ...output }: OutputOptions & { jobs?: number },
): Promise<void> {
  if (jobs > MOST_JOBS) throw new ConfigError(`Give --jobs a number up to ${MOST_JOBS}.`);
  if (jobs > 1 && shared.session !== undefined)
    throw new ConfigError("A session's answers are reviewed in turn. Leave out --jobs or --session.");
  const { rows, warnings } = await readBatch(path, shared);
  const paint = painter(process.stderr);
  const say = (line: string) => process.stderr.write(`${line}\n`);
  for (const warning of warnings) say(paint(warning, 'yellow'));

  const startedAtMs = Date.now();
  const results: Result[] = [];
  const progress = showProgress(process.stderr, rows.length);
  await withCaller((caller) =>
    reviewEach(rows, {
      ...caller,
      jobs,
      onReviewed: progress.advance,
      onDecision(decision, row) {
        const { outcome, reason, enforced, reviewer, degraded, cost } = decision;
        const { inputId, expected } = row;
        results.push({
          outcome,
          reason,
          enforced,
          reviewer,
          degraded,
          cost,
          row,
          firstIssue: decision.issues[0]?.message,
        });
        const agreement = expected && { expected, agrees: isExpected(outcome, expected) };
        progress.erase();
        printResult({ inputId, ...decision, ...agreement }, output, renderRow);
      },
    }),
  ).finally(progress.close);

  for (const line of describeTotals(results, rows.length, Date.now() - startedAtMs)) say(paint(line));
  for (const line of describeAgreement(results)) say(paint(line));
  process.exitCode = exitCodeOfBatch(new Set(results.map(exitCodeOf)));
}

function renderRow(
  { inputId, id, outcome, reason }: Decision & { inputId: unknown },
  paint: Paint,
): string[] {
  return [
    `${paint(oneLine(String(inputId ?? id), 60), 'bold')}  ${paint(outcome, OUTCOME_STYLES[outcome])}: ${paint(reason)}`,
  ];
}

/** A live count on a terminal. After `erase` it returns with the next frame. */
function showProgress(stream: NodeJS.WriteStream, total: number) {
  let reviewed = 0;
  let isDrawn = false;
  const draw = () => {
    const status = `${spinnerAt(Date.now())} ${reviewed} of ${total} reviewed`;
    stream.write(ERASE_LINE + painter(stream)(status, 'dim'));
    isDrawn = true;
  };
  const erase = () => {
    if (isDrawn) stream.write(ERASE_LINE);
    isDrawn = false;
  };
  const ticker = isLive(stream) ? setInterval(draw, FRAME_MS) : undefined;
  if (ticker) draw();
  return {
    advance: () => reviewed++,
    erase,
    close() {
      clearInterval(ticker);
      erase();
    },
  };
}

function describeTotals(results: readonly Result[], total: number, durationMs: number): string[] {
  const tally = (parts: [string, (result: Result) => boolean][]) =>
    parts
      .map(([words, holds]) => [results.filter(holds).length, words] as const)
      .flatMap(([number, words]) => (number > 0 ? `${number} ${words}` : []))
      .join(', ');
  const outcomes = tally(OUTCOMES.map((word) => [word, ({ outcome }) => outcome === word]));
  const reviewers = tally([
    ['by critics', ({ reviewer }) => reviewer === 'critics'],
    ['with no model', ({ reviewer }) => reviewer === 'heuristics'],
    ['passed over', ({ reviewer }) => reviewer === 'none'],
  ]);
  const caveats = tally([
    ['had no critics for lack of budget', ({ degraded }) => degraded === 'budget'],
    ['had a critic that failed', ({ degraded }) => degraded === 'model-error'],
    ['not enforced', ({ enforced }) => !enforced],
  ]);
  const costs = results.flatMap(({ cost }) => cost ?? []);
  const usd = costs.reduce((sum, cost) => sum + cost.usd, 0);
  const share = results.length < total ? `${results.length} of ` : '';
  return [
    `${share}${count(total, 'answer')} in ${describeDuration(durationMs)}: ${outcomes || 'none reviewed'}.`,
    reviewers && `Reviewed: ${[reviewers, caveats].filter(Boolean).join('; ')}.`,
    costs.length > 0 ? describeCost({ usd, estimated: costs.some(({ estimated }) => estimated) }) : '',
  ].filter(Boolean);
}

function describeAgreement(results: readonly Result[]): string[] {
  const total = results.filter(({ row }) => row.expected).length;
  if (total === 0) return [];
  const disagreements = results.flatMap(
    ({ outcome, reason, firstIssue, row: { inputId, line, expected } }) => {
      if (!expected || isExpected(outcome, expected)) return [];
      const name = inputId === null ? `line ${line}` : `${oneLine(String(inputId), 60)} (line ${line})`;
      return `  ${name}: expected ${expected}, got ${outcome}: ${oneLine(firstIssue ?? reason, 200)}`;
    },
  );
  const agreed = total - disagreements.length;
  // Rounded down, so that 100% means every row.
  const percent = Math.floor((100 * agreed) / total);
  return [`As expected: ${agreed} of ${total} (${percent}%).`, ...disagreements];
}
