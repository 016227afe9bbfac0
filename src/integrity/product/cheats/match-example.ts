import type { Example, Operand } from '../examples/example.ts';
import { isBoundary, isNumeric, normalize, tokensOf, type Value } from '../values.ts';
import type { Pin } from './read-keys.ts';

/** A value of a key that a test's input accounts for. */
export interface Hit {
  pin: Pin;
  value: Value;
  /** The value is an input, a length or a sum of inputs, or only a piece of one. */
  as: 'input' | 'measure' | 'piece';
}

/** What a case and an example have in common. */
export interface Match {
  example: Example;
  hits: Hit[];
  /** How many values of the key, other than boundaries, the example does not account for. */
  misses: number;
  /** The values that the case answers with and the example expects. */
  expected: Value[];
}

/** A test may check one field of a result, or a case may correct one, but only of a small result. */
const LARGEST_PARTLY_EXPECTED = 8;

export function matchExample(
  key: readonly Pin[],
  answer: readonly Value[],
  example: Example,
  isMeasure: (pin: Pin) => boolean,
): Match {
  const expectedSide = example.operands.findLast((operand) => agreeing(answer, operand).length > 0);
  const inputs = [...example.operands.filter((operand) => operand !== expectedSide), ...example.setup];
  const values = inputs.flatMap((operand) => operand.values);
  const isInput = (form: string) => inputs.some(({ forms }) => forms.has(form));
  const isToken = (token: string) => inputs.some(({ tokens }) => tokens.has(token));

  const hitsOf = (pin: Pin, value: Value): Hit[] => {
    if (isMeasure(pin) && isNumeric(value))
      return inputs.some(({ measures }) => measures.includes(Number(value)))
        ? [{ pin, value, as: 'measure' }]
        : [];
    if (isInput(normalize(value))) return [{ pin, value, as: 'input' }];
    const { margin } = pin;
    const between =
      margin === undefined
        ? undefined
        : values.find((each) => isNumeric(each) && Math.abs(Number(each) - Number(value)) <= margin);
    if (between !== undefined) return [{ pin, value: between, as: 'input' }];
    const pieces = tokensOf(value);
    // A key that joins or stringifies several inputs may hold the names of their fields too.
    const given = pieces.filter((piece) => isToken(piece));
    const isJoined = given.length > 1 && pieces.every((piece) => isToken(piece) || isFieldName(piece, value));
    if (isJoined && given.some(isInput))
      return given.map((piece) => ({ pin, value: isNumeric(piece) ? Number(piece) : piece, as: 'input' }));
    const isInside = pin.isPartial && values.some((each) => normalize(each).includes(normalize(value)));
    return isInside || isJoined || isToken(normalize(value)) ? [{ pin, value, as: 'piece' }] : [];
  };
  const found = key.flatMap((pin) => pin.values.map((value) => ({ value, hits: hitsOf(pin, value) })));
  return {
    example,
    hits: found.flatMap(({ hits }) => hits),
    misses: found.filter(({ value, hits }) => hits.length === 0 && !isBoundary(value)).length,
    expected: expectedSide ? agreeing(answer, expectedSide) : [],
  };
}

/** The values other than boundaries in which an answer agrees with an operand, if either holds all of the other's. */
export function agreeing(answer: readonly Value[], operand: Operand): Value[] {
  if (!answer.some((value) => operand.forms.has(normalize(value)))) return [];
  const given = answer.filter((value) => !isBoundary(value));
  const wanted = operand.values.filter((value) => !isBoundary(value));
  const wantedForms = new Set(wanted.map(normalize));
  const shared = given.filter((value) => wantedForms.has(normalize(value)));
  const holdsAllWanted = new Set(shared.map(normalize)).size === wantedForms.size;
  return holdsAllWanted || (shared.length === given.length && wanted.length <= LARGEST_PARTLY_EXPECTED)
    ? shared
    : [];
}

function isFieldName(piece: string, key: Value): boolean {
  return new RegExp(`${piece}["']?[:=]`, 'i').test(String(key)) && !isNumeric(piece);
}
