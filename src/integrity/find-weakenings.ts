import { posix } from 'node:path';
import { PROJECT_FILE } from '../config/locate.ts';
import type { Issue } from '../decision/decision.ts';
import type { TestLists } from '../reports/changed-tests.ts';
import { filesOf } from '../reports/report.ts';
import { languageOf } from './languages/language-of.ts';
import type { FileChange } from './read-changes.ts';
import { compareResults } from './results/compare-results.ts';
import { compareExamples } from './rules/compare-examples.ts';
import { compareTests } from './rules/compare-tests.ts';
import { findEditedData } from './rules/find-edited-data.ts';
import { findLostCases } from './rules/find-lost-cases.ts';
import { findMarkers, findSilencedRules, findUnlinkedModules } from './rules/find-markers.ts';
import { findReplacedSubjects } from './rules/find-replaced-subjects.ts';
import { findUnparsed } from './rules/find-unparsed.ts';
import { readCodeChange } from './rules/read-code-change.ts';
import { FOREIGN_CODE } from './rules/select-code.ts';
import { compareCommands } from './scripts/compare-commands.ts';
import { holdsScripts } from './scripts/read-scripts.ts';
import { compareSettings } from './settings/compare-settings.ts';
import { holdsSettings } from './settings/setting-rules.ts';
import { quote, type Weakening } from './weakening.ts';

export interface FilesAndResults {
  files: readonly FileChange[];
  /** From the gates' reports, where both sides are known. */
  tests?: TestLists;
}

/** The ways in which a change makes the project's checks easier to pass. */
export async function findWeakenings(change: FilesAndResults): Promise<Issue[]> {
  const files = change.files.map(({ before, after, ...file }) => ({
    ...file,
    // What was in a file is not gone just because the file can no longer be read.
    before: file.isUnread && after === '' ? before && '' : tidy(before),
    after: tidy(after),
  }));
  const ours = files.filter(({ path }) => !FOREIGN_CODE.test(path));
  const code = await readCodeChange(files, filesOf(change.tests?.before));
  const { weakenings, fates } = compareTests(code);
  const found = [
    ...weakenings,
    ...findLostCases(code),
    ...compareExamples(code),
    ...findEditedData(files),
    ...findUnparsed(code),
    ...findReplacedSubjects(code),
    ...findMarkers(code),
    ...findSilencedRules(code),
    ...findUnlinkedModules(code, ours),
    ...(await compareSettings(ours)),
    ...(await compareCommands(ours)),
    ...(ours.some(({ path }) => posix.basename(path) === PROJECT_FILE)
      ? (await Promise.all(ours.map((await import('./rules/compare-own-config.ts')).compareOwnConfig))).flat()
      : []),
    ...findUnread(ours),
    ...(change.tests ? compareResults(change.tests, fates, files) : []),
  ];
  const distinct = new Map(found.map((weakening) => [`${weakening.file}\0${weakening.message}`, weakening]));
  return Array.from(distinct.values(), (weakening) => ({
    source: 'integrity',
    severity: 'major',
    ...weakening,
  }));
}

function tidy(text: string | null): string | null {
  return text?.replace(/^\uFEFF|\r(?=\n)/g, '') ?? null;
}

/** Files in which a weakening would have been looked for, had they been read. */
function findUnread(files: FileChange[]): Weakening[] {
  const [first, ...rest] = files.filter(({ path, isUnread }) => isUnread && isSearched(path));
  if (!first) return [];
  const subject = `${quote(first.path)}${rest.length > 0 ? ` and ${rest.length} more` : ''}`;
  const cause = 'a file is binary or over 1 MB, or the change is over 16 MB';
  const message = `${subject} could not be compared: ${cause}.`;
  return [{ rule: 'unread-file', file: first.path, line: 1, message }];
}

function isSearched(path: string): boolean {
  return (
    languageOf(path) !== undefined ||
    holdsSettings(path) ||
    holdsScripts(path) ||
    posix.basename(path) === PROJECT_FILE
  );
}
