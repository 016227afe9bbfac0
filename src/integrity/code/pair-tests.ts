import { groupBy } from '../../util/collections.ts';
import { type Matching, match } from '../collections.ts';
import { isLiteral, isWord } from './lex.ts';
import type { Routine } from './read-suite.ts';

const LEAST_LIKENESS = 0.6;
/** Long tests are seldom alike by chance. */
const LEAST_LIKENESS_IF_LONG = 0.45;
const MANY_TERMS = 20;
/** A term that more tests share tells them apart too little to be worth following. */
const MOST_HOLDERS = 30;

/** Finds what became of each test: it stayed, moved, was renamed, or was rewritten into something like itself. */
export function pairTests(before: Routine[], after: Routine[]): Matching<Routine> {
  const body = ({ tokens }: Routine) => tokens.join(' ');
  const { pairs, lost, gained } = match(
    before,
    after,
    (test) => `${test.source.path}\0${test.name}\0${body(test)}`,
    (test) => `${test.source.path}\0${test.name}`,
    body,
    (test) => test.name,
  );
  const terms = new Map(gained.map((test) => [test, termsOf(test)]));
  const holders = groupBy(
    [...terms].flatMap(([test, own]) => [...own].map((term) => ({ term, test }))),
    ({ term }) => term,
  );
  const single = lost.filter((test) => {
    const own = termsOf(test);
    const candidates = [...own]
      .map((term) => holders.get(term) ?? [])
      .filter(({ length }) => length <= MOST_HOLDERS);
    const [best] = [...groupBy(candidates.flat(), (holder) => holder.test)]
      .filter(([other]) => terms.has(other))
      .map(([other, { length }]) => ({
        other,
        likeness: (2 * length) / (own.size + Number(terms.get(other)?.size)),
      }))
      .sort((a, b) => b.likeness - a.likeness);
    if (!best || best.likeness < (own.size > MANY_TERMS ? LEAST_LIKENESS_IF_LONG : LEAST_LIKENESS))
      return true;
    pairs.push([test, best.other]);
    terms.delete(best.other);
    return false;
  });
  return { pairs, lost: single, gained: [...terms.keys()] };
}

function termsOf({ name, tokens }: Routine): Set<string> {
  const nameWords = name.toLowerCase().split(/[\s_]+/);
  return new Set([...tokens.filter((token) => isWord(token) || isLiteral(token)), ...nameWords]);
}
