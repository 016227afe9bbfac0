import type { DetectedGate, Detection, ProjectFolder } from './detection.ts';
import { findProgram, firstMissing, NOTHING } from './detection.ts';
import { findMypyArguments } from './mypy-arguments.ts';
import {
  findBuiltPages,
  isUvWorkspace,
  pipSetup,
  poetrySetup,
  readManifest,
  readTable,
  uvMemberSetup,
  uvSetup,
} from './python-setup.ts';

const MANIFESTS = [
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'tox.ini',
  'requirements.txt',
  'requirements-dev.txt',
];
const TOOLS = ['black', 'ruff', 'mypy', 'pytest'];
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
const OWN_TEST_FILE = /^(tests?\/)?test_[^/]*\.py$/;

export function detectPython(folder: ProjectFolder): Detection {
  const isPython =
    folder.has(...MANIFESTS, 'pytest.ini', 'mypy.ini', '.mypy.ini') ||
    folder.files().some((file) => OWN_TEST_FILE.test(file));
  if (!isPython) return NOTHING;

  const python = pythonEnvironment(folder);
  const gates = [format, lint, types, test].flatMap((detect) => detect(folder, python) ?? []);
  const tools = TOOLS.filter((tool) =>
    gates.some(({ cmd, missing }) => !missing && cmd.split(/[ /]/).includes(tool)),
  );
  const setup = python.setup?.(tools);
  // The members of a uv workspace leave the setup to its top.
  if (gates.length === 0) return isUvWorkspace(folder) ? { ...NOTHING, setup } : NOTHING;
  const copy = findBuiltPages(folder);
  const copied = copy.map(
    (path) => `Git ignores the built pages in ${path}, so workspaces get a copy of them as they are here.`,
  );
  const unread = readManifest(folder)
    ? []
    : ['pyproject.toml is not valid TOML, so settings in it may have been missed.'];
  return { gates, notes: [...python.notes, ...copied, ...unread], setup, copy };
}

function format(folder: ProjectFolder, python: PythonEnvironment): DetectedGate | undefined {
  const hooks = folder.nearest('.pre-commit-config.yaml') ?? '';
  const settings = folder.read('pyproject.toml', 'ruff.toml', '.ruff.toml', hooks);
  // A project that lints with ruff need not be formatted by it.
  const usesRuff =
    readTable(folder, 'tool.ruff.format') !== undefined ||
    /^\[(tool\.ruff\.)?format\]|^[\s-]*id: ruff-format\b|^ *entry: .*\bruff format\b/m.test(settings);
  if (!usesRuff && !/^\[tool\.black\]/m.test(settings)) return undefined;
  const autofixCmd = usesRuff ? `${python.command('ruff')} format .` : `${python.command('black')} .`;
  const cmd = autofixCmd.replace(/\.$/, '--check .');
  return { name: 'format', cmd, autofixCmd, missing: unlessInstalled(usesRuff ? 'ruff' : 'black', python) };
}

function lint(folder: ProjectFolder, python: PythonEnvironment): DetectedGate | undefined {
  const usesRuff =
    folder.has('ruff.toml', '.ruff.toml') || /^\[tool\.ruff[\].]/m.test(folder.read('pyproject.toml'));
  if (!usesRuff) return undefined;
  // With `fix = true` in its settings, a plain `ruff check` rewrites files.
  return {
    name: 'lint',
    cmd: `${python.command('ruff')} check --no-fix --output-format=sarif --output-file="$QGATE_REPORT" .`,
    missing: unlessInstalled('ruff', python),
  };
}

