import { match } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { type Fault, keyOf, variablesOf } from './fault.ts';

export const TOLERANCE_NAME = /^(?:\w*_)?(?:[ar]?tol|tolerance|eps|epsilon|delta)$/i;
const WIDER_WHEN_HIGHER = [
  /\b(?:abs|rel|delta|[ar]tol|tol|tolerance|eps|epsilon|(?:abs|rel)_tol) [:=] (\d\S*)/,
  /\b(?:[wW]ithin|be_within|offset|withPrecision|withPercentage|plusOrMinus) (\d\S*)/,
  /\b[aA]bs\b.{0,200}? (?:[<>]=?|\. toBeLessThan\w*) (\d\S*)/,
  /\bcloseTo (?:- )?\S+ (\d\S*)/,
];
const WIDER_WHEN_LOWER = [/\b(?:places|precision|decimal) [:=] (\d+)/, /\btoBeCloseTo (?:- )?\S+ (\d+)/];

/** A tolerance that grew, in an assertion or in a variable that is named as one. */
export function findWiderTolerance(before: Routine, after: Routine): Fault | undefined {
  const shape = ({ tokens }: Assertion) => tokens.filter((token) => !/^\d/.test(token)).join(' ');
  const { lost, gained } = match(before.assertions, after.assertions, keyOf);
  const named = (routine: Routine) => variablesOf(routine).filter(({ name }) => TOLERANCE_NAME.test(name));
  const wider =
    match(lost, gained, shape).pairs.find(([old, now]) => toleranceOf(now) > toleranceOf(old)) ??
    match(named(before), named(after), ({ name }) => name).pairs.find(
      ([old, now]) => numberOf(now.tokens) > numberOf(old.tokens),
    );
  return wider && { kind: 'loose', at: wider[1].start };
}

/** The higher, the more passes. Not a number if the assertion has no tolerance. */
export function toleranceOf({ tokens, operandTokens: [, , third], matcher, form }: Assertion): number {
  const code = tokens.slice(0, 200).join(' ');
  const amountIn = (patterns: RegExp[]) => patterns.map((pattern) => pattern.exec(code)?.[1]).find(Boolean);
  const [higher, lower] = [amountIn(WIDER_WHEN_HIGHER), amountIn(WIDER_WHEN_LOWER)];
  if (higher !== undefined) return numberOf([higher]);
  if (lower !== undefined) return 10 ** -Number(lower);
  if (form === 'call' && !/close|near|approx|almost/i.test(matcher)) return Number.NaN;
  // In xUnit and unittest, a whole number after the operands counts decimals.
  const countsDecimals = /^Assert\.Equal\(|AlmostEqual/.test(matcher) && /^\d+$/.test(String(third));
  return countsDecimals ? 10 ** -numberOf(third) : numberOf(third);
}

export function numberOf(tokens: string[] = []): number {
  return tokens.length === 1 ? Number.parseFloat(String(tokens[0]).replaceAll('_', '')) : Number.NaN;
}
