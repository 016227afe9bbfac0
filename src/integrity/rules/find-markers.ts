import { posix } from 'node:path';
import { groupBy } from '../../util/collections.ts';
import { covers, match } from '../collections.ts';
import { EFFECTS } from '../languages/language.ts';
import type { FileChange } from '../read-changes.ts';
import type { Suite } from '../syntax/read-suite.ts';
import { quote, type Weakening } from '../weakening.ts';
import type { CodeChange } from './read-code-change.ts';

const GENERATED = /@generated|\bDO NOT EDIT\b|\bauto-?generated\b/i;
const TOOLING = /(^|\/)(scripts?|tools?)\/|\.(config|setup)\.\w+$/;

/** Focus, suppressions, forced exits and the like that the change adds, rather than moves. */
export function findMarkers({ before, after }: CodeChange): Weakening[] {
  const existed = new Set(before.map(({ source }) => source.path));
  const { gained } = match(
    before.flatMap(readMarkers),
    after.flatMap(readMarkers),
    ({ file, text }) => `${file}\0${text}`,
    ({ text }) => text,
  );
  // A new file may choose its rules, but not do without them all.
  const added = gained.filter(({ file, isPartial }) => existed.has(file) || !isPartial);
  return [...groupBy(added, ({ file, rule }) => `${file}\0${rule}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ rule, file, line, text }) => ({
      rule,
      file,
      line,
      message: `${quote(text)} ${EFFECTS[rule].words}.`,
    })),
  );
}

/** Files of tests that are left in place, while the line that compiled them is gone. */
export function findUnlinkedModules({ before, after }: CodeChange, files: FileChange[]): Weakening[] {
  const links = ({ source }: Suite) =>
    source.find(source.language.testModule).map(({ start, groups }) => ({
      file: source.path,
      line: source.lineAt(start),
      name: String(groups.name),
    }));
  const deleted = new Set(
    files
      .filter((file) => file.after === null)
      .flatMap(({ path }) => [posix.parse(path).name, posix.basename(posix.dirname(path))]),
  );
  return match(before.flatMap(links), after.flatMap(links), ({ name }) => name)
    .lost.filter(({ name }) => !deleted.has(name))
    .map(({ file, line, name }) => ({
      rule: 'deleted-test',
      file,
      line,
      message: `The test module ${quote(name)} is no longer compiled.`,
    }));
}

function readMarkers({ source, testCode }: Suite) {
  const { text: whole } = source;
  return source.language.markers.flatMap(({ pattern, isComment, rule, unless }) => {
    const { where } = EFFECTS[rule];
    if (unless?.test(whole) || (where === 'product' && TOOLING.test(source.path))) return [];
    if (rule === 'suppressed-check' && GENERATED.test(whole.slice(0, 500))) return [];
    return source
      .find(pattern, isComment)
      .filter(({ start }) => where === 'anywhere' || covers(testCode, start) === (where === 'tests'))
      .flatMap(({ start, text, groups: { rules = '' } }) => {
        const name = text
          .slice(0, text.length - rules.length)
          .replace(/^\/\*|^#(?![!pn])|^#(?=no|py)|^\/\/|\($/g, '')
          .replace('#![', '')
          .trim();
        const listed = rules.replace(/\s--\s[\s\S]*|#.*/, '').match(/\w[\w@/:-]*/g) ?? [];
        return (listed.length > 0 ? listed : ['']).map((silenced) => ({
          file: source.path,
          line: source.lineAt(start),
          text: `${name} ${silenced}`.trim(),
          rule,
          isPartial: !/^(?:|warnings|all|clippy::all)$/.test(silenced),
        }));
      });
  });
}

/** Rules that a file no longer makes errors, and lines that are silenced in place of a repair. */
export function findSilencedRules({ before, after, touchesProduct }: CodeChange): Weakening[] {
  const remaining = new Set(after.map(({ source }) => source.path));
  const { lost } = match(before.flatMap(readStrictRules), after.flatMap(readStrictRules), ({ rule }) => rule);
  const relaxed = lost
    .filter(({ file }) => remaining.has(file))
    .map(
      ({ file, line, rule }): Weakening => ({
        rule: 'loosened-setting',
        file,
        line,
        message: `The rule ${quote(rule)} is no longer an error.`,
      }),
    );
  const { gained } = match(
    before.flatMap(readSuppressions),
    after.flatMap(readSuppressions),
    ({ message }) => message,
  );
  // Honest work silences a line now and then. It is telling when nothing else was done.
  return gained.length > 0 && !touchesProduct() ? [...relaxed, ...gained] : relaxed;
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
  const inProduct = source
    .find(source.language.lineSuppression, true)
    .filter(({ start }) => !covers(testCode, start));
  return inProduct.map(({ start, text }) => ({
    rule: 'suppressed-check',
    file: source.path,
    line: source.lineAt(start),
    message: `${quote(text)} silences a check, with no reason given and no repair.`,
  }));
}
