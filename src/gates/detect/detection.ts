import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hasCode } from '../../errors.ts';
import { tryGit } from '../../git/run-git.ts';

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
  /** A program that it needs and that is not installed. */
  missing?: string;
}

export interface Detection {
  gates: DetectedGate[];
  /** What the person should know or do before the gates will run. */
  notes: string[];
  /** The command that gives a workspace the dependencies that its commit asks for. */
  setup?: string;
}

export const NOTHING: Detection = { gates: [], notes: [] };

const SEARCH_DEPTH = 5;
const THIRD_PARTY = /^(\..*|node_modules|vendor|venv|target|site-packages)$/;

/** A project's folder, as the detectors look at it. They run none of its code. */
export class ProjectFolder {
  readonly #path: string;
  #files: string[] | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  has(...anyOf: string[]): boolean {
    return anyOf.some((file) => existsSync(join(this.#path, file)));
  }

  isExecutable(file: string): boolean {
    return (statSync(join(this.#path, file)).mode & 0o111) !== 0;
  }

  /** The text of those of these files that exist, one after another, with plain line ends. */
  read(...files: string[]): string {
    const texts = files.filter((file) => this.has(file)).map((file) => readFileSync(join(this.#path, file)));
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
      if (hasCode(error, 'EACCES', 'EPERM')) return [];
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
