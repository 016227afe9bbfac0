import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode, QgateError } from '../errors.ts';
import { childEnvironment, type Environment } from '../process/environment.ts';

const TIMEOUT_MS = 10 * 60_000;

/** Settings that would otherwise let a user's configuration change what our commands do. */
const PINNED = ['--no-optional-locks', '-c', 'submodule.recurse=false'];
const NO_HOOKS = ['-c', 'core.hooksPath=/dev/null'];

export interface GitOptions {
  cwd: string;
  input?: string | Buffer;
  env?: Environment;
  /** Run the user's hooks, which are otherwise off. */
  hooks?: boolean;
  /** Git is ended if it prints more than this, which leaves it without a status. */
  mostBytes?: number;
}

export interface GitResult {
  /** Null when git was killed. */
  status: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Runs git and returns its output without the last line end. A failure throws. */
export function git(args: readonly string[], options: GitOptions): string {
  return gitBytes(args, options).toString().replace(/\n$/, '');
}

/** Runs git and returns its exact output. A failure throws. */
export function gitBytes(args: readonly string[], options: GitOptions): Buffer {
  const { status, stdout, stderr } = tryGit(args, options);
  if (status !== 0) throw gitFailure(args, stderr);
  return stdout;
}

/** Runs git for a question that it answers with its exit status. */
export function tryGit(args: readonly string[], options: GitOptions): GitResult {
  const { error, status, stdout, stderr } = spawnSync('git', pinned(args, options), {
    ...spawnOptions(options),
    input: options.input,
  });
  // Git may exit without reading all its input; its status then says why.
  const isCutOff = hasCode(error, 'ENOBUFS');
  if (error && !isCutOff && !hasCode(error, 'EPIPE')) throw spawnFailure(error, options.cwd);
  return { status: isCutOff ? null : status, stdout, stderr: stderr.toString() };
}

/** The NUL-ended records that a query prints at a tree's root, one character a byte. The caller goes on meanwhile. */
export function queryRecords(args: readonly string[], cwd: string): Promise<string[]> {
  // In a submodule with a damaged `.git`, git would answer for the repository above it.
  const env = { GIT_CEILING_DIRECTORIES: dirname(cwd) };
  return new Promise((resolve, reject) => {
    const child = spawn('git', pinned(args, { cwd }), {
      ...spawnOptions({ cwd, env }),
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on('data', (chunk) => stdout.push(chunk));
    child.stderr.on('data', (chunk) => stderr.push(chunk));
    child.on('error', (error) => reject(spawnFailure(error, cwd)));
    child.on('close', (status) => {
      if (status === 0) resolve(Buffer.concat(stdout).toString('latin1').split('\0').slice(0, -1));
      else reject(gitFailure(args, Buffer.concat(stderr).toString()));
    });
  });
}

/** A setting that git ignores. On its command line, it tells whose git this is even after that process has died. */
export function parentMarkOf(pid: number): string {
  return `qgate.parent=${pid}`;
}

function pinned(args: readonly string[], { hooks }: GitOptions): string[] {
  return ['-c', parentMarkOf(process.pid), ...PINNED, ...(hooks ? [] : NO_HOOKS), ...args];
}

function spawnOptions({ cwd, env, mostBytes = Number.POSITIVE_INFINITY }: GitOptions) {
  return {
    cwd,
    env: childEnvironment({ LC_ALL: 'C', ...env }),
    maxBuffer: mostBytes,
    timeout: TIMEOUT_MS,
    // Outside the terminal's process group, a Ctrl-C cannot cut a step of a rollback short.
    detached: true,
  };
}

function gitFailure(args: readonly string[], stderr: string): QgateError {
  const subcommand = args.find((arg, index) => !arg.startsWith('-') && args[index - 1] !== '-c');
  return new QgateError('GIT_FAIL', `git ${subcommand} failed: ${stderr.trim() || 'it gave no reason'}`);
}

function spawnFailure(cause: Error, cwd: string): QgateError {
  let message = `git could not be run: ${cause.message}`;
  if (!existsSync(cwd)) message = `The folder ${cwd} does not exist. Check the path.`;
  else if (hasCode(cause, 'ENOENT')) message = 'git was not found. Install it, or add it to the PATH.';
  return new QgateError('GIT_FAIL', message, { cause });
}
