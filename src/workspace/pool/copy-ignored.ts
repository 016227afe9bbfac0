import { createHash } from 'node:crypto';
import {
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { readSource } from '../../config/read-source.ts';
import { parentsOf, toRaw } from '../../git/raw-path.ts';
import { git, tryGit } from '../../git/run-git.ts';

/** What tools write inside a folder of dependencies as they run. It says nothing about the dependencies. */
const SCRATCH = /^(?:\.(?:cache|tmp|vite|vite-temp|vitest)|__pycache__|.*\.tsbuildinfo)$/;

export const INCLUDE_FILE = '.worktreeinclude';

/** Two working trees of one repository: the person's, and a workspace. */
export interface TreePair {
  checkout: string;
  root: string;
}

export function isEnvFile(path: string): boolean {
  return basename(path).startsWith('.env') && !path.endsWith('/');
}

/** The outermost files and folders that git ignores. A folder ends in a slash. */
export function listIgnored(root: string, rules: readonly string[] = ['--exclude-standard']): string[] {
  const paths = git(['ls-files', '-z', '--others', '--ignored', '--directory', ...rules], {
    cwd: root,
  }).split('\0');
  const folders = new Set(paths.filter((path) => path.endsWith('/')));
  return paths.filter(
    (path) => path !== '' && !parentsOf(path.replace(/\/$/, '')).some((above) => folders.has(`${above}/`)),
  );
}

/** Git reads the patterns itself, and would silently match nothing with those in another encoding. */
export function readIncludeFile(checkout: string): string | undefined {
  return readSource(join(checkout, INCLUDE_FILE), { requiresUtf8: true })?.text;
}

/** The ignored files of the checkout that a workspace needs. `patterns` are gitignore patterns, from the top. */
export function listWanted({ checkout, root }: TreePair, patterns: readonly string[]): string[] {
  const usual = listIgnored(checkout).filter((path) => basename(path) === 'node_modules' || isEnvFile(path));
  const rules = [
    ...(readIncludeFile(checkout) ? [`--exclude-from=${INCLUDE_FILE}`] : []),
    ...patterns.map((pattern) => `--exclude=${pattern}`),
  ];
  const named = rules.length > 0 ? listIgnored(checkout, rules) : [];
  // A Python environment holds its own path in many places, so `workspace.setup` must make a new one.
  const paths = [...new Set([...usual, ...named])].filter(
    (path) => !isPythonEnvironment(join(checkout, path)),
  );
  if (paths.length === 0) return [];
  // Only the workspace's own rules can say that a copy will not be taken for part of the change.
  const { stdout } = tryGit(['check-ignore', '-z', '--stdin'], {
    cwd: root,
    input: paths.map((path) => `./${path}\0`).join(''),
  });
  return stdout
    .toString()
    .split('\0')
    .slice(0, -1)
    .map((path) => path.slice('./'.length));
}

/** The ignored files and folders of the checkout that a text names, and that the workspace does not have. */
export function findLacking({ checkout, root }: TreePair, text: string): string[] {
  const named = Array.from(text.replaceAll(`${root}/`, './').matchAll(/[\w.@-]+(?:\/[\w.@-]+)+/g), ([path]) =>
    path.replace(/^(?:\.\.?\/)+|\.$/g, ''),
  );
  if (named.length === 0) return [];
  return listIgnored(checkout)
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => named.some((each) => isWithin(path, each)) && !existsSync(join(root, path)))
    .filter((path) => !isPythonEnvironment(join(checkout, path)));
}

export function isPythonEnvironment(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg'));
}

/** Equal as long as no file at or under a path is written, added or removed. A link counts as its target's name. */
export function signatureOf(path: string): string {
  const hash = createHash('sha1');
  const visit = (file: string, stats: Stats | undefined) => {
    if (!stats?.isDirectory()) hash.update(`${file}\0${stats?.size} ${stats?.mtimeMs} ${stats?.mode}\0`);
    else
      for (const name of readdirSync(file).sort())
        if (!SCRATCH.test(name))
          visit(`${file}/${name}`, lstatSync(`${file}/${name}`, { throwIfNoEntry: false }));
  };
  visit(path, statSync(path, { throwIfNoEntry: false }));
  return hash.digest('hex');
}

