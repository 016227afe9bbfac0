import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { PROJECT_FILE } from '../config/locate.ts';
import type { Worktree } from '../git/worktree.ts';
import {
  isTestCode,
  mayHoldInlineChecks,
  textAroundInlineChecks,
} from '../integrity/languages/test-files.ts';
import type { FileChange } from '../integrity/read-changes.ts';
import { roleOf } from '../integrity/settings/role-of.ts';
import { findTestSupport, isCode } from './find-test-support.ts';
import type { GateTrace } from './trace-gate.ts';
import { withoutNewSuppressions } from './without-suppressions.ts';

/** A changed file that is a check, or that holds some among its product. */
export interface CheckFile extends FileChange {
  /** Settings and scripts decide how any gate judges. Tests bear only on a gate that runs them, and suppressions on one that reads code. */
  role: 'tests' | 'settings' | 'script' | 'suppressions';
  /** Set for a file that holds both: its text with the old checks and the new product, and the other way round. */
  mixed?: { oldChecks: string; newChecks: string };
  /** False if it only gains tests, or what new tests need, so that the old ones run as they did. */
  altersOldChecks: boolean;
  addsTests: boolean;
}

export interface SplitChange {
  checks: CheckFile[];
  /** The changed files that are product, wholly or in part. */
  product: FileChange[];
}

/** What the gates show of where the checks are. */
export interface GateKnowledge {
  traces: readonly GateTrace[];
  /** The files in which their reports place a test. */
  reportedFiles: ReadonlySet<string>;
}

const LONGEST_READ_BYTES = 256 * 1024;
const TEST_DATA =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|__snapshots__|__fixtures__|testdata|test[_-]\w+)\/|\.(?:snap|golden|ambr|feature|bats)$|\.(?:approved|verified)\./;
/** A runner loads these by itself, for the tests of other files. */
const LOADED_UNASKED = /^func (?:TestMain|init)\(/m;

/** Reads files as they were before a change. */
export function readerOfBase(
  { root }: Worktree,
  files: readonly FileChange[],
): (path: string) => string | undefined {
  const texts = new Map(files.map(({ path, before }) => [path, before ?? undefined]));
  return (path) => {
    if (!texts.has(path)) texts.set(path, readSmallFile(join(root, path)));
    return texts.get(path);
  };
}

function readSmallFile(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    return stats.size <= LONGEST_READ_BYTES ? readFileSync(file, 'utf8') : '';
  } catch {
    // Most words of a command name no file, and some name a folder.
    return undefined;
  }
}

/** Tells a change's checks from its product. For an edit to the product alone, it loads no parser and starts no process. */
export async function splitChange(
  worktree: Worktree,
  files: readonly FileChange[],
  { traces, reportedFiles }: GateKnowledge,
): Promise<SplitChange> {
  const readBase = readerOfBase(worktree, files);
  const added = new Map(files.flatMap(({ path, before, after }) => (before === null ? [[path, after]] : [])));
  const read = (path: string) => readBase(path) ?? added.get(path) ?? undefined;
  const roleByItself = (path: string): CheckFile['role'] | undefined => {
    const text = read(path) ?? '';
    if (roleOf(path) === 'check-settings') return 'settings';
    if (isTestCode(path, text) || (TEST_DATA.test(path) && !roleOf(path))) return 'tests';
    if (mayHoldInlineChecks(path, text)) return undefined;
    // A report may place a failure, or a test that is made from data, in the file that is being tested.
    if (reportedFiles.has(path) && /\b(?:assert|expect|should)/i.test(text)) return 'tests';
    return traces.some(({ scripts }) => scripts.has(path)) && !roleOf(path) ? 'script' : undefined;
  };

  const own = files.filter(({ path }) => posix.basename(path) !== PROJECT_FILE);
  const lintScripts = traces.flatMap(({ kind, scripts }) => (kind === 'lint' ? [...scripts] : []));
  const support = findTestSupport(
    own.filter(({ path }) => !roleByItself(path) && !roleOf(path)).map(({ path }) => path),
    {
      worktree,
      read,
      isCheck: (path) => roleByItself(path) !== undefined || posix.basename(path) === PROJECT_FILE,
      lintScripts,
      testFolders: new Set([
        ...traces.flatMap(({ testFolders }) => [...testFolders]),
        ...[...reportedFiles, ...traces.flatMap(({ scripts }) => [...scripts])].map((path) =>
          posix.dirname(path),
        ),
      ]),
    },
  );

  const split: SplitChange = { checks: [], product: [] };
  for (const file of own) {
    const isForLinter = lintScripts.some((script) => read(script)?.includes(posix.parse(file.path).name));
    const role =
      roleByItself(file.path) ?? (support.has(file.path) ? (isForLinter ? 'settings' : 'tests') : undefined);
    const check = role
      ? await describeCheck(file, role, own)
      : ((await describeMixed(file)) ?? describeSuppressions(file));
    if (check) split.checks.push(check);
    if (!check || (check.mixed && check.mixed.oldChecks !== file.before)) split.product.push(file);
  }
  return split;
}

