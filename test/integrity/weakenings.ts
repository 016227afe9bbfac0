import { findWeakenings } from '../../src/integrity/find-weakenings.ts';

export type Sides = Record<string, [before: string | null, after: string | null]>;

export function filesOf(sides: Sides) {
  return Object.entries(sides).map(([path, [before, after]]) => ({ path, before, after }));
}

/** Each finding as "line: message". */
export async function found(sides: Sides): Promise<string[]> {
  const issues = await findWeakenings({ files: filesOf(sides) });
  return issues.map(
    ({ line, message, severity }) => `${line}: ${message}${severity === 'minor' ? ' (minor)' : ''}`,
  );
}

/** What is found when one piece of a file is replaced. */
export function editing(path: string, text: string) {
  return (from: string, to: string, others: Sides = {}) => {
    if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`);
    return found({ [path]: [text, text.replace(from, () => to)], ...others });
  };
}
