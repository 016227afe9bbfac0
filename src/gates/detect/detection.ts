import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { hasCode } from '../../errors.ts';
import { tryGit } from '../../git/run-git.ts';
import type { Need } from './unusable-scripts.ts';

export interface DetectedGate {
  /** Its role, which is how detectors avoid doubling each other: `format`, `lint`, `types`, `test`… */
  name: string;
  cmd: string;
  cwd?: string;
  autofixCmd?: string;
  /** Where the tool writes its reports, if it cannot be told to use `$QGATE_REPORT`. */
  report?: string;
  /** False for a gate that may build what later ones need, and so must run whenever they do. */
  cache?: false;
  when?: string[];
  /** What it needs besides the project's files, which keeps it out of hooks. */
  needs?: Need;
  /** A comment to put above it. */
  remark?: string;
  /** A program that it needs and that is not installed. */
  missing?: string;
}

export interface Detection {
  gates: DetectedGate[];
  /** What the person should know or do before the gates will run. */
  notes: string[];
  /** The command that gives a workspace the dependencies that its commit asks for. */
  setup?: string;
  /** Ignored folders that the tests need and that `setup` does not make. */
  copy?: string[];
  /** The folders of a workspace's packages, which these gates already cover. */
  members?: string[];
}

export const NOTHING: Detection = { gates: [], notes: [] };

const SEARCH_DEPTH = 5;
const THIRD_PARTY = /^(\..*|node_modules|vendor|venv|target|site-packages)$/;

/** A project's folder, as the detectors look at it. They run none of its code. */
export class ProjectFolder {
  readonly #path: string;
  /** How far it lies below the folder that `init` was asked about. */
  readonly #depth: number;
  #files: string[] | undefined;

  constructor(path: string, depth = 0) {
    this.#path = path;
    this.#depth = depth;
  }

  subfolder(path: string): ProjectFolder {
    return path === '.'
      ? this
      : new ProjectFolder(join(this.#path, path), this.#depth + path.split('/').length);
  }

  /** The same folder, whose `files` leave out these subfolders. */
  without(subfolders: string[]): ProjectFolder {
    const folder = new ProjectFolder(this.#path, this.#depth);
    folder.#files = this.files().filter((file) => !subfolders.some((each) => file.startsWith(`${each}/`)));
    return folder;
  }

  /** The relative path of a file in this folder, or else in the nearest one above it, up to the top of the project. */
  nearest(file: string): string | undefined {
    return Array.from({ length: this.#depth + 1 }, (_, up) => '../'.repeat(up) + file).find((path) =>
      this.has(path),
    );
  }

  /** The shortest form of a path from this folder, which may lead out of it and back in. */
  within(path: string): string {
    return relative(this.#path, join(this.#path, path)) || '.';
  }

  has(...anyOf: string[]): boolean {
    return anyOf.some((file) => existsSync(join(this.#path, file)));
  }

  isExecutable(file: string): boolean {
    return (statSync(join(this.#path, file)).mode & 0o111) !== 0;
  }

  isFile(path: string): boolean {
    return this.has(path) && statSync(join(this.#path, path)).isFile();
  }

  /** The text of those of these files that exist, one after another, with plain line ends. */
  read(...files: string[]): string {
    const texts = files
      .filter((file) => this.isFile(file))
      .map((file) => readFileSync(join(this.#path, file)));
    return texts.map((bytes) => new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n')).join('\n');
  }

  /** The project's own files, a few levels deep. */
  files(): string[] {
    this.#files ??= this.#walk('', SEARCH_DEPTH).sort();
    return this.#files;
  }

  /** Whether git would report a new file at this path as a change. */
  wouldTrack(path: string): boolean {
    return tryGit(['check-ignore', '-q', path], { cwd: this.#path }).status === 1;
  }

  /** Whether git ignores this path. Outside a repository, neither this nor `wouldTrack` holds. */
  isIgnored(path: string): boolean {
    return tryGit(['check-ignore', '-q', path], { cwd: this.#path }).status === 0;
  }

  #walk(prefix: string, depth: number): string[] {
    try {
      return readdirSync(join(this.#path, prefix), { withFileTypes: true }).flatMap((entry) => {
        if (!entry.isDirectory()) return entry.isFile() ? prefix + entry.name : [];
        const isSkipped = depth === 1 || THIRD_PARTY.test(entry.name);
        return isSkipped ? [] : this.#walk(`${prefix}${entry.name}/`, depth - 1);
      });
    } catch (error) {
      if (hasCode(error, 'EACCES', 'EPERM', 'ENOENT', 'ENOTDIR')) return [];
      throw error;
    }
  }
}

/** The folder on the PATH that holds a program. */
export function findProgram(name: string): string | undefined {
  return process.env.PATH?.split(delimiter).find((folder) => existsSync(join(folder, name)));
}

/** The first of these programs that is not on the PATH. */
export function firstMissing(...names: string[]): string | undefined {
  return names.find((name) => !findProgram(name));
}

/** A word as a shell must be given it. */
export function quoteWord(word: string): string {
  return /^[\w@./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

const MOST_LISTED = 8;

/** The start of a list, for a note. */
export function listSome(items: string[]): string {
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
