import type { Decision } from '../../decision/decision.ts';
import { keptWork } from '../../pipeline/kept-work.ts';
import type { DecisionFilter } from '../../store/select-decisions.ts';
import type { Store } from '../../store/store.ts';
import { headline } from '../../util/headline.ts';

/** Puts the start of its prompt in the place of a decision's texts, which would make a list too heavy. */
export function titledDecision(store: Store, { texts, ...decision }: Decision): Decision {
  const { turn, prompt } = (decision.kind === 'hook' && keptWork(store).get(decision.id)) || texts || {};
  return { ...decision, turn, title: prompt && headline(prompt) };
}

/** Each becomes several parameters of a query, and SQLite takes 32,766. */
const MOST_FOUND_BY_PROMPT = 5000;

/** A page of the log, with titles. A search also covers the prompts that are kept on this machine. */
export async function listDecisions(store: Store, filter: DecisionFilter): Promise<Decision[]> {
  const alsoFound = filter.search
    ? keptWork(store).search(['prompt', 'answer'], filter.search, MOST_FOUND_BY_PROMPT)
    : [];
  return (await store.decisions.list({ ...filter, alsoFound })).map((each) => titledDecision(store, each));
}
