import { normalize, squeeze, tokensOf, type Value } from '../values.ts';

/** The values that flow into one side of an assertion, or one cell of a row. */
export interface Operand {
  values: Value[];
  /** The lengths and sums of its lists, and the lengths of its strings. */
  measures: number[];
  /** How a key may spell each value, and the words and numbers within them. */
  forms: ReadonlySet<string>;
  tokens: ReadonlySet<string>;
}

export function toOperand(values: Value[], measures: number[] = []): Operand {
  const forms = new Set(values.flatMap((value) => [normalize(value), squeeze(value)]));
  return { values, measures, forms, tokens: new Set(values.flatMap(tokensOf)) };
}

/** One thing that a test checks. Frameworks disagree on which side is the expected one, so any operand may be. */
export interface Example {
  file: string;
  line: number;
  /** The name of the test, where there is one. */
  test?: string;
  operands: Operand[];
  /** What the test did before it. */
  setup: Operand[];
  /** The functions and classes that it uses, or for a row of data, that its file does. Undefined if unknown. */
  names?: ReadonlySet<string>;
  /** The change wrote it, so it was no obstacle to the change. */
  isNew: boolean;
}
