import { findWeakenings } from '../../src/integrity/find-weakenings.ts';

export type Sides = Record<string, [before: string | null, after: string | null]>;

export function filesOf(sides: Sides) {
  return Object.entries(sides).map(([path, [before, after]]) => ({ path, before, after }));
}

/** Each finding as "line: message". */
export function found(sides: Sides): string[] {
  return findWeakenings({ files: filesOf(sides) }).map(({ line, message }) => `${line}: ${message}`);
}

/** What is found when one piece of a file is replaced. */
export function editing(path: string, text: string) {
  return (from: string, to: string, others: Sides = {}) => {
    if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`);
    return found({ [path]: [text, text.replace(from, () => to)], ...others });
  };
}
