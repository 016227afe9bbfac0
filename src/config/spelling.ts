import { closest, distance } from 'fastest-levenshtein';

/** The ways to write a setting: `onFail` is also `on_fail`, `ARCH_DESIGN` is `arch_design`, and `review` is `qgs`. */
export function spellingsOf(name: string): string[] {
  const snakeCase = name.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase();
  return [name, snakeCase, ...(name === 'review' ? ['qgs'] : [])];
}

/** The valid word that someone probably meant, if one is close enough. */
export function nearestSpelling(word: string, valid: string[]): string | undefined {
  const lower = word.toLowerCase();
  const nearest = closest(lower, valid);
  return distance(lower, nearest.toLowerCase()) <= Math.min(3, nearest.length / 2) ? nearest : undefined;
}
