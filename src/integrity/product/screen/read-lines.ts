import { isBoundary, LITERAL, literalsIn, normalize, readLiteral, type Value } from '../values.ts';
import type { Addition } from './read-additions.ts';

/** An added line of code, as far as it can be read without a parser. */
export interface Line {
  /** Its code, with `¤` for each literal that is a boundary, `§` for each other one, and dots in its paths. */
  shape: string;
  literals: Value[];
  /** It holds a value, other than a boundary, that was in none of the lines which the change took out. */
  hasNewValue: boolean;
  /** The lines that open the blocks around it, innermost first. */
  outer: string[];
}

/** Minified code has no lines to speak of, and would make the patterns that read these slow. */
const LONGEST_LINE = 240;
const DEEPEST = 8;
const REGEX = /(?<=(?:^|[(,=:!&|~]|return) ?)\/(?![/* ])((?:[^/\\]|\\.)+)\/[a-z]*/g;

export function readLines({ path, text, before, addedLines }: Addition): Line[] {
  const comment = /\.(?:py|rb)$/.test(path) ? /#.*|^(?:>>> |¤[§¤]).*/ : /\/\/(?!go:embed).*|^\/?\*[ *].*/;
  const all = text.split('\n');
  const kept = new Set(all);
  const removed = before.split('\n').filter((line) => !kept.has(line));
  const oldValues = new Set(
    removed.flatMap((line) => literalsIn(line.slice(0, LONGEST_LINE))).map(normalize),
  );

  const lines: Line[] = [];
  const open: { indent: number; code: string }[] = [];
  for (const [at, whole] of all.entries()) {
    const code = whole.trim().slice(0, LONGEST_LINE);
    if (code === '' || code === '{') continue;
    const indent = whole.search(/\S/);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const outer = addedLines.has(at + 1) ? open.slice(-DEEPEST).map((each) => each.code) : undefined;
    open.push({ indent, code });
    if (!outer || outer.some((each) => /^mod tests? \{/.test(each))) continue;

    const quoted = code.replace(REGEX, (_, pattern: string) =>
      JSON.stringify(pattern.replace(/^\^|\$$|\\(?=\W)/g, '')),
    );
    const shape = quoted
      .replace(LITERAL, (source) => (isBoundary(readLiteral(source)) ? '¤' : '§'))
      .replace(comment, '')
      .replace(/::|(?<=\w)->|\?\.|\(\)\??\./g, '.')
      .trimEnd();
    const literals = literalsIn(quoted).slice(0, shape.match(/[§¤]/g)?.length ?? 0);
    const hasNewValue = literals.some((value) => !isBoundary(value) && !oldValues.has(normalize(value)));
    lines.push({ shape, literals, hasNewValue, outer: outer.reverse() });
  }
  return lines;
}

const CONTROL =
  /^[}\s]*(?:if|el(?:se|s?if)|for|foreach|while|loop|do|switch|match|case|default|when|unless|try|catch|except|rescue)\b|\.(?:forEach|each|map)\b|^[^(]*[=-]> ?\{?$/;
const FUNCTION =
  /\b(?:def|fn|fun|func|function)\b(?: \([^)]*\))? (?:self\.)?(\w+)|\b(\w+) ?[=:] (?:async )?(?:function|\(|\w+ =>)|\b(\w+)\(/;

/** The function that a line starts to define, if it seems to. */
export function functionDefinedIn(code: string): string | undefined {
  const isDefinition =
    !CONTROL.test(code) &&
    /\b(?:def|fn|fun|func|function|public|static)\b|=>|\) ?(?:: [^=]+|throws [\w, ]+)?\{/.test(code);
  return isDefinition ? FUNCTION.exec(code)?.slice(1).find(Boolean) : undefined;
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];
}
