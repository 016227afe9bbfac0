import { review } from '../support/review.mjs';
import { grade, readRows } from '../support/rows.mjs';

export const title = 'Critics (pairs.jsonl)';

export function* evaluate({ folder, config, limit }) {
  if (!config) {
    yield { note: 'Not measured: give --config FILE, a qgate.yaml that sets review.model.' };
    return;
  }
  const rows = spread(readRows(folder, 'pairs.jsonl'), limit);
  const answers = rows.flatMap((row) => [row.better, row.worse].map((answer) => ({ ...row, answer })));
  const decisions = review(answers, { promptClass: 'COMPLEX', config }).map(({ decision }) => decision);
  const pairs = rows.map((row, index) => ({ ...row, decisions: decisions.slice(2 * index, 2 * index + 2) }));

  const isOverBudget = (pair) => pair.decisions.some(({ degraded }) => degraded === 'budget');
  const isUnverified = (pair) =>
    !isOverBudget(pair) && pair.decisions.some(({ outcome }) => outcome === 'unverified');
  const judged = pairs.filter((pair) => !isOverBudget(pair) && !isUnverified(pair));
  if (!decisions.some(({ reviewer, degraded }) => reviewer === 'critics' || degraded)) {
    yield { note: `Not measured: no critic ran. Does ${config} set review.model?` };
    return;
  }

  const byScore = ({ decisions: [better, worse] }) => creditFor(better.score - worse.score);
  const byLength = ({ better, worse }) => creditFor(better.length - worse.length);
  yield { label: 'right', results: grade(judged, byScore) };
  yield { label: 'right by length alone', results: grade(judged, byLength) };
  yield { label: 'left out: unverified', results: grade(pairs, isUnverified) };
  yield { label: 'left out: budget spent', results: grade(pairs, isOverBudget) };
}

/** A tie earns half. */
function creditFor(lead) {
  return (Math.sign(lead) + 1) / 2;
}

/** Evenly spaced rows, in case the file is sorted by subset. */
function spread(rows, limit) {
  const length = Math.min(rows.length, limit);
  return Array.from({ length }, (_, index) => rows[Math.floor((index * rows.length) / length)]);
}
