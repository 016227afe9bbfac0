import { posix } from 'node:path';
import type { ProjectFolder } from './detection.ts';

const MANIFESTS: Record<string, RegExp> = {
  node: /^package\.json$/,
  python: /^(?:pyproject\.toml|setup\.py|pytest\.ini|requirements\.txt)$/,
  go: /^go\.(?:mod|work)$/,
  cargo: /^Cargo\.toml$/,
  java: /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/,
  dotnet: /\.(?:slnx?|(?:cs|fs|vb)proj)$/,
  ruby: /^Gemfile$/,
  php: /^composer\.json$/,
};
const DEEPEST = 3;
/** Folders whose projects show, test or measure the product, or belong to someone else. */
const SIDE_FOLDER =
  /(?:^|[/_-])(?:examples?|samples?|demos?|playgrounds?|templates?|fixtures?|testdata|tests?|spec|docs?|bench(?:es|marks?)?|fuzz|third[_-]?party|external)_*(?:$|\/)|\{\{/i;

const PATH_ABOVE = /(?:\.\.[/\\])+[\w@./\\-]+/g;
/** A path in a package's scripts is mostly where one of them writes to. */
const SCRIPTS = /"scripts":\s*\{(?:"(?:\\.|[^"\\])*"|[^"}])*\}/g;

export interface Subproject {
  path: string;
  /** Those that it has a manifest of. */
  ecosystems: string[];
}

/** The subfolders that have a manifest of their own, outer ones first. */
export function findSubprojects(folder: ProjectFolder): { projects: Subproject[]; aside: string[] } {
  const found = new Map<string, Set<string>>();
  for (const file of folder.files()) {
    const path = posix.dirname(file);
    const [ecosystem] = Object.entries(MANIFESTS).find(([, name]) => name.test(posix.basename(file))) ?? [];
    if (ecosystem && path !== '.' && path.split('/').length <= DEEPEST)
      found.set(path, (found.get(path) ?? new Set()).add(ecosystem));
  }
  const paths = [...found.keys()].sort();
  const submodules = paths.filter((path) => folder.has(`${path}/.git`));
  const projects = paths
    .filter((path) => !SIDE_FOLDER.test(path) && !submodules.some((each) => isWithin(path, each)))
    .filter((path) => !folder.isIgnored(path))
    .map((path) => ({ path, ecosystems: [...(found.get(path) ?? [])] }));
  return { projects, aside: paths.filter((path) => SIDE_FOLDER.test(path) || submodules.includes(path)) };
}

/** Whether an ecosystem's gates in this folder also check the projects of that ecosystem below it. */
export function coversSubprojects(ecosystem: string, folder: ProjectFolder): boolean {
  if (ecosystem === 'go') return folder.has('go.work');
  if (ecosystem === 'cargo') return /^\[workspace[\].]/m.test(folder.read('Cargo.toml'));
  return ecosystem !== 'node' && ecosystem !== 'python';
}

/**
 * The `when` of the gates in one folder. It only leaves out the other folders, so that a change outside all of them
 * runs every gate. A folder that this one builds on stays in. Each group lists the packages of one workspace.
 */
export function whenFor(
  path: string,
  paths: string[],
  groups: string[][],
  top: ProjectFolder,
): string[] | undefined {
  const needed = new Set([path]);
  for (const each of needed) {
    const settings = settingsIn(each, top);
    const referred = (settings.replace(SCRIPTS, '').match(PATH_ABOVE) ?? []).map((target) =>
      posix.join(each, target.replaceAll('\\', '/')),
    );
    const isUvMember = /\bworkspace *= *true/.test(settings);
    for (const other of paths) {
      const isNeeded =
        groups.some((group) => group.includes(each) && group.includes(other)) ||
        (isUvMember && top.has(`${other}/pyproject.toml`)) ||
        [each, ...referred].some((target) => isWithin(target, other) || isWithin(other, target));
      if (isNeeded) needed.add(other);
    }
  }
  const others = paths.filter((other) => !needed.has(other));
  const outermost = others.filter((other) => !others.some((each) => each !== other && isWithin(other, each)));
  return outermost.length > 0
    ? outermost.map((other) => `!${other.replace(/[*?()[\]{}!]/g, '\\$&')}/**`)
    : undefined;
}

/** The files in which a project names another by its path. */
function settingsIn(path: string, top: ProjectFolder): string {
  const isSettings = (name: string) =>
    /^(?:tsconfig.*\.json|requirements.*\.txt)$/.test(name) ||
    Object.values(MANIFESTS).some((each) => each.test(name));
  return top.read(
    ...top.files().filter((file) => posix.dirname(file) === path && isSettings(posix.basename(file))),
  );
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || `${path}/`.startsWith(`${folder.replace(/\/$/, '')}/`);
}
