const LONGEST_NAME = 80;

export interface Weakening {
  file?: string;
  line?: number;
  message: string;
}

/** A name from the change, fit for a message: short, on one line, and in quotes. */
export function quote(name: string): string {
  return JSON.stringify(name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name);
}

/** "The test "a" was", or "The test "a" and 2 more were". */
export function nameTests([first = '', ...rest]: string[], one: string, many: string): string {
  return `The test ${quote(first)} ${rest.length === 0 ? one : `and ${rest.length} more ${many}`}`;
}
