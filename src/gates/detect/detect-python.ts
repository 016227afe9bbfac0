import { type DetectedGate, type Detection, NOTHING } from './detection.ts';
import type { Folder } from './folder.ts';
import { type PythonEnvironment, pythonEnvironment } from './python-environment.ts';

const MANIFESTS = [
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'tox.ini',
  'requirements.txt',
  'requirements-dev.txt',
];
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
const OWN_TEST_FILE = /^(tests?\/)?test_[^/]*\.py$/;

export function detectPython(folder: Folder): Detection {
  const isPython =
    folder.has(...MANIFESTS, 'pytest.ini') || folder.files().some((file) => OWN_TEST_FILE.test(file));
  if (!isPython) return NOTHING;

  const python = pythonEnvironment(folder);
  const gates = [format, lint, types, test].flatMap((detect) => detect(folder, python) ?? []);
  return gates.length > 0 ? { gates, notes: python.notes } : NOTHING;
}

function format(folder: Folder, python: PythonEnvironment): DetectedGate | undefined {
  const settings = folder.read('pyproject.toml', 'ruff.toml', '.ruff.toml', '.pre-commit-config.yaml');
  // A project that lints with ruff need not be formatted by it.
  const usesRuff = /^\[(tool\.ruff\.)?format\]|^[\s-]*id: ruff-format\b/m.test(settings);
  if (!usesRuff && !/^\[tool\.black\]/m.test(settings)) return undefined;
  const autofixCmd = usesRuff ? `${python.command('ruff')} format .` : `${python.command('black')} .`;
  const cmd = autofixCmd.replace(/\.$/, '--check .');
  return { name: 'format', cmd, autofixCmd, missing: unlessInstalled(usesRuff ? 'ruff' : 'black', python) };
}

function lint(folder: Folder, python: PythonEnvironment): DetectedGate | undefined {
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

function types(folder: Folder, python: PythonEnvironment): DetectedGate | undefined {
  const settings = folder.read('mypy.ini', '.mypy.ini', 'pyproject.toml', 'setup.cfg');
  const section = /^\[(?:tool\.)?mypy\].*(?:\n(?!\[).*)*/m.exec(settings)?.[0];
  if (!section) return undefined;
  const fallback = folder.files().some((file) => /^src\/.*\.py$/.test(file)) ? ' src' : ' .';
  const target = /^(files|packages|modules) *=/m.test(section) ? '' : fallback;
  return { name: 'types', cmd: python.command('mypy') + target, missing: unlessInstalled('mypy', python) };
}

function test(folder: Folder, python: PythonEnvironment): DetectedGate | undefined {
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
