import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { ConfigError } from '../errors.ts';
import type { Environment } from '../process/environment.ts';
import { findRoot, gitFolderOf } from './find-root.ts';
import { type GitOptions, git, gitBytes, tryGit } from './run-git.ts';

const SETTINGS = [
  // An index must be whole, and must be compared with the disk itself.
  'core.fsmonitor=false',
  'core.ignoreStat=false',
  'core.sparseCheckout=false',
  'core.splitIndex=false',
  'core.trustCtime=true',
  'core.checkStat=default',
  // Mixed line ends must not stop a snapshot.
  'core.safecrlf=false',
  // What is saved must outlast a power cut. Git knows these from 2.36, and skips them before.
  'core.fsync=loose-object,reference',
  'core.fsyncMethod=batch',
  'i18n.commitEncoding=UTF-8',
  'i18n.logOutputEncoding=UTF-8',
].flatMap((setting) => ['-c', setting]);

interface CallOptions {
  /** One character a byte, like the output. */
  input?: string;
  /** An index file to use in place of the real one. */
  index?: string;
  env?: Environment;
}

/** One working tree. Input and output are raw: one character a byte, as in a `RawPath`. */
export class Worktree {
  readonly root: string;
  readonly gitDir: string;
  /** What all linked worktrees share. In the main one it is `gitDir`. */
  readonly commonDir: string;

  constructor(root: string, gitDir: string, commonDir: string) {
    this.root = root;
    this.gitDir = gitDir;
    this.commonDir = commonDir;
  }

  /** The working tree that holds a folder. */
  static open(folder: string): Worktree {
    if (!existsSync(folder)) throw new ConfigError(`The folder ${folder} does not exist. Check the path.`);
    const root = findRoot(folder);
    if (root === null) {
      throw new ConfigError(`${folder} is not in a git repository. Run \`git init\` and commit first.`);
    }
    return Worktree.#withGitDir(root, resolve(root, git(['rev-parse', '--git-dir'], { cwd: root })));
  }

  /** Like `open`, for a root that git has just been seen to read, so that it need not be asked again. */
  static known(root: string): Worktree {
    return Worktree.#withGitDir(root, realpathSync(gitFolderOf(root)));
  }

  static #withGitDir(root: string, gitDir: string): Worktree {
    const link = `${gitDir}/commondir`;
    if (!existsSync(link)) return new Worktree(root, gitDir, gitDir);
    return new Worktree(root, gitDir, realpathSync(resolve(gitDir, readFileSync(link, 'utf8').trimEnd())));
  }

  /** The tree at a root, for asking only. Unlike `open`, it does not throw if git cannot read it. */
  static at(root: string): Worktree {
    const gitDir = gitFolderOf(root);
    return new Worktree(root, gitDir, gitDir);
  }

  bytes(args: readonly string[], options?: CallOptions): Buffer {
    return gitBytes([...SETTINGS, ...args], this.#options(options));
  }

  /** Like `bytes`, but null if git fails or prints more than this. */
  bytesUpTo(mostBytes: number, args: readonly string[], options?: CallOptions): Buffer | null {
    const { status, stdout } = tryGit([...SETTINGS, ...args], { ...this.#options(options), mostBytes });
    return status === 0 ? stdout : null;
  }

  /** The output without its last line end. */
  run(args: readonly string[], options?: CallOptions): string {
    return this.bytes(args, options).toString('latin1').replace(/\n$/, '');
  }

  /** The output, or null if git says no. */
  ask(args: readonly string[], options?: CallOptions): string | null {
    const { status, stdout } = tryGit([...SETTINGS, ...args], this.#options(options));
    return status === 0 ? stdout.toString('latin1').replace(/\n$/, '') : null;
  }

  lines(args: readonly string[], options?: CallOptions): string[] {
    return this.run(args, options).split('\n').filter(Boolean);
  }

  /** The NUL-ended fields of a command that was given `-z`. */
  fields(args: readonly string[], options?: CallOptions): string[] {
    return this.run(args, options).split('\0').slice(0, -1);
  }

  /** Runs a command on NUL-ended records, unless there are none. */
  feed(args: readonly string[], records: readonly string[], options?: CallOptions): string[] {
    return records.length === 0 ? [] : this.fields(args, { ...options, input: `${records.join('\0')}\0` });
  }

  #options({ input, index, env }: CallOptions = {}): GitOptions {
    return {
      cwd: this.root,
      input: input === undefined ? undefined : Buffer.from(input, 'latin1'),
      // Named outright: in a submodule whose `.git` is gone, git would find the repository above it.
      env: { GIT_DIR: this.gitDir, GIT_WORK_TREE: this.root, GIT_INDEX_FILE: index, ...env },
    };
  }
}
