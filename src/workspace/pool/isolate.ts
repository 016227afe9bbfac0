import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { git } from '../../git/run-git.ts';
import type { Environment } from '../../process/environment.ts';
import type { Command } from '../../process/run-command.ts';
import { isPythonEnvironment, isWithin, relocate, type TreePair } from './copy-ignored.ts';

/** The files in `site-packages` through which an editable install finds a project's code. */
const EDITABLE_INSTALL = /\.(?:pth|egg-link)$|^(?:__editable__|_editable_impl_).*\.py$/;

/** The variables that a command in a workspace needs, so that none of its own leads back to the checkout. */
export function isolatedEnvironment(pair: TreePair, folder: string): Environment {
  const env: Environment = {};
  for (const [name, value = ''] of Object.entries(process.env)) {
    const relocated = relocate(value, pair);
    if (relocated !== value) env[name] = relocated;
  }
  // The person may have activated an environment that lies elsewhere, and that has the checkout installed.
  const python = [folder, pair.root]
    .flatMap((each) => [join(each, '.venv'), join(each, 'venv')])
    .find(isPythonEnvironment);
  if (python && findEditableInstall(pair.checkout, env)) {
    env.VIRTUAL_ENV = python;
    env.PATH = [join(python, 'bin'), env.PATH ?? process.env.PATH].join(delimiter);
  }
  return env;
}

/** Why commands in this workspace would still run the checkout's code, with the cure. */
export function findLeak(pair: TreePair, env: Environment, commands: readonly Command[]): string | undefined {
  const named = commands
    .map((command) => [command].flat().join(' '))
    .find((line) => relocate(line, pair) !== line);
  if (named) return `a gate names ${pair.checkout} by its absolute path. Use a relative one`;
  const editable = findEditableInstall(pair.checkout, env);
  if (editable)
    return `${editable} makes Python import the checkout. Have workspace.setup in qgate.yaml create a .venv and install the project there`;
  const link = findLinkInto(pair);
  return link && `the link ${JSON.stringify(link)} leads into the checkout. Make it relative`;
}

/** Looks where the first Python on the PATH keeps its packages, without the time that starting it would take. */
function findEditableInstall(checkout: string, env: Environment): string | undefined {
  const bin = (env.PATH ?? process.env.PATH ?? '')
    .split(delimiter)
    .find((folder) => existsSync(join(folder, 'python3')));
  if (bin === undefined) return undefined;
  const namesIn = (folder: string) =>
    existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const prefix = dirname(bin);
  // A pyenv shim stands for any of the versions beside it.
  const installed =
    basename(bin) === 'shims' ? namesIn(join(prefix, 'versions')) : [prefix, join(prefix, 'local')];
  return (isPythonEnvironment(prefix) ? [prefix] : [...installed, join(homedir(), '.local')])
    .flatMap((each) => namesIn(join(each, 'lib')).filter((folder) => /^python\d/.test(basename(folder))))
    .flatMap((python) => [
      ...namesIn(join(python, 'site-packages')),
      ...namesIn(join(python, 'dist-packages')),
    ])
    .filter((file) => EDITABLE_INSTALL.test(basename(file)))
    .find((file) => {
      const text = readFileSync(file, 'utf8');
      return relocate(text, { checkout, root: '' }) !== text;
    });
}

/** A tracked link is part of the tree, so it cannot be turned to the workspace as a copied one is. */
function findLinkInto({ checkout, root }: TreePair): string | undefined {
  const entries = git(['ls-files', '-z', '--stage'], { cwd: root }).split('\0');
  const links = entries
    .filter((entry) => entry.startsWith('120000'))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
  return links.find(
    (path) => existsSync(join(root, path)) && isWithin(checkout, realpathSync(join(root, path))),
  );
}
