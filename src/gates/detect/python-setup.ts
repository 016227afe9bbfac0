import { posix } from 'node:path';
import { parentsOf } from '../../git/raw-path.ts';
import { parseToml } from '../../integrity/settings/formats/toml.ts';
import { type Fields, fieldsOf, listOf, stringOf } from '../../reports/json.ts';
import { isRecord } from '../../util/collections.ts';
import { findProgram, type ProjectFolder, quoteWord } from './detection.ts';

const REQUIREMENTS =
  /^requirements(?:[-_](?:dev|tests?)|\/(?:base|dev|tests?))?\.txt$|^(?:dev|test)[-_]requirements\.txt$/;

export function isUvWorkspace(folder: ProjectFolder, top = ''): boolean {
  return readTable(folder, 'tool.uv.workspace', top) !== undefined;
}

export function uvSetup(folder: ProjectFolder, tools: readonly string[]): string {
  const scope = isUvWorkspace(folder) ? ['--all-packages'] : [];
  return ['uv sync --frozen', ...scope, ...uvListsNaming(folder, tools)].join(' ');
}

/**
 * A member adds to the environment that the top has made. A plain sync would remove the others' packages, and the
 * `uv run` that puts them back would make the setup due again.
 */
export function uvMemberSetup(folder: ProjectFolder, tools: readonly string[]): string | undefined {
  const lists = uvListsNaming(folder, tools);
  return lists.length > 0 ? `uv sync --frozen --inexact ${lists.join(' ')}` : undefined;
}

function uvListsNaming(folder: ProjectFolder, tools: readonly string[]): string[] {
  const groups = listsNaming(folder, 'dependency-groups', tools).filter((name) => name !== 'dev');
  return [
    ...extrasNaming(folder, tools).map((name) => `--extra ${name}`),
    ...groups.map((name) => `--group ${name}`),
  ];
}

/** The ignored folders inside Python packages that hold a built frontend, without which an app often cannot start. */
export function findBuiltPages(folder: ProjectFolder): string[] {
  const files = folder.files();
  const isInPackage = (path: string) => parentsOf(path).some((above) => folder.has(`${above}/__init__.py`));
  // A copy of generated code could make a new failure look old.
  const holdsCode = (path: string) =>
    files.some((file) => file.startsWith(`${path}/`) && /\.(?:py|so)$/.test(file));
  return files
    .filter((file) => file.endsWith('/index.html') && !/(?:^|\/)(?:tests?|htmlcov)\/|^build\//.test(file))
    .map((file) => posix.dirname(file))
    .filter((path) => isInPackage(path) && !holdsCode(path) && folder.isIgnored(path));
}

/** Poetry would install into an environment that is active, and so point the person's own at the workspace. */
export function poetrySetup(folder: ProjectFolder, tools: readonly string[]): string {
  return [
    'unset VIRTUAL_ENV CONDA_PREFIX && POETRY_VIRTUALENVS_CREATE=true POETRY_VIRTUALENVS_IN_PROJECT=true poetry install',
    ...extrasNaming(folder, tools).map((name) => `--extras ${name}`),
  ].join(' ');
}

/** The tools are named too, since a person often installs them by hand. */
export function pipSetup(folder: ProjectFolder, venv: string, tools: readonly string[]): string {
  const version = /^version(?:_info)? *= *(3\.\d+)/m.exec(folder.read(`${venv}/pyvenv.cfg`))?.[1];
  const python = version && findProgram(`python${version}`) ? `python${version}` : 'python3';
  const requirements = folder.files().filter((file) => REQUIREMENTS.test(file));
  const manifest = folder.read('pyproject.toml');
  const isPackage =
    folder.has('setup.py') ||
    /^\[build-system\]/m.test(manifest) ||
    (requirements.length === 0 && /^\[project\]/m.test(manifest));
  const extras = extrasNaming(folder, tools);
  const wanted = [
    ...requirements.map((file) => `-r ${file}`),
    ...(isPackage ? [extras.length > 0 ? `-e '.[${extras.join(',')}]'` : '-e .'] : []),
    ...new Set([...packagesOfGroups(folder, tools).map(quoteWord), ...tools]),
  ];
  return [
    // Pip removes no package that has left the requirements.
    `rm -rf ${venv}`,
    `${python} -m venv ${venv}`,
    // A workspace keeps only those new files that git ignores.
    ...(folder.wouldTrack(venv) ? [`echo '*' > ${venv}/.gitignore`] : []),
    ...(wanted.length > 0 ? [`${venv}/bin/pip install ${wanted.join(' ')}`] : []),
  ].join(' && ');
}

function extrasNaming(folder: ProjectFolder, tools: readonly string[]): string[] {
  return listsNaming(folder, 'project.optional-dependencies', tools);
}

/** The keys, in one table of `pyproject.toml`, whose lists of packages name one of these tools. */
function listsNaming(folder: ProjectFolder, table: string, tools: readonly string[]): string[] {
  const isTool = (entry: unknown) =>
    tools.includes(/^[\w.-]+/.exec(stringOf(entry) ?? '')?.[0].toLowerCase() ?? '');
  return Object.entries(readTable(folder, table) ?? {}).flatMap(([name, list]) =>
    /^\w[\w.-]*$/.test(name) && listOf(list).some(isTool) ? name : [],
  );
}

/** Only pip 25.1 and later can install a dependency group by its name. */
function packagesOfGroups(folder: ProjectFolder, tools: readonly string[]): string[] {
  const groups = readTable(folder, 'dependency-groups') ?? {};
  const names = new Set(listsNaming(folder, 'dependency-groups', tools));
  const entriesOf = (name: string) => listOf(groups[name]);
  for (const name of names)
    for (const entry of entriesOf(name)) names.add(stringOf(fieldsOf(entry)['include-group']) ?? name);
  return [...names].flatMap(entriesOf).flatMap((entry) => stringOf(entry) ?? []);
}

/** A table of `pyproject.toml`, whether a header or dotted keys spell it. */
export function readTable(folder: ProjectFolder, table: string, top = ''): Fields | undefined {
  const found = table.split('.').reduce((value, key) => fieldsOf(value)[key], readManifest(folder, top));
  return isRecord(found) ? found : undefined;
}

/** Undefined if `pyproject.toml` is not valid TOML. */
export function readManifest(folder: ProjectFolder, top = ''): unknown {
  try {
    return parseToml(folder.read(`${top}pyproject.toml`));
  } catch {
    return undefined;
  }
}
