import { review } from '../support/review.mjs';
import { grade, readRows } from '../support/rows.mjs';

export const title = 'Routing (prompts.jsonl)';

const ROUTES = { QUERY: 'fast', SIMPLE: 'fast', COMPLEX: 'review', REFLECT: 'review' };
const BASELINE_BYTES = 96;

export function* evaluate({ folder }) {
  const rows = review(readRows(folder, 'prompts.jsonl').map((row) => ({ ...row, answer: 'Done.' })));
  const byClass = ({ route, decision }) => route === ROUTES[decision.class];
  const byLength = ({ route, prompt }) => (route === 'review') === Buffer.byteLength(prompt) > BASELINE_BYTES;
  yield { label: 'right', results: grade(rows, byClass), atLeast: 97 };
  yield { label: 'right by length alone', results: grade(rows, byLength) };
}
