import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { NodePackage } from './node-package.ts';

/** One script of one package. */
export interface Script {
  owner: NodePackage;
  name: string;
}

/** The packages that a project's scripts can call. */
export interface Packages {
  members: NodePackage[];
  /** Those in subfolders that no workspace lists. */
  outsiders: NodePackage[];
}

/** A command that runs package scripts. */
export interface ScriptCall {
  scripts: Script[];
  /** Whether it runs them in every package of the workspace, including those to come. */
  isEverywhere: boolean;
  /** Whether running each of the scripts by itself comes to the same. */
  isPlain: boolean;
}

const CALLER =
  /^(?<variables>(?:cross-env +|\w+=\S* +)*)(?:(?:npx|pnpm(?: exec)?|yarn|bunx) +(?=turbo|lerna|nx))?(?<program>npm|pnpm|yarn|bun(?! +test\b)|node --run|npm-run-all2?|run-[sp]|concurrently|turbo|lerna|nx) +(?<rest>.*)/;
const TASK_RUNNER = /^(?:turbo|lerna|nx)$/;
const TAKES_ONE_SCRIPT = /^(?:npm|pnpm|yarn|bun|node --run|lerna)$/;
const SELECTOR = /^(?:--filter|-F|--workspace|workspace|--prefix|-C|--dir|--cwd|--scope)$/;
const EVERYWHERE = /^(?:-r|--recursive|-ws|--workspaces|workspaces)$/;
const CHANGES_NOTHING =
  /^(?:run|run-script|foreach|-[Aspt]|--(?:all|if-present|parallel|serial|sequential|stream|color|silent|no-bail|continue|aggregate-output))$/;

export function textOf({ owner, name }: Script): string {
  return owner.scripts[name] ?? '';
}

/** The script that a package manager runs before or after this one, in a list of one or none. */
export function companionOf({ owner, name }: Script, when: 'pre' | 'post'): Script[] {
  return Object.hasOwn(owner.scripts, when + name) ? [{ owner, name: when + name }] : [];
}

/** The commands of a script that is only a chain of `&&`. Undefined if it uses more of the shell. */
export function chainOf(script: Script): string[] | undefined {
  const text = withoutChangeOfFolder(textOf(script));
  if (/[;|&<>#`()\n]/.test(text.replace(/&&|"[^"]*"|'[^']*'/g, ''))) return undefined;
  return text.match(/(?:"[^"]*"|'[^']*'|[^&])+/g)?.map((command) => command.trim());
}

function withoutChangeOfFolder(text: string): string {
  return text.replace(/\bcd (\S+) *&& *(npm|pnpm|yarn|bun) (?!.*&&)/, '$2 --cwd $1 ');
}

/** The scripts that a command of this package runs. Undefined if it runs none that can be found. */
export function readCall(command: string, owner: NodePackage, packages: Packages): ScriptCall | undefined {
  const { variables, program, rest = '' } = CALLER.exec(command)?.groups ?? {};
  if (!program) return undefined;
  const words = rest.replace(/["']|\b(?:npm|pnpm|yarn):/g, '').split(/\s+|(?<=\s--[\w-]+|^--[\w-]+)=/);
  const isSelector = (word = '') => SELECTOR.test(word) || (program === 'npm' && word === '-w');
  const selectors = words.filter((_, at) => isSelector(words[at - 1]));
  const others = words.filter(
    (word, at) =>
      word &&
      !isSelector(word) &&
      !isSelector(words[at - 1]) &&
      !EVERYWHERE.test(word) &&
      !CHANGES_NOTHING.test(word),
  );
  const names = others
    .filter((word) => !word.startsWith('-'))
    .slice(0, TAKES_ONE_SCRIPT.test(program) ? 1 : undefined);

  const isEverywhere =
    selectors.every((selector) => selector === '*') &&
    (selectors.length > 0 || TASK_RUNNER.test(program) || words.some((word) => EVERYWHERE.test(word)));
  const owners = isEverywhere
    ? packages.members
    : selectors.length > 0
      ? select(selectors, owner, packages)
      : [owner];
  const scripts = names.flatMap((pattern) => {
    const isCalled = matcherOf(pattern);
    return owners.flatMap((each) =>
      Object.keys(each.scripts).flatMap((name) => (isCalled(name) ? { owner: each, name } : [])),
    );
  });
  const isPlain =
    !variables &&
    others.length === names.length &&
    names.every((name) => /^\/|\*/.test(name) || scripts.some((script) => script.name === name)) &&
    program !== 'nx';
  return scripts.length > 0 ? { scripts, isEverywhere, isPlain } : undefined;
}

/** A script is called by its name, by a glob, or under pnpm by a regular expression between slashes. */
function matcherOf(pattern: string): (name: string) => boolean {
  if (!/^\/.+\/$/.test(pattern)) return (name) => picomatch.isMatch(name, pattern);
  try {
    const expression = new RegExp(pattern.slice(1, -1));
    return (name) => expression.test(name);
  } catch {
    return () => false;
  }
}

/** The packages that selectors stand for, by name or by folder. */
function select(selectors: string[], from: NodePackage, { members, outsiders }: Packages): NodePackage[] {
  const matches = ({ name, path }: NodePackage, selector: string) => {
    const glob = selector.replace(/^!|\^?\.{3}\^?|[{}]|\/$/g, '') || '.';
    return picomatch.isMatch(name || path, glob) || picomatch.isMatch(path, posix.join(from.path, glob));
  };
  const wanted = selectors.filter((selector) => !selector.startsWith('!'));
  const unwanted = selectors.filter((selector) => selector.startsWith('!'));
  const named = outsiders.filter(({ path }) =>
    wanted.some((each) => posix.join(from.path, each, '.') === path),
  );
  return [...members, ...named].filter(
    (each) =>
      (wanted.length === 0 || wanted.some((selector) => matches(each, selector))) &&
      !unwanted.some((selector) => matches(each, selector)),
  );
}

/** Every call in a script, whatever joins them. */
export function callsIn(script: Script, packages: Packages): ScriptCall[] {
  return withoutChangeOfFolder(textOf(script))
    .split(/[;&|()\n]+/)
    .flatMap((command) => {
      const start = command.search(
        /(?<!\S)(?:npm|pnpm|yarn|bun|node|run-[sp]|concurrently|turbo|lerna|nx)\b/,
      );
      return (start >= 0 && readCall(command.slice(start).trim(), script.owner, packages)) || [];
    });
}

/** A script and all that running it runs, in any package: its `pre` and `post` scripts, and those that it calls. */
export function reach(start: Script, packages: Packages): Script[] {
  const reached = new Map([[keyOf(start), start]]);
  for (const script of reached.values()) {
    const called = callsIn(script, packages).flatMap(({ scripts }) => scripts);
    for (const next of [...companionOf(script, 'pre'), ...called, ...companionOf(script, 'post')])
      reached.set(keyOf(next), next);
  }
  return [...reached.values()];
}

export function keyOf({ owner, name }: Script): string {
  return `${owner.path}\0${name}`;
}
