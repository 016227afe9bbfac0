import { review } from '../support/review.mjs';
import { grade, readRows } from '../support/rows.mjs';

export const title = 'Heuristics (answers-bad.jsonl, answers-good.jsonl)';

const MECHANICAL = ['empty', 'cut_off', 'looping', 'placeholder', 'broken_fence', 'broken_json', 'refusal'];

/** An `instruction` row's note names the demand that it breaks. These are the demands that the heuristics read. */
const PLAIN_DEMAND =
  /json_format|number_(?:bullet_lists|sentences|words|paragraphs)|response_language|^limit \d| asked, /;

const isFlagged = ({ decision }) => decision.issues.length > 0;
const isBlocked = ({ decision }) => decision.outcome === 'block';

export function* evaluate({ folder }) {
  const bad = review(readRows(folder, 'answers-bad.jsonl'), { promptClass: 'SIMPLE' });
  const good = review(readRows(folder, 'answers-good.jsonl'), { promptClass: 'SIMPLE' });
  const mechanical = bad.filter(({ defect }) => MECHANICAL.includes(defect));
  const others = bad.filter(({ defect }) => !MECHANICAL.includes(defect));

  yield { label: 'defects flagged', results: grade(mechanical, isFlagged), atLeast: 85 };
  for (const name of MECHANICAL) {
    const rows = bad.filter(({ defect }) => defect === name);
    yield { label: `  ${name}`, results: grade(rows, isFlagged) };
  }
  yield { label: 'defects blocked', results: grade(mechanical, isBlocked) };
  const demands = bad.filter(({ defect, note }) => defect === 'instruction' && PLAIN_DEMAND.test(note));
  yield { label: 'plain demands flagged', results: grade(demands, isFlagged), atLeast: 50 };
  yield { label: 'content faults flagged', results: grade(others, isFlagged) };
  yield { label: 'good answers flagged', results: grade(good, isFlagged), atMost: 3 };
  yield { label: 'good answers blocked', results: grade(good, isBlocked), atMost: 1 };
}
