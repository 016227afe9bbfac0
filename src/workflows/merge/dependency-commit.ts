import { basename } from 'node:path';
import { setEntries, withScratchIndex } from '../../git/index-file.ts';
import { toRaw } from '../../git/raw-path.ts';
import { commitTree, parseChanges, RAW_DIFF, type TreeChange, type TreeEntry } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { SETUP_INPUTS } from '../../workspace/pool/prepare.ts';

/** The other files that a package manager checks its lock file against. None is a program, as `setup.py` or a Gemfile is. */
const MANIFESTS = ['pnpm-workspace.yaml', 'composer.json', 'Pipfile', 'go.mod', 'Cargo.toml'].map(
  (name) => `:(glob)**/${name}`,
);

/** The tables in which PDM, Hatch and the task runners keep commands. */
const SCRIPT_TABLE = /^\s*\[+tool\.(?:poe|taskipy|(?:pdm|hatch|rye)\b[^\]]*\.(?:scripts|hooks))\b/;

/** By a manifest's name: how to get its new text with the scripts of its old one. */
const MIXERS: Record<string, (text: string, old?: string) => string> = {
  'package.json': mixJson,
  'composer.json': mixJson,
  'pyproject.toml': mixToml,
};

/** The changes between two commits to files that match these pathspecs. */
export function changesAmong(worktree: Worktree, from: string, to: string, pathspecs: readonly string[]) {
  const env = { GIT_LITERAL_PATHSPECS: undefined };
  return parseChanges(worktree.fields(['diff-tree', ...RAW_DIFF, from, to, '--', ...pathspecs], { env }));
}

/**
 * The commit on which `workspace.setup` can install a change's dependencies without running any of its scripts:
 * `head` with the change's lock files and manifests, and nothing else of it. Null if no lock file or `package.json` changes.
 */
export function dependencyCommit(worktree: Worktree, head: string, merged: string): string | null {
  const inputs = changesAmong(worktree, head, merged, SETUP_INPUTS);
  if (inputs.length === 0) return null;
  const entries = [...inputs, ...changesAmong(worktree, head, merged, MANIFESTS)].map((change) =>
    withOldScripts(worktree, change),
  );
  return withScratchIndex(null, (index) => {
    worktree.run(['read-tree', head], { index });
    setEntries(worktree, entries, index);
    return commitTree(worktree, worktree.run(['write-tree'], { index }), [head], 'qgate: dependencies\n');
  });
}

/** An install runs some of a manifest's scripts, and the setup command may name any other. */
function withOldScripts(worktree: Worktree, change: TreeChange): TreeEntry {
  const { path, mode, oid, oldMode, oldOid, kind } = change;
  const mix = MIXERS[basename(path)];
  if (!mix || kind === 'deleted') return change;
  const read = (blob: string) => new TextDecoder().decode(worktree.bytes(['cat-file', 'blob', blob]));
  try {
    const input = toRaw(mix(read(oid), kind === 'added' ? undefined : read(oldOid)));
    return { path, mode, oid: worktree.run(['hash-object', '-w', '--stdin'], { input }) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // A file that is not JSON, such as a test's fixture, names no dependency.
    return { path, mode: oldMode, oid: oldOid };
  }
}

function mixJson(text: string, old = '{}'): string {
  return JSON.stringify({ ...JSON.parse(text), scripts: JSON.parse(old)?.scripts }, null, 2);
}

function mixToml(text: string, old = ''): string {
  const tablesOf = (toml: string) => toml.split(/^(?=[ \t]*\[)/m);
  return [
    ...tablesOf(text).filter((table) => !SCRIPT_TABLE.test(table)),
    '\n',
    ...tablesOf(old).filter((table) => SCRIPT_TABLE.test(table)),
  ].join('');
}
