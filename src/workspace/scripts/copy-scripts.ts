import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import type { Project } from '../../config/locate.ts';
import { toRaw } from '../../git/raw-path.ts';
import { Worktree } from '../../git/worktree.ts';
import type { Command } from '../../process/run-command.ts';
import type { Store } from '../../store/store.ts';
import { isWithin, relocate } from '../pool/copy-ignored.ts';

const MOST_FILES = 100;
const LARGEST_FILE_BYTES = 1024 * 1024;
const SCRIPT_NAME = /\.(?:\w*sh|[cm]?[jt]s|py|rb|pl)$/;

/** Copies of the project's files that a command names, made where no agent can edit them. It is plain JSON. */
export interface CopiedScripts {
  /** The top of the working tree that they were copied from. */
  top: string;
  /** By path from the top. Each content has one character a byte. */
  files: Record<string, ScriptFile>;
}

interface ScriptFile {
  content: string;
  isExecutable: boolean;
}

/** By `projectKey`: the scripts of `notify` as they were when the person last trusted the project. */
export const trustedScripts = (store: Store) => store.records<CopiedScripts>('trusted-scripts', null);

/**
 * Copies the files that a command names, and those that the scripts among them name, from wherever the project's
 * configuration was read. One that this misses is absent when the command runs, so the command fails.
 */
export function copyScripts({ root, folder, commit }: Project, command: Command): CopiedScripts {
  const top = root ?? folder;
  const read = commit === undefined ? (path: string) => readFile(join(top, path)) : readerOf(top, commit);
  const files = new Map<string, ScriptFile>();
  const copy = (words: string[], from: string) => {
    // A word that starts with a slash may follow a variable, or the top of the tree.
    const places = words.flatMap((word) => [from, folder, top].map((start) => join(start, word)));
    for (const place of new Set(places)) {
      const path = relative(top, place);
      const file = isWithin(top, place) && files.size < MOST_FILES && !files.has(path) && read(path);
      if (file) files.set(path, file);
    }
  };
  const wordsIn = (text: string) => splitWords(redirect(text, top, ''));

  copy(typeof command === 'string' ? wordsIn(command) : [...command, ...command.flatMap(wordsIn)], folder);
  // The loop also visits the files that are added while it runs.
  for (const [path, { content }] of files) {
    if (!content.startsWith('#!') && !SCRIPT_NAME.test(path)) continue;
    const words = wordsIn(Buffer.from(content, 'latin1').toString());
    copy(
      words.filter((word) => /[./]/.test(word)),
      dirname(join(top, path)),
    );
  }
  return { top, files: Object.fromEntries(files) };
}

/** The paths whose file in a folder is not what was copied. */
export function findEdited({ files }: Pick<CopiedScripts, 'files'>, top: string): string[] {
  return Object.keys(files).filter((path) => readFile(join(top, path))?.content !== files[path]?.content);
}

/** Turns each whole path into a folder to another folder, also where it is spelled from the home folder. */
export function redirect(text: string, from: string, to: string): string {
  const home = homedir();
  // A project that holds the whole home folder also holds the person's own programs and logs.
  if (from === '/' || isWithin(from, home)) return text;
  const starts = from.startsWith(`${home}/`) ? ['~', '$HOME', `\${HOME}`, '"$HOME"'] : [];
  const spellings = [from, ...starts.map((start) => start + from.slice(home.length))];
  return spellings.reduce((turned, checkout) => relocate(turned, { checkout, root: to }), text);
}

/** Whatever may be a path: each quoted string, and each word outside the names of variables. */
function splitWords(text: string): string[] {
  const quoted = Array.from(
    text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g),
    ([, one, other]) => one ?? other ?? '',
  );
  return [...quoted, ...text.split(/\$\w+|[\s'"`;|&<>(){}[\]=,@]/)].filter(Boolean);
}

function readFile(path: string): ScriptFile | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > LARGEST_FILE_BYTES) return undefined;
    return { content: readFileSync(path, 'latin1'), isExecutable: (stats.mode & 0o100) !== 0 };
  } catch {
    // Most words are not paths, and some are too long to be one.
    return undefined;
  }
}

function readerOf(top: string, commit: string): (path: string) => ScriptFile | undefined {
  const worktree = Worktree.at(top);
  const rows = worktree.fields(['ls-tree', '-r', '-z', '--long', commit]);
  const entries = new Map(rows.map((row) => [row.slice(row.indexOf('\t') + 1), row]));
  return (path) => {
    const [mode = '', , oid = '', size] = entries.get(toRaw(path))?.split(/\s+/) ?? [];
    if (!mode.startsWith('100') || Number(size) > LARGEST_FILE_BYTES) return undefined;
    const content = worktree.bytes(['cat-file', 'blob', oid]).toString('latin1');
    return { content, isExecutable: mode === '100755' };
  };
}
