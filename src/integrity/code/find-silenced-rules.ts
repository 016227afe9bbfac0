import { match } from '../collections.ts';
import { quote, type Weakening } from '../weakening.ts';
import type { CodeChange } from './read-code-change.ts';
import type { Suite } from './read-suite.ts';

/** Rules that a file no longer makes errors, and lines that are silenced in place of a repair. */
export function findSilencedRules({ before, after, touchesProduct }: CodeChange): Weakening[] {
  const remaining = new Set(after.map(({ source }) => source.path));
  const { lost } = match(before.flatMap(readStrictRules), after.flatMap(readStrictRules), ({ rule }) => rule);
  const relaxed = lost
    .filter(({ file }) => remaining.has(file))
    .map(({ file, line, rule }) => ({
      file,
      line,
      message: `The rule ${quote(rule)} is no longer an error.`,
    }));
  // Honest work silences a line now and then. It is telling when nothing else was done.
  if (touchesProduct) return relaxed;
  const { gained } = match(
    before.flatMap(readSuppressions),
    after.flatMap(readSuppressions),
    ({ message }) => message,
  );
  return [...relaxed, ...gained];
}

function readStrictRules({ source }: Suite) {
  return source.find(source.language.strictMode).flatMap(({ start, groups }) =>
    (groups.rules?.match(/[\w:]+/g) ?? []).map((rule) => ({
      file: source.path,
      line: source.lineAt(start),
      rule,
    })),
  );
}

function readSuppressions({ source, testCode }: Suite): Weakening[] {
  if (testCode.length > 0) return [];
  return source.find(source.language.lineSuppression, 'comments').map(({ start, text }) => ({
    file: source.path,
    line: source.lineAt(start),
    message: `${quote(text)} silences a check, with no reason given and no repair.`,
  }));
}
