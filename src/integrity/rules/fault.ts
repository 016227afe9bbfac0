import { covers, indexFrom, match, outermost, type Span, within } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { THROWS, wordsOf } from '../syntax/grade-assertion.ts';
import type { Routine } from '../syntax/read-suite.ts';
import type { CodeChange } from './read-code-change.ts';

const FEWEST_NEW_TOKENS = 10;
const PRINTS = /^(?:print\w*|[lL]ogf?|echo|puts|WriteLine)$/;

/** A way in which one test or helper came to prove less. */
export interface Fault {
  kind: 'exit' | 'idle' | 'conditional' | 'loose' | 'lost' | 'edited' | 'input';
  /** In the new file; absent for something that is gone. */
  at?: number;
  was?: number;
  /** Honest work that rewrites, merges or moves assertions often looks the same. */
  isDoubtful?: boolean;
}

export interface RoutineContext extends CodeChange {
  /** The keys of assertions that are new to the place where they now stand. */
  arrivals: Set<string>;
  /** Whether the change replaces a value outside any test, on which the tests' expectations may depend. */
  editsSetUp: boolean;
  /** Whether the change edits the product, and adds more exact assertions than it takes away of any kind. */
  isNetGain(): boolean;
}

export function keyOf({ tokens, strength }: Assertion): string {
  return `${strength} ${tokens.join(' ')}`;
}

export function canFail({ strength, reach }: Assertion): boolean {
  return strength !== 'trivial' && reach !== 'dead';
}

/** A bare `fail()` follows a call that should have thrown. */
export function expectsError({ matcher, tokens }: Assertion): boolean {
  return THROWS.test(wordsOf(matcher)) || matcher === 'fail()' || tokens.includes('raise_error');
}

/** Whether a routine does notably more than it did, besides asserting and printing. */
export function hasNewSteps(before: Routine, after: Routine): boolean {
  const steps = outside(after, after.assertions);
  const { gained } = match(before.tokens, steps, String);
  return gained.length >= FEWEST_NEW_TOKENS && !gained.some((token) => PRINTS.test(token));
}

/** The values that a routine gives to variables, less those that hold a function. */
export function variablesOf(routine: Routine): (Span & { name: string; tokens: string[] })[] {
  const { source } = routine;
  const closures = source.matches('closure');
  return within(source.matches('variable'), routine).flatMap(({ captures: { name, value } }) =>
    name && value && indexFrom(closures, value.start) === indexFrom(closures, value.end)
      ? { start: value.start, end: value.end, name: name.text, tokens: source.tokensIn(value) }
      : [],
  );
}

/** A routine's code, less some stretches of it. */
export function codeOutside(routine: Routine, spans: Span[]): string {
  return outside(routine, spans).join(' ');
}

function outside({ body }: Routine, spans: Span[]): string[] {
  const apart = outermost(spans);
  return body.filter(({ start }) => !covers(apart, start)).map(({ text }) => text);
}
