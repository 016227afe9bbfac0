import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join, posix, resolve } from 'node:path';
import type { Config } from '../../config/config.ts';
import { digest } from '../../git/fingerprint.ts';
import { idleMarkOf } from '../../git/head-log.ts';
import { type GitOptions, git } from '../../git/run-git.ts';
import { Worktree } from '../../git/worktree.ts';
import { describeCommand, describeEnding } from '../../process/describe.ts';
import type { Environment } from '../../process/environment.ts';
import { usefulEnd } from '../../process/plain-text.ts';
import { type Command, runCommand } from '../../process/run-command.ts';
import { copyIgnored, isPythonEnvironment, listIgnored, listWanted, signatureOf } from './copy-ignored.ts';
import { isolatedEnvironment } from './isolate.ts';
import { emptySlot, type HeldSlot, isRecordOf, stateFileOf, WorkspaceError } from './slots.ts';

const SETUP_TIMEOUT_MS = 30 * 60_000;

const LOCK_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock*',
  'uv.lock',
  'poetry.lock',
  'Pipfile.lock',
  'pdm.lock',
  'pyproject.toml',
  'requirements*.txt',
  'go.sum',
  'Cargo.lock',
  'Gemfile.lock',
  'composer.lock',
].map((name) => `:(glob)**/${name}`);

/** Those that describe a `node_modules` folder, which a workspace may have by copy alone. */
export const NODE_LOCK_FILES = LOCK_FILES.filter((pattern) => /npm|package|yarn|bun/.test(pattern));

/** What `workspace.setup` installs by. A project may keep no lock file beside its `package.json`. */
export const SETUP_INPUTS = [...LOCK_FILES, ':(glob)**/package.json'];

/** What a workspace is to hold. */
export interface SlotContents {
  /** The person's working tree, from which ignored files are copied. */
  checkout: string;
  /** Where `qgate.yaml` is, from the top. */
  folder: string;
  commit: string;
  settings: NonNullable<Config['workspace']>;
  signal?: AbortSignal;
  onSetup?: (command: string) => void;
}

/** What is known of a slot's ignored files. It is on disk only while it is true. */
interface IgnoredFiles {
  /** The signature of each file or folder in the checkout, when it was copied. */
  copied: Record<string, string>;
  /** The signature of each in the workspace, when that was last made ready. */
  ready: Record<string, string>;
  /** Stands for the setup command and the files that it last installed by. */
  setupKey?: string;
}

/** Makes a slot hold a commit, the ignored files that it needs, and nothing of what ran there before. Returns its variables. */
export async function prepareSlot(slot: HeldSlot, contents: SlotContents): Promise<Environment> {
  const { checkout, commit, settings, signal } = contents;
  const pair = { checkout, root: slot.root };
  const folder = join(slot.root, contents.folder);
  checkOut(slot, checkout, commit);

  const known = takeState(slot);
  const ready = await removeLeftovers(slot.root, known.ready);
  let isSetupDue = Object.keys(known.ready).some((path) => !(path in ready));

  const patterns = copyPatterns(contents);
  const copied = Object.fromEntries(
    listWanted(pair, patterns).map((path) => [path, signatureOf(join(checkout, path))]),
  );
  const unwanted = Object.keys(known.copied).filter((path) => !(path in copied));
  const isOutdated = (path: string) =>
    copied[path] !== known.copied[path] || !existsSync(join(slot.root, path));
  // A package manager trusts the record in the top `node_modules`, so it would not mend a mix of copied and installed ones.
  const packages = Object.keys(copied).filter((path) => settings.setup && basename(path) === 'node_modules');
  const together = new Set(packages.some(isOutdated) ? packages : []);
  const outdated = Object.keys(copied).filter((path) => together.has(path) || isOutdated(path));
  for (const path of unwanted) await rm(join(slot.root, path), { recursive: true, force: true });
  for (const path of outdated) await copyIgnored(pair, path, signal);
  isSetupDue ||= [...unwanted, ...outdated].some((path) => path.endsWith('/'));

  const environment = () => ({ ...isolatedEnvironment(pair, folder), QGATE_SLOT: `${slot.number}` });
  const setupKey =
    settings.setup &&
    digest(
      JSON.stringify([
        settings.setup,
        git(['ls-files', '--stage', '--', ...SETUP_INPUTS], lookIn(slot.root)),
      ]),
    );
  const runsSetup = settings.setup !== undefined && (isSetupDue || setupKey !== known.setupKey);
  if (settings.setup && runsSetup) {
    await runSetup(settings.setup, folder, environment(), contents);
    // What the setup did to the files that git sees is not part of any change.
    checkOut(slot, checkout, commit);
  }

  const isAsItWas = !runsSetup && unwanted.length + outdated.length === 0;
  const state: IgnoredFiles = { copied, setupKey, ready: isAsItWas ? ready : signaturesIn(slot.root) };
  writeFileSync(`${stateFileOf(slot)}.new`, JSON.stringify(state));
  renameSync(`${stateFileOf(slot)}.new`, stateFileOf(slot));
  return environment();
}