/** Copies an ignored file or folder, with copy-on-write where there is any. Nothing in the copy leads back to the checkout. */
export async function copyIgnored(pair: TreePair, path: string, signal?: AbortSignal): Promise<void> {
  const [source, target] = [realpathSync(join(pair.checkout, path)), resolve(pair.root, path)];
  await rm(target, { recursive: true, force: true });
  await cp(source, target, {
    recursive: true,
    mode: constants.COPYFILE_FICLONE,
    preserveTimestamps: true,
    filter(from, to) {
      signal?.throwIfAborted();
      const stats = lstatSync(from, { throwIfNoEntry: false });
      // pnpm writes the whole path of the project into the scripts that start each tool.
      const mayNameCheckout = stats?.isFile() && (basename(dirname(to)) === '.bin' || isEnvFile(to));
      if (!stats?.isSymbolicLink() && !mayNameCheckout)
        return Boolean(stats?.isFile() || (stats?.isDirectory() && !SCRATCH.test(basename(from))));

      mkdirSync(dirname(to), { recursive: true });
      if (stats?.isSymbolicLink()) symlinkSync(linkInWorkspace(pair, { from, to }, { source, target }), to);
      else writeFileSync(to, relocateBytes(readFileSync(from), pair), { mode: stats?.mode });
      return false;
    },
  });
}

/** A link into the checkout is turned to the same place in the workspace. Any other keeps its target. */
function linkInWorkspace(
  { checkout, root }: TreePair,
  link: { from: string; to: string },
  copy: { source: string; target: string },
): string {
  const leadsTo = resolve(dirname(link.from), readlinkSync(link.from));
  for (const [theirs, ours] of [
    [copy.source, copy.target],
    [checkout, root],
  ] as const) {
    // An absolute link may reach the checkout through another link, such as /tmp on macOS.
    const inside = [leadsTo, existsSync(leadsTo) ? realpathSync(leadsTo) : leadsTo].find((path) =>
      isWithin(theirs, path),
    );
    if (inside) return relative(dirname(link.to), join(ours, relative(theirs, inside))) || '.';
  }
  return leadsTo;
}

/** A program that is not text is left as it is, since a path of another length would break it. */
function relocateBytes(bytes: Buffer, { checkout, root }: TreePair): Buffer {
  if (bytes.includes(0)) return bytes;
  return Buffer.from(
    relocate(bytes.toString('latin1'), { checkout: toRaw(checkout), root: toRaw(root) }),
    'latin1',
  );
}

/** Turns each path into the checkout, within a text, to the same place in the workspace. */
export function relocate(text: string, { checkout, root }: TreePair): string {
  return text.split(checkout).reduce((before, after) => {
    const isWholePath = !/[\w.-]$/.test(before) && !/^[^/:;,'"\s]/.test(after);
    return before + (isWholePath ? root : checkout) + after;
  });
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** The first file or folder at or under a path that was written, or lost an entry, after a moment. */
export function findWrittenSince(
  path: string,
  sinceMs: number,
  stats = statSync(path, { throwIfNoEntry: false }),
): string | undefined {
  if (!stats?.isDirectory()) return stats && stats.mtimeMs > sinceMs ? path : undefined;
  const entries = readdirSync(path).map((name) => ({
    name,
    stats: lstatSync(`${path}/${name}`, { throwIfNoEntry: false }),
  }));
  // A tool that makes its cache changes the time of the folder that holds it.
  const isExplained = entries.some(
    (entry) => SCRATCH.test(entry.name) && Math.abs((entry.stats?.birthtimeMs ?? 0) - stats.mtimeMs) < 1000,
  );
  if (stats.mtimeMs > sinceMs && !isExplained) return path;
  for (const entry of entries.filter(({ name }) => !SCRATCH.test(name))) {
    const written = findWrittenSince(`${path}/${entry.name}`, sinceMs, entry.stats);
    if (written) return written;
  }
  return undefined;
}
