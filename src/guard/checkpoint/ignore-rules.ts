import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setEntries, withScratchIndex } from '../../git/index-file.ts';
import { onDisk, type RawPath, statOf, toText } from '../../git/raw-path.ts';
import type { Worktree } from '../../git/worktree.ts';

export interface PathStatus {
  /** Staged, edited and untracked paths. */
  dirty: RawPath[];
  /** What an ignore rule matches. A folder ends in a slash, and stands for all that it holds. */
  ignored: RawPath[];
  /** Those of the ignored paths that git itself shows as untracked: links that stand in for an ignored folder. */
  folderLinks: RawPath[];
}

/**
 * Every ignore rule in force, as one list for `--exclude-from`, which no later edit can change.
 * The last match wins, so the sources go from weakest to strongest. See gitignore(5).
 */
export function freezeIgnoreRules(
  worktree: Worktree,
  tracked: readonly RawPath[],
  { dirty, ignored, folderLinks }: PathStatus,
): string {
  const { root } = worktree;
  const ignoreFiles = ignoreFilesAmong(tracked.concat(dirty, ignored));
  const local = ignoreFiles
    .sort((one, other) => one.length - other.length)
    .flatMap((path) => localPatterns(root, path).map((pattern) => scope(pattern, folderOf(path))));
  // Git reads one that a sparse checkout left out from the index, and before 2.32 follows one that is a link.
  const unread = ignoreFiles.filter((path) => !statOf(root, path)?.isFile()).map(folderOf);
  const unexplained = ignored.filter((path) => unread.some((folder) => path.startsWith(folder)));
  // A repository that the person keeps here untracked is as good as ignored.
  const repositories = dirty.filter((path) => path.endsWith('/'));
  const named = [...unexplained, ...repositories, ...folderLinks].map(ruleFor);
  return `${[...generalPatterns(worktree), ...local, ...named].join('\n')}\n`;
}

/** Folders that ignore all they hold, as the caches of pytest and ruff and a virtualenv do. */
export function selfIgnoringFolders(root: string, paths: readonly RawPath[]): RawPath[] {
  return ignoreFilesAmong(paths)
    .filter((path) => localPatterns(root, path).join() === '*')
    .map(folderOf)
    .filter(Boolean);
}

/**
 * The links, among these paths, that stand in for an ignored folder. To git a link is a file, so a rule such as
 * `node_modules/` misses it, and a commit would hold a path that means nothing on another machine.
 */
export function ignoredFolderLinks(worktree: Worktree, paths: readonly RawPath[]): RawPath[] {
  return wouldBeIgnoredAsFolders(
    worktree,
    paths.filter((path) => statOf(worktree.root, path)?.isSymbolicLink()),
  );
}

/** The same, among paths that are known to be links and need not be on disk. */
export function wouldBeIgnoredAsFolders(worktree: Worktree, links: readonly RawPath[]): RawPath[] {
  const candidates = links.filter((path) => !leadsToFile(onDisk(worktree.root, path)));
  if (candidates.length === 0) return [];
  // `check-ignore` refuses a path behind a link, so git is asked about an index that has a file in each.
  const oid = worktree.run(['hash-object', '--stdin'], { input: '' });
  const probes = candidates.map((path) => ({ path: `${path}/qgate-probe`, mode: '100644', oid }));
  return withScratchIndex(null, (index) => {
    setEntries(worktree, probes, index);
    return worktree
      .fields(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard'], { index })
      .map((probe) => probe.slice(0, probe.lastIndexOf('/')));
  });
}

function leadsToFile(link: Buffer): boolean {
  return existsSync(link) && statSync(link).isFile();
}

function generalPatterns(worktree: Worktree): string[] {
  // With GIT_CONFIG, `git config` alone would read other settings than the rest of git.
  const configured = worktree.ask(['config', '--path', 'core.excludesFile'], {
    env: { GIT_CONFIG: undefined },
  });
  const personal =
    configured === null
      ? join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore')
      : configured && resolve(worktree.root, toText(configured));
  return [personal, excludeFile(worktree)].filter((file) => existsSync(file)).flatMap(patternsIn);
}

function localPatterns(root: string, ignoreFile: RawPath): string[] {
  return statOf(root, ignoreFile)?.isFile() ? patternsIn(onDisk(root, ignoreFile)) : [];
}

function ignoreFilesAmong(paths: readonly RawPath[]): RawPath[] {
  return [...new Set(paths.filter((path) => path === '.gitignore' || path.endsWith('/.gitignore')))];
}

/** The rule that matches this path alone. */
function ruleFor(path: RawPath): string {
  return `/${path.replace(/[\\*?[ ]/g, '\\$&').replace(/[\r\n]/g, '?')}`;
}

function folderOf(ignoreFile: RawPath): RawPath {
  return ignoreFile.slice(0, -'.gitignore'.length);
}

function patternsIn(file: string | Buffer): string[] {
  return readFileSync(file, 'latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .split(/\r?\n/)
    .filter((line) => !/^(#|!?\/? *$)/.test(line));
}

/** A pattern from a folder's `.gitignore`, as it would be written at the top. */
function scope(pattern: string, folder: RawPath): string {
  if (folder === '') return pattern;
  const negation = pattern.startsWith('!') ? '!' : '';
  const body = pattern.slice(negation.length);
  const isAnchored = body.replace(/\/? *$/, '').includes('/');
  return negation + ruleFor(folder) + (isAnchored ? body.replace(/^\//, '') : `**/${body}`);
}

/** The ignore rules that a repository keeps outside its files. */
function excludeFile({ commonDir }: Worktree): string {
  return join(commonDir, 'info', 'exclude');
}

export function readExclude(worktree: Worktree): string | null {
  const file = excludeFile(worktree);
  return existsSync(file) ? readFileSync(file, 'latin1') : null;
}

export function restoreExclude(worktree: Worktree, content: string | null): void {
  if (readExclude(worktree) === content) return;
  const file = excludeFile(worktree);
  mkdirSync(dirname(file), { recursive: true });
  if (content === null) rmSync(file);
  else writeFileSync(file, content, 'latin1');
}