/** What `workspace.copy` names, as gitignore patterns from the top. */
export function copyPatterns({ folder, settings }: Pick<SlotContents, 'folder' | 'settings'>): string[] {
  return (settings.copy ?? []).map((pattern) => posix.join('/', folder, pattern));
}

/** The lock files that differ between a commit and the checkout, whose installed dependencies then may not fit the commit. */
export function lockFilesUnlike(checkout: string, commit: string): string[] {
  // Go and Cargo fetch what their lock files name as they build.
  const installed = LOCK_FILES.filter((pattern) => !/go\.sum|Cargo/.test(pattern));
  return git(['diff', '-z', '--name-only', '--no-renames', commit, '--', ...installed], lookIn(checkout))
    .split('\0')
    .slice(0, -1);
}

/** Some editors set this variable for the hooks that they run, and it would turn a pattern into a file name. */
function lookIn(cwd: string): GitOptions {
  return { cwd, env: { GIT_LITERAL_PATHSPECS: undefined } };
}

function checkOut(slot: HeldSlot, checkout: string, commit: string): void {
  const reset = () => {
    const worktree = Worktree.at(slot.root);
    if (!isRecordOf(worktree.gitDir, slot.root)) throw new Error('the folder is not a worktree');
    rmSync(idleMarkOf(worktree.gitDir), { force: true });
    worktree.run(['checkout', '--quiet', '--force', '--detach', commit]);
    worktree.run(['clean', '-ffdq']);
  };
  try {
    reset();
  } catch {
    // The slot is new, or a kill or an agent has left it in a state that is quicker to replace than to mend.
    emptySlot(slot);
    git(
      ['worktree', 'add', '--quiet', '--force', '--force', '--detach', '--no-checkout', slot.root, commit],
      { cwd: checkout },
    );
    reset();
  }
}

/** Reads a slot's state and removes it, so that a kill in the steps that follow leaves nothing to be trusted. */
function takeState(slot: HeldSlot): IgnoredFiles {
  const file = stateFileOf(slot);
  if (!existsSync(file)) return { copied: {}, ready: {} };
  const text = readFileSync(file, 'utf8');
  rmSync(file);
  return JSON.parse(text);
}

/** Removes the ignored files that the last task wrote or changed. Returns the signatures of those that it left alone. */
async function removeLeftovers(
  root: string,
  before: Record<string, string>,
): Promise<Record<string, string>> {
  const intact: Record<string, string> = {};
  for (const path of listIgnored(root).filter((each) => !isBuildCache(join(root, each)))) {
    const signature = before[path];
    if (signature !== undefined && signature === signatureOf(join(root, path))) intact[path] = signature;
    else await rm(resolve(root, path), { recursive: true, force: true });
  }
  return intact;
}

function signaturesIn(root: string): Record<string, string> {
  const paths = listIgnored(root).filter(
    (path) => !isBuildCache(join(root, path)) && basename(path) !== '__pycache__',
  );
  return Object.fromEntries(paths.map((path) => [path, signatureOf(join(root, path))]));
}

/** A tool that tags its folder so, as Cargo does, knows for itself what in it is stale. */
function isBuildCache(folder: string): boolean {
  return existsSync(join(folder, 'CACHEDIR.TAG')) && !isPythonEnvironment(folder);
}

async function runSetup(
  setup: Command,
  cwd: string,
  env: Environment,
  { signal, onSetup }: SlotContents,
): Promise<void> {
  onSetup?.(describeCommand(setup));
  const result = await runCommand(setup, { cwd, env, signal, timeoutMs: SETUP_TIMEOUT_MS });
  if (result.exitCode === 0) return;
  if (result.ending.kind === 'cancelled') throw new WorkspaceError('workspace.setup was interrupted.');
  const output = usefulEnd(result.output);
  throw new WorkspaceError(
    `workspace.setup ${describeEnding(result)} in ${cwd}. Correct it in qgate.yaml.${output && `\n${output}`}`,
  );
}
