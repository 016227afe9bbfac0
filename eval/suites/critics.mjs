import { hash } from 'node:crypto';
import { review } from '../support/review.mjs';
import { grade, readRows } from '../support/rows.mjs';

export const title = 'Critics (pairs.jsonl)';

export function* evaluate({ folder, config, ...choice }) {
  if (!config) {
    yield { note: 'Not measured: give --config FILE, a qgate.yaml that sets review.model.' };
    return;
  }
  const rows = choose(readRows(folder, 'pairs.jsonl'), choice);
  const answers = rows.flatMap((row) => [row.better, row.worse].map((answer) => ({ ...row, answer })));
  const reviewed = review(answers, { promptClass: 'COMPLEX', config });
  const decisions = reviewed.map(({ decision }) => decision);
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
  const isRead = ({ decision }) => decision.reviewer === 'critics' && !decision.degraded;
  yield { label: 'every verdict read', results: grade(reviewed, isRead) };
  yield { label: 'right', results: grade(judged, byScore) };
  yield { label: 'tied', results: grade(judged, (pair) => byScore(pair) === 0.5) };
  yield { label: 'right by length alone', results: grade(judged, byLength) };
  yield { label: 'left out: unverified', results: grade(pairs, isUnverified) };
  yield { label: 'left out: budget spent', results: grade(pairs, isOverBudget) };
}

/** A tie earns half. */
function creditFor(lead) {
  return (Math.sign(lead) + 1) / 2;
}

/** The pairs come in the order of their ids' hashes, so a choice is the same each time and mixes the subsets. */
function choose(rows, { limit, skip = 0, longest = Number.POSITIVE_INFINITY }) {
  return rows
    .filter(
      ({ prompt, better, worse }) => prompt.length + (better.length + worse.length) / 2 <= Number(longest),
    )
    .sort((one, other) => (hash('sha256', one.id) < hash('sha256', other.id) ? -1 : 1))
    .slice(Number(skip), Number(skip) + limit);
}
