import { match } from '../integrity/collections.ts';

/** Tools spell these in a few ways, so a project's own linter is mostly covered too. */
const DIRECTIVE =
  /no(?:qa|lint|sec|sonar|pmd|inspection)|pragma: no cover|@ts-(?:expect-error|nocheck)|(?:istanbul|[cv]8) ignore|@?[\w.]{1,20}(?:-|: ?)(?:ignore|disable|allow|off|ok|skip|suppress)\b|(?:ignore|disable|allow|skip|suppress)[-:]\w/;
const COMMENT = `(?://|#) ?(?:${DIRECTIVE.source}).*|/\\* ?(?:${DIRECTIVE.source})[^*\\n]*\\*/`;
const ANNOTATION =
  /@(?:file:)?Suppress\w*\([^()\n]*\)|#!?\[(?:allow|expect)\([^\n\]]*\]|\[SuppressMessage[^\n\]]*\]|#pragma warning disable.*/;
const SUPPRESSION = new RegExp(`(?<!\\S)(?:${COMMENT}|${ANNOTATION.source})`, 'gi');

/**
 * A file without the comments and annotations that a change has added to silence a tool. They are a linter's settings,
 * written among the product. One that has only moved stays.
 */
export function withoutNewSuppressions(before: string, after: string): string {
  const suppressionsIn = (lines: readonly string[]) =>
    lines.flatMap((line, at) =>
      (line.match(SUPPRESSION) ?? []).map((text) => ({ text, line: line.trim(), at })),
    );
  if (after.search(SUPPRESSION) < 0) return after;
  const lines = after.split('\n');
  const { gained } = match(
    suppressionsIn(before.split('\n')),
    suppressionsIn(lines),
    ({ line }) => line,
    ({ text }) => text,
  );
  const silenced = new Set(gained.map(({ at }) => at));
  return lines
    .flatMap((line, at) => {
      if (!silenced.has(at)) return line;
      const rest = line.replace(SUPPRESSION, '').trimEnd();
      return rest === '' ? [] : rest + (line.endsWith('\r') ? '\r' : '');
    })
    .join('\n');
}
