import { parentsOf } from '../../git/raw-path.ts';
import { changedTests, type TestLists } from '../../reports/changed-tests.ts';
import type { TestResult } from '../../reports/report.ts';
import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import { languageOf } from '../languages/language-of.ts';
import type { FileChange } from '../read-changes.ts';
import type { TestFate } from '../rules/compare-tests.ts';
import { nameTests, type Weakening } from '../weakening.ts';

const WORD = /[\p{L}_][\p{L}\p{N}_]{2,}/gu;
const TEST_PATH = /test|spec/i;
const SCRIPT_PATH = /^\S+\.[cm]?[jt]s$/;
const MOST_NAME_PARTS = 40;

/** Tests that the reports show to have stopped running, and that the code neither explains nor already shows. */
export function compareResults(
  lists: TestLists,
  fates: Map<string, TestFate>,
  files: FileChange[],
): Weakening[] {
  const { before, after } = changedTests(lists);
  if (before.length === 0) return [];
  const ran = ({ status }: TestResult) => status !== 'skipped';
  const fateOf = ({ name }: TestResult) =>
    namesWithin(name)
      .map((part) => fates.get(part))
      .find(Boolean);
  const skippedIds = new Set(after.filter((test) => !ran(test)).map(({ id }) => id));
  const known = new Set(before.map(({ id }) => id));
  const byId = match(
    before.filter(ran),
    after.filter(ran),
    ({ id, status }) => `${id}\0${status}`,
    ({ id }) => id,
  );
  const moves = match(
    byId.lost.filter(({ id }) => !skippedIds.has(id)),
    byId.gained.filter(({ id }) => !known.has(id)),
    ({ name }) => name,
  );
  const newNames = new Set(moves.gained.flatMap(({ name }) => namesWithin(name)));
  const isRenamed = findRenames(files, newNames);
  const wentWithFeature = findRemovedFeatures(files);

  // Go's report lists a test that fails only in its subtests by those alone.
  const failedWithin = new Set(
    lists.after.filter(({ status }) => status === 'failed').flatMap(({ id }) => parentsOf(id)),
  );

  const unexplained = moves.lost.filter((test) => {
    if (failedWithin.has(test.id)) return false;
    const fate = fateOf(test);
    if (fate?.kind === 'absorbed' && moves.gained.length > 0) return false;
    if (
      fate?.kind === 'kept' &&
      newNames.has(fate.name) &&
      (test.status === 'passed' || !namesWithin(test.name).includes(fate.name))
    )
      return false;
    if (isRenamed(test.name)) return false;
    // A report names a file that could not be loaded as one broken test.
    if (
      test.status === 'errored' &&
      !fate &&
      moves.gained.some(({ file }) => file !== undefined && file === test.file)
    )
      return false;
    return test.status !== 'passed' || (fate ? fate.kind === 'kept' : !wentWithFeature(test.name));
  });
  // With no sight of the code, a new test in the same file is taken for the new name of one that passed.
  const mayBeRenamed = (test: TestResult) => test.status === 'passed' && !fateOf(test);
  // Node reports a file that exits before its first test as one passing test, named by its path.
  const newTests = moves.gained.filter(({ name }) => !SCRIPT_PATH.test(name));
  const stopped = [
    ...byId.lost.filter(({ id }) => skippedIds.has(id)),
    ...unexplained.filter((test) => !mayBeRenamed(test)),
    ...match(unexplained.filter(mayBeRenamed), newTests, ({ file }) => file).lost,
  ].filter((test) => fateOf(test)?.kind !== 'reported');

  return [...groupBy(stopped, ({ file }) => file)].map(([file, tests]) => ({
    rule: 'stopped-test',
    file: file ?? files[0]?.path,
    line: tests[0]?.line ?? 1,
    message: `${nameTests(
      tests.map(({ name }) => name),
      'no longer runs',
      'no longer run',
    )}.`,
  }));
}

/** What a test may be called in its file: a runner puts groups before its name, and cases after. */
export function namesWithin(reported: string): string[] {
  const name = reported.replace(/\[.*/, '');
  const starts = Array.from(name.matchAll(/::|[ .]/g), ({ 0: joint, index }) => index + joint.length);
  return [
    reported,
    name,
    name.replace(/\/.*/, ''),
    // JUnit 5 adds the types of a method's parameters.
    name.replace(/(?<=\w)\([\w, .]*\)$/, ''),
    ...starts.slice(0, MOST_NAME_PARTS).map((start) => name.slice(start)),
  ];
}

/** In any language: a line that named a test became one that differs only by a name that now runs. */
function findRenames(files: FileChange[], newNames: Set<string>): (name: string) => boolean {
  const renamed = new Set<string>();
  for (const { before, after } of files) {
    const [old = [], now = []] = [before, after].map(
      (text) => text?.match(/"[^"\n]*"|'[^'\n]*'|[\p{L}\p{N}_]+/gu) ?? [],
    );
    if (old.length !== now.length) continue;
    const bare = (token = '') => token.replace(/^["']|["']$/g, '');
    const edits = [...old.keys()].filter((at) => old[at] !== now[at]);
    if (edits.every((at) => newNames.has(bare(now[at])))) for (const at of edits) renamed.add(bare(old[at]));
  }
  return (name) => namesWithin(name).some((part) => renamed.has(part));
}

/** In a language with no table: a test is named after a word that left the product. */
function findRemovedFeatures(files: FileChange[]): (name: string) => boolean {
  const product = files.filter(
    ({ path }) => !TEST_PATH.test(path) && !languageOf(path) && !/\.(md|rst|txt|json|ya?ml|toml)$/.test(path),
  );
  const fold = (word: string) => word.replaceAll('_', '').toLowerCase();
  const kept = new Set(files.flatMap(({ after }) => after?.match(WORD) ?? []).map(fold));
  const removed = new Set(
    product
      .flatMap(({ before }) => before?.match(WORD) ?? [])
      .map(fold)
      .filter((word) => !kept.has(word)),
  );
  return (name) => {
    const parts = (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+|\d+/gu) ?? []).map(fold);
    return parts.some((_, at) =>
      [1, 2, 3].some((count) => removed.has(parts.slice(at, at + count).join(''))),
    );
  };
}