function types(folder: ProjectFolder, python: PythonEnvironment): DetectedGate | undefined {
  const settings = folder.read('mypy.ini', '.mypy.ini', 'pyproject.toml', 'setup.cfg');
  const section = /^\[(?:tool\.)?mypy\].*(?:\n(?!\[).*)*/m.exec(settings)?.[0];
  if (!section) return undefined;
  const fallback = folder.files().some((file) => /^src\/.*\.py$/.test(file)) ? 'src' : '.';
  const target = /^(files|packages|modules) *=/m.test(section)
    ? ''
    : ` ${findMypyArguments(folder) ?? fallback}`;
  // The project's settings could wrap each error, or drop the last line, which shows that mypy has finished.
  const cmd = `${python.command('mypy')} --no-pretty --error-summary${target} > "$QGATE_REPORT" 2>&1`;
  return { name: 'types', cmd, missing: unlessInstalled('mypy', python) };
}

function test(folder: ProjectFolder, python: PythonEnvironment): DetectedGate | undefined {
  const testFiles = folder.files().filter((file) => TEST_FILE.test(file));
  const manifests = folder.read(...MANIFESTS);
  const isConfigured = folder.has('pytest.ini') || /^\[(tool[.:])?pytest[\].]/m.test(manifests);
  if (!isConfigured && testFiles.length === 0) return undefined;

  // unittest passes over what it cannot discover, so it is chosen only when it will find every file.
  const start = ['', 'tests/', 'test/'].find((prefix) =>
    testFiles.every((file) => file.startsWith(`${prefix}test_`) && !file.includes('/', prefix.length)),
  );
  const isUnittest =
    !isConfigured &&
    start !== undefined &&
    !/\bpytest\b/.test(manifests) &&
    testFiles.every((file) => /\bTestCase\b/.test(folder.read(file)));
  const cmd = isUnittest
    ? python.module(`unittest discover -s ${start || '.'}`)
    : `${python.module('pytest')} --junitxml="$QGATE_REPORT"`;
  return {
    name: 'test',
    cmd: folder.wouldTrack('__pycache__/module.pyc') ? `PYTHONDONTWRITEBYTECODE=1 ${cmd}` : cmd,
    missing: unlessInstalled(isUnittest ? 'python3' : 'pytest', python),
  };
}

function unlessInstalled(program: string, python: PythonEnvironment): string | undefined {
  return python.has(program) ? undefined : program;
}

/** How a project's Python tools are started. */
interface PythonEnvironment {
  command(program: string): string;
  has(program: string): boolean;
  /** The command that runs a module with the project's folder importable. */
  module(name: string): string;
  /** The command that makes such an environment in a workspace, with these tools in it. */
  setup?(tools: string[]): string | undefined;
  notes: string[];
}

const MANAGERS = [
  // `--frozen`, so that a check never rewrites the lock file.
  { program: 'uv', lock: 'uv.lock', run: 'uv run --frozen', install: 'uv sync', setup: uvSetup },
  {
    program: 'poetry',
    lock: 'poetry.lock',
    run: 'poetry run',
    install: 'poetry install',
    setup: poetrySetup,
  },
];

function installsCommands(folder: ProjectFolder): boolean {
  return (
    ['project.scripts', 'tool.poetry.scripts'].some((table) => readTable(folder, table)) ||
    /\bconsole_scripts\b/.test(folder.read('setup.py', 'setup.cfg'))
  );
}

function pythonEnvironment(folder: ProjectFolder): PythonEnvironment {
  // The members of a uv workspace share the lock file and the environment at its top.
  const uvTop = folder.nearest('uv.lock')?.replace('uv.lock', '') ?? '';
  const top = isUvWorkspace(folder, uvTop) ? uvTop : '';
  const venv = [`${top}.venv`, 'venv'].find((name) => folder.has(`${name}/bin/python`));
  const isInVenv = (program: string) => folder.has(`${venv}/bin/${program}`);
  const manager = MANAGERS.find(({ lock }) => folder.has(top + lock));

  if (manager && findProgram(manager.program)) {
    const lock = folder.read(top + manager.lock);
    return {
      command: (program) => `${manager.run} ${program}`,
      module: (name) => `${manager.run} python -m ${name}`,
      has: (program) =>
        program === 'python3' || (venv ? isInVenv(program) : lock.includes(`\nname = "${program}"\n`)),
      setup: (tools) => (top && manager.program === 'uv' ? uvMemberSetup : manager.setup)(folder, tools),
      notes: venv ? [] : [`If the Python dependencies are not installed yet, run ${manager.install}.`],
    };
  }
  if (venv) {
    // Tests that start the project's commands by name would otherwise find none, or a copy that is installed elsewhere.
    const path = installsCommands(folder) ? `PATH="$PWD/${venv}/bin:$PATH" ` : '';
    return {
      command: (program) => (isInVenv(program) ? `${venv}/bin/${program}` : program),
      module: (name) => `${path}${venv}/bin/python -m ${name}`,
      // Of the tools on the PATH, only ruff can do without the project's packages.
      has: (program) => isInVenv(program) || (program === 'ruff' && !firstMissing(program)),
      setup: (tools) => pipSetup(folder, venv, tools.filter(isInVenv)),
      notes: [],
    };
  }
  return {
    command: (program) => program,
    // A tool that pipx installed is not a module of the interpreter on the PATH.
    module: (name) =>
      findProgram(name) && findProgram(name) !== findProgram('python3') ? name : `python3 -m ${name}`,
    has: (program) => !firstMissing(program),
    notes: manager
      ? [
          `There is a ${manager.lock}, but ${manager.program} is not installed: the gates use the tools on the PATH.`,
        ]
      : [],
  };
}
