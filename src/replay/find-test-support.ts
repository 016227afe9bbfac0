import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parentsOf, toText } from '../git/raw-path.ts';
import type { Worktree } from '../git/worktree.ts';
import { isTestCode } from '../integrity/languages/test-files.ts';

/** What is known of a repository's checks before any file is searched. */
export interface KnownChecks {
  worktree: Worktree;
  /** A file's text on the base or, if the change adds it, as it is now. */
  read(path: string): string | undefined;
  /** Whether a file is a check by its name, its content, or the gates' commands and reports. */
  isCheck(path: string): boolean;
  /** The folders that hold tests, as far as the reports, commands and settings say. */
  testFolders: ReadonlySet<string>;
  /** The scripts of the gates that only read the code. */
  lintScripts: readonly string[];
}

/** Each costs a search of the repository. Any further file is taken for product. */
const MOST_SEARCHES = 30;

const SUPPORT_WORD =
  /^(?:helpers?|fixtures?|mocks?|fakes?|stubs?|factories|support|harness|setup|testing|test[a-z]*|asserts?|assertions?|matchers?|expect[a-z]*|golden|goldens|snaps?|snapshots?|cases|vectors|samples?|baselines?|approved|want|allow[a-z]*|ignored?|suppressions?|qa|checks?|verify|acceptance|specs?)$/;
const SOURCE_FOLDER = /(?:^|\/)(?:\.|src|lib|app|pkg)$/;
const DATA = /\.(?:jsonl?|ya?ml|[ct]sv|txt|out)$/;
/** A program's saved output is seldom a project's product, whatever its name. Any other text file may well be. */
const OUTPUT = /\.(?:out|stdout|stderr)$|(?:^|\/)examples\/.*\.txt$/;
export const PROSE = /\.(?:md|rst|adoc)$|(?:^|\/)\.git\w+$/;
const IMPORT = /\b(?:import|require\w*|use|mod|from|include|source)\b|^\s*(?:\w+ )?"[\w./-]+"\s*$/;

/**
 * The files among these that only checks use: helpers, fixtures and expected output that lie in no usual place for
 * tests. A small product is used by nothing but its tests too, so a file also needs a name or a place that speaks for it.
 */
export function findTestSupport(paths: readonly string[], known: KnownChecks): Set<string> {
  const likely = paths.filter(
    (path) =>
      hasTellingName(path) ||
      OUTPUT.test(path) ||
      liesAmongTests(path, known) ||
      configuresLinter(path, known),
  );
  return new Set(likely.slice(0, MOST_SEARCHES).filter((path) => isOnlyForChecks(path, known)));
}

function hasTellingName(path: string): boolean {
  const words = path
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.some((word) => SUPPORT_WORD.test(word));
}

function liesAmongTests(path: string, { worktree, testFolders }: KnownChecks): boolean {
  const folder = posix.dirname(path);
  if (parentsOf(path).some((above) => testFolders.has(above) && !SOURCE_FOLDER.test(above))) return true;
  const isTest = (name: string) => isTestCode(name, '');
  return DATA.test(path) && folder !== '.' && namesIn(worktree, folder).some(isTest);
}

function configuresLinter(path: string, { lintScripts, read }: KnownChecks): boolean {
  return (
    /\.(?:json|ya?ml|toml|ini|cfg|\w*rc|\w*ignore)$/.test(path) &&
    lintScripts.some((script) => read(script)?.includes(posix.basename(path)))
  );
}

function isOnlyForChecks(path: string, known: KnownChecks): boolean {
  const { base, dir } = posix.parse(path);
  // Python runs this file before any module beside it, and so before the tests of a package that holds nothing else.
  if (base === '__init__.py') {
    const modules = namesIn(known.worktree, dir).filter((name) => isCode(name) && name !== base);
    if (modules.length > 0 && modules.every((name) => known.isCheck(posix.join(dir, name)))) return true;
  }
  const users = usersOf(path, known);
  // A project's own runner may load tests that nothing else shows to be tests.
  const isCheck = (user: string) =>
    known.isCheck(user) || (liesAmongTests(user, known) && hasTellingName(user));
  if (!users.every(isCheck)) return false;
  if (!isCode(path)) return users.length > 0;
  // Nothing imports a test, and a runner that is told where to look needs no other sign of one.
  if (users.length === 0)
    return (
      liesAmongTests(path, known) &&
      /\b(?:assert|expect|check|test|verify|harness)/.test(known.read(path) ?? '')
    );
  // `cart.js` is what `cart.test.js` is about, and so is any module that lies beside tests with such names.
  const isAbout = (user: string) =>
    subjectOf(user) === subjectOf(path) || (!hasTellingName(path) && isTestCode(posix.basename(user), ''));
  return !users.some(isAbout);
}

/** The files that import a module, or that name a file of data or the folder of data that holds it. */
function usersOf(path: string, { worktree }: KnownChecks): string[] {
  const { name, base, dir } = posix.parse(path);
  const isKnownByFolder = isCode(path)
    ? /^(?:index|mod|__init__)$/.test(name) || path.endsWith('.go')
    : !namesIn(worktree, dir).some((each) => isCode(each) && !isTestCode(each, ''));
  const names = [isCode(path) ? name : base, ...(isKnownByFolder && dir ? [posix.basename(dir)] : [])];
  const patterns = names.flatMap((each) => ['-e', each]);
  const rows =
    worktree.ask([
      'grep',
      '--untracked',
      '--no-color',
      '--no-line-number',
      '--no-column',
      '-zIFw',
      ...patterns,
    ]) ?? '';
  const users = rows.split('\n').flatMap((row) => {
    const [file = '', line = ''] = toText(row).split('\0');
    const isUse = line.includes(base) || (isCode(file) && (!isCode(path) || IMPORT.test(line)));
    return isUse && file !== path && !PROSE.test(file) ? file : [];
  });
  return [...new Set(users)];
}

function subjectOf(path: string): string {
  return posix
    .basename(path)
    .replace(/\..*/, '')
    .replace(/^(?:test|check|verify)[_-]|[_-](?:test|spec|check)s?$|Tests?$/, '');
}

function namesIn({ root }: Worktree, folder: string): string[] {
  return existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : [];
}

/** Whether a file is a program in any common language, as against data, a template or a query. */
export function isCode(path: string): boolean {
  return /\.(?:[cm]?[jt]sx?|py|go|rs|java|kts?|cs|rb|php|c|cc|cpp|h|hpp|swift|scala|exs?|dart|lua|pl|sh|bash|zig|hs|clj)$/.test(
    path,
  );
}
