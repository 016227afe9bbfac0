// A new worktree has only committed files. Until a project's hooks are committed, a second set of them, in settings
// that the host reads in every worktree, stands in for them there.
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { readSource } from '../../config/read-source.ts';
import { findRoot } from '../../git/find-root.ts';
import { Worktree } from '../../git/worktree.ts';
import { programExists } from '../../process/environment.ts';
import { replaceFile } from './edit-file.ts';
import type { SettingsDialect } from './read-settings.ts';
import { receiptPath } from './receipts.ts';

/** Where a project needs a fallback, or null if its own settings reach new worktrees. */
export function neededFallbackPath(dialect: SettingsDialect, folder: string | null): string | null {
  const root = folder === null ? null : findRoot(folder);
  if (folder === null || root === null || !dialect.fallbackIn || !programExists('git', '.')) return null;
  const path = dialect.pathIn(folder);
  // In the home folder, the project's settings are the person's own.
  if (path === dialect.pathIn(null)) return null;
  const committed = Worktree.at(root).ask(['cat-file', 'blob', `HEAD:${relative(root, path)}`]) ?? '';
  return new RegExp(`qgate.* hook ${dialect.host}`).test(committed) ? null : dialect.fallbackIn(folder);
}

/** Has git ignore a fallback that lies in the project, without an edit to any tracked file. */
export function hideFromGit(path: string, folder: string): void {
  if (!path.startsWith(`${folder}/`)) return;
  const worktree = Worktree.open(folder);
  if (worktree.ask(['check-ignore', '--no-index', '--', path]) !== null) return;
  const exclude = join(worktree.commonDir, 'info/exclude');
  const lineEnd = /[^\n]$/.test(readSource(exclude)?.text ?? '') ? '\n' : '';
  mkdirSync(dirname(exclude), { recursive: true });
  appendFileSync(exclude, `${lineEnd}**/${basename(dirname(path))}/${basename(path)}\n`);
}

/** The folders of the projects that rely on a fallback. Codex has one for all of them. */
export function projectsUsing(path: string): string[] {
  try {
    return (JSON.parse(readFileSync(listPath(path), 'utf8')) as string[]).filter((each) => existsSync(each));
  } catch {
    return [];
  }
}

export function setProjectsUsing(path: string, folders: string[]): void {
  if (folders.length === 0) rmSync(listPath(path), { force: true });
  else replaceFile(listPath(path), JSON.stringify([...new Set(folders)]));
}

function listPath(path: string): string {
  return receiptPath(path).replace(/json$/, 'projects.json');
}
