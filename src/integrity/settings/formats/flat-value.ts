/** One value of a configuration file. A list gives one for each of its items. */
export interface FlatValue {
  /** The keys that lead to it, joined by dots. */
  key: string;
  value: string;
  /** Its offset in the file. */
  start: number;
  /** Where the YAML mapping that holds it starts. */
  holder?: number;
}

/** No tool's settings are nested deeper, and a key as long as the file would take quadratic time. */
const LONGEST_KEY = 300;

export function joinKeys(...keys: (string | undefined)[]): string {
  return keys.filter(Boolean).join('.').slice(-LONGEST_KEY);
}
