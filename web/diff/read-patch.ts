import { type ChangeDiff, type FileDiff, totalOf } from '../../src/decision/change-diff.ts';

export interface DiffLine {
  kind: 'note' | 'added' | 'removed' | 'same';
  /** With its sign. */
  text: string;
  /** In the old file for a removed line, and otherwise in the new. */
  number?: number;
}

/** These say no more than the file's heading does. An unusual mode is still shown. */
const PLAIN_HEADER =
  /^(diff --git|index|---|\+\+\+|rename from|rename to|similarity index) |^\w+ file mode 100644$/;

/** These reorder what follows them, so that code would read differently from how it runs. */
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;

export function showDirectionMarks(text: string): string {
  return text.replace(DIRECTION_MARKS, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`);
}

/** The lines of one file's patch. Only the place of a line tells a header from a removed `-- comment`. */
export function readLines(patch: string): DiffLine[] {
  let next: { old: number; new: number } | null = null;
  return showDirectionMarks(patch)
    .replace(/\n$/, '')
    .split('\n')
    .flatMap((text): DiffLine | [] => {
      // A file that became a link, or the reverse, has a second header.
      if (text.startsWith('diff --git ')) next = null;
      const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
      if (hunk) next = { old: Number(hunk[1]), new: Number(hunk[2]) };
      if (!next) return PLAIN_HEADER.test(text) ? [] : { kind: 'note', text };
      if (text.startsWith('+')) return { kind: 'added', text, number: next.new++ };
      if (text.startsWith('-')) return { kind: 'removed', text, number: next.old++ };
      if (!text.startsWith(' ')) return { kind: 'note', text };
      next.old++;
      return { kind: 'same', text, number: next.new++ };
    });
}

/** A request's copy of a long patch ends with this, and its later files are missing. */
export function isCut(patch: string): boolean {
  return patch.endsWith('\n[The rest is left out.]');
}

/** Git's patch for several files, as older requests hold it. The counts are of the lines that it has. */
export function splitPatch(patch: string): ChangeDiff {
  return totalOf(
    patch
      .split(/(?<=\n)(?=diff --git )/)
      .filter(Boolean)
      .map(readFile),
  );
}

function readFile(patch: string): FileDiff {
  const header = patch.split('\n@@ ', 1)[0]?.split('\n') ?? [];
  const field = (name: string) => header.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
  const [from, to, pair = ''] = [field('rename from'), field('rename to'), field('diff --git')];
  const lines = readLines(patch);
  const count = (wanted: string) => lines.filter(({ kind }) => kind === wanted).length;
  const content = { added: count('added'), removed: count('removed'), patch };
  if (from && to) return { path: unquote(to), oldPath: unquote(from), status: 'renamed', ...content };
  return {
    // Without a rename the pair is `a/NAME b/NAME`, so its middle is known even if the name has spaces.
    path: unquote(pair.slice(0, pair.length / 2)).slice('a/'.length),
    status: field('new file') ? 'added' : field('deleted file') ? 'deleted' : 'modified',
    ...content,
    ...(field('Binary files') && { binary: true }),
  };
}

/** Git quotes an odd name much as JSON does. One that JSON cannot read keeps its escapes. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  try {
    return JSON.parse(name);
  } catch {
    return name.slice(1, -1);
  }
}