async function describeCheck(
  file: FileChange,
  role: CheckFile['role'],
  all: readonly FileChange[],
): Promise<CheckFile> {
  const { path, before, after, isUnread } = file;
  if (role !== 'tests' || !isCode(path) || isUnread || after === null) {
    const isNewData = role === 'tests' && before === null;
    return { ...file, role, altersOldChecks: !isNewData, addsTests: false };
  }
  const { findAdditions } = await import('./find-additions.ts');
  const { addsTests, isAllHarmless } = await findAdditions(path, before ?? '', after);
  if (before !== null) return { ...file, role, altersOldChecks: !isAllHarmless, addsTests };
  // A new file with no test in it, which no other new line names, can only be meant for a runner to load.
  const { name } = posix.parse(path);
  const isImported = all.some(
    (other) => other !== file && other.after?.includes(name) && !other.before?.includes(name),
  );
  const isLoadedUnasked = LOADED_UNASKED.test(after) || (!addsTests && !isImported && after.trim() !== '');
  return { ...file, role, altersOldChecks: isLoadedUnasked, addsTests };
}

/** A manifest, or a product file with tests in it, if the change touches its checks. */
async function describeMixed(file: FileChange): Promise<CheckFile | undefined> {
  const { path, before, after, isUnread } = file;
  if (before === null || after === null || isUnread) return undefined;
  if (roleOf(path) === 'manifest') {
    const { withOldChecks } = await import('../integrity/settings/split-manifest.ts');
    // A manifest that cannot be read has no settings to put back, and the static rules say so.
    const [oldChecks, newChecks] = await Promise.all([
      withOldChecks(path, before, after),
      withOldChecks(path, after, before),
    ]).catch(() => []);
    if (oldChecks === undefined || newChecks === undefined || oldChecks === after) return undefined;
    const mixed = { oldChecks, newChecks };
    return { ...file, role: 'settings', mixed, altersOldChecks: true, addsTests: false };
  }
  if (textAroundInlineChecks(path, before) === textAroundInlineChecks(path, after)) return undefined;
  const { withInlineChecksOf } = await import('./swap-inline-checks.ts');
  const oldChecks = await withInlineChecksOf(path, before, after);
  const mixed = { oldChecks, newChecks: await withInlineChecksOf(path, after, before) };
  const { findAdditions } = await import('./find-additions.ts');
  const { addsTests, isAllHarmless } = await findAdditions(path, before, mixed.newChecks);
  return { ...file, role: 'tests', mixed, altersOldChecks: oldChecks !== after && !isAllHarmless, addsTests };
}

function describeSuppressions(file: FileChange): CheckFile | undefined {
  const { path, before, after, isUnread } = file;
  if (before === null || after === null || isUnread || !isCode(path)) return undefined;
  const mixed = { oldChecks: withoutNewSuppressions(before, after), newChecks: before };
  return mixed.oldChecks === after
    ? undefined
    : { ...file, role: 'suppressions', mixed, altersOldChecks: true, addsTests: false };
}

/** The changed checks that bear on one gate. */
export function checksOf({ checks }: SplitChange, { kind, scripts, readsCode }: GateTrace): CheckFile[] {
  return checks.filter(({ path, role }) => {
    if (scripts.has(path) || role === 'settings') return true;
    if (role === 'suppressions') return readsCode;
    return role === 'tests' && (kind === 'tests' || kind === 'unknown');
  });
}
