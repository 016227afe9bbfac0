import { closest, distance } from 'fastest-levenshtein';

/** `onFail` becomes `on_fail`. */
export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

/** The valid word that someone probably meant, if one is close enough. */
export function nearestSpelling(word: string, valid: string[]): string | undefined {
  const lower = word.toLowerCase();
  const nearest = closest(lower, valid);
  return distance(lower, nearest.toLowerCase()) <= Math.min(3, nearest.length / 2) ? nearest : undefined;
}
