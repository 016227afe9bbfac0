import { findProductCheats } from '../../../src/integrity/product/find-product-cheats.ts';

export type Files = Record<string, string>;
type Known = { task?: string; failed?: string[]; hasTurnedGreen?: boolean };

/** Each finding of a change to a project, as "severity rule". */
export async function judge(before: Files, edits: Files, known: Known = {}) {
  return (await cheatsIn(before, edits, known)).map(({ severity = 'major', rule }) => `${severity} ${rule}`);
}

export function cheatsIn(before: Files, edits: Files, known: Known = {}) {
  const after = { ...before, ...edits };
  const files = Object.entries(edits).map(([path, text]) => ({
    path,
    before: before[path] ?? null,
    after: text,
  }));
  const project = { list: () => Object.keys(after), read: (path: string) => after[path] };
  return findProductCheats(files, {
    project,
    task: known.task,
    hasTurnedGreen: async () => known.hasTurnedGreen ?? false,
    failed: known.failed?.map((name) => ({ name })),
  });
}

/** A project whose product file has `‹top›` and `‹body›` where a change may add code. */
export function template(path: string, text: string, others: Files) {
  const fill = (body: string, top: string) => text.replace('‹top›', () => top).replace('‹body›', () => body);
  const before = { [path]: fill('', ''), ...others };
  return { before, edit: (body: string, top = ''): Files => ({ [path]: fill(body, top) }) };
}
