import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { locateProject } from '../../src/config/locate.ts';
import { parseConfig } from '../../src/config/parse-config.ts';
import { initProject } from '../../src/workflows/setup/init.ts';
import { type Files, temporaryFolder } from '../support/folder.ts';
import { createRepository } from '../support/repository.ts';

const GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
const USUAL_PROGRAMS = 'npm pnpm yarn python3 pytest ruff mypy go gofmt cargo cargo-fmt cargo-clippy make';
const PYTEST = 'pytest --junitxml="$QGATE_REPORT"';
const RUFF = 'ruff check --no-fix --output-format=sarif --output-file="$QGATE_REPORT" .';
const ESLINT = '--format=json --output-file="$QGATE_REPORT"';
const VITEST = '--reporter=default --reporter=junit --outputFile.junit="$QGATE_REPORT"';
const NODE =
  '--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=';

afterEach(() => vi.unstubAllEnvs());

/** Runs `init` on a machine that has these programs, and reads back the file that it wrote. */
function initIn(cwd: string, programs = USUAL_PROGRAMS) {
  const bin = temporaryFolder(Object.fromEntries(programs.split(' ').map((name) => [name, ''])));
  symlinkSync(GIT, join(bin, 'git'));
  vi.stubEnv('PATH', bin);
  const result = initProject(cwd);
  vi.unstubAllEnvs();
  const { gates, workspace } = parseConfig(locateProject(cwd).sources);
  expect(result.gates).toEqual(gates.map(({ name, cmd }) => ({ name, cmd })));
  const commands = Object.fromEntries(gates.map(({ name, cmd }) => [name, cmd]));
  return { ...result, gates, commands, setup: workspace?.setup, text: readFileSync(result.path, 'utf8') };
}

const init = (files: Files, programs?: string) => initIn(temporaryFolder(files), programs);
const manifest = (scripts: object, rest = {}) => JSON.stringify({ scripts, ...rest });

describe('the file', () => {
  test('is a template when nothing is found, and its examples are valid', () => {
    const { written, gates, text } = init({});
    expect({ written, gates }).toEqual({ written: true, gates: [] });
    const uncommented = parseConfig([{ path: '', text: text.replace(/# (?=\w+: \{)/g, '') }]);
    expect(uncommented).toMatchObject({ gates: [{ name: 'format' }, { name: 'test' }], agent: {} });
  });

  test('is never overwritten, even if it is not valid', () => {
    const folder = temporaryFolder({ 'qgate.yaml': 'mine: [', 'go.mod': '' });
    const path = join(folder, 'qgate.yaml');
    expect(initProject(folder)).toEqual({ path, written: false, gates: [], notes: [] });
    expect(readFileSync(path, 'utf8')).toBe('mine: [');
  });

  test('goes to the top of the repository, unless only this folder has checks', () => {
    const whole = temporaryFolder({ '.git': '', 'go.mod': '', 'api/go.mod': '' });
    expect(initIn(join(whole, 'api')).path).toBe(join(whole, 'qgate.yaml'));
    const part = temporaryFolder({ '.git': '', 'api/go.mod': '' });
    expect(initIn(join(part, 'api')).path).toBe(join(part, 'api/qgate.yaml'));
  });

  test('tells apart the gates of two ecosystems', () => {
    const { commands } = init({ 'package.json': manifest({ test: 'ava' }), 'go.mod': '' });
    expect(Object.keys(commands)).toEqual(['test:node', 'format', 'lint', 'test:go']);
  });

  test('comments out what needs a missing program', () => {
    const { commands, notes, text } = init(
      { 'ruff.toml': '', 'setup.py': '', 'pytest.ini': '' },
      'python3 pytest',
    );
    expect(commands).toEqual({ test: `python3 -m ${PYTEST}` });
    expect(notes).toEqual(['ruff is not installed, so what needs it is commented out.']);
    expect(text).toContain(`\n  # lint: ${RUFF}\n`);
  });
});

describe('JavaScript', () => {
  test('takes the checking scripts, and the formatter as a repair', () => {
    const scripts = {
      format: 'prettier -w .',
      'format:check': 'prettier -c .',
      lint: 'eslint .',
      typecheck: 'tsc',
      test: 'jest -w 2 --watchAll=false',
      build: 'tsc',
    };
    expect(init({ 'package.json': `\uFEFF${manifest(scripts)}` }).gates).toMatchObject([
      { name: 'format', cmd: 'npm run format:check', onFail: 'autofix', autofixCmd: 'npm run format' },
      { name: 'lint', cmd: `npm run lint -- ${ESLINT}`, onFail: 'rollback' },
      { name: 'types', cmd: 'npm run typecheck' },
      { name: 'test', cmd: 'npm test' },
    ]);
  });

  test.each([
    [{}, {}, 'npm test', 'npm install'],
    [{ 'package-lock.json': '' }, {}, 'npm test', 'npm ci'],
    [{ 'yarn.lock': '' }, {}, 'yarn test', 'yarn install'],
    [{ 'pnpm-lock.yaml': '' }, {}, 'pnpm test', 'pnpm install'],
    [{ 'yarn.lock': '' }, { packageManager: 'pnpm@10.0.0' }, 'pnpm test', 'pnpm install'],
  ])('finds the package manager from %j and %j', (files, fields, cmd, install) => {
    const json = manifest({ test: 'ava' }, { ...fields, devDependencies: { ava: '6' } });
    expect(init({ ...files, 'package.json': json })).toMatchObject({
      commands: { test: cmd },
      notes: [`The dependencies are not installed: run ${install}.`],
    });
  });

  test.each([
    [{ test: 'echo "Error: no test specified" && exit 1' }, 'checks nothing'],
    [{ test: 'jest || true' }, 'cannot fail'],
    [{ test: 'jest --watchAll' }, 'keeps watching'],
    [{ test: 'ng test' }, 'keeps watching'],
    [{ test: 'jest -u' }, 'rewrites files'],
    [{ test: 'ava', pretest: 'npm run tidy', tidy: 'eslint --fix .' }, 'rewrites files'],
    [{ test: 'run-s step:*', 'step:a': 'ava', 'step:b': 'mocha -w' }, 'keeps watching'],
  ])('leaves out %j, which %s', (scripts, flaw) => {
    expect(init({ 'package.json': manifest(scripts) })).toMatchObject({
      gates: [],
      notes: [`In package.json, the script "test" ${flaw}, so it is not a gate.`],
    });
  });

  test.each([
    [{ test: 'jest --watch', 'test:ci': 'jest' }, { test: 'npm run test:ci' }],
    [{ test: 'vitest' }, { test: `CI=true npm test -- ${VITEST}` }],
    [{ test: 'vitest run' }, { test: `npm test -- ${VITEST}` }],
    [{ test: 'npm run lint && ava', lint: 'xo' }, { test: 'npm test' }],
  ])('runs %j once', (scripts, commands) => {
    expect(init({ 'package.json': manifest(scripts) }).commands).toEqual(commands);
  });

  test('covers a workspace with one gate where its packages agree, else with one each', () => {
    const { gates } = init({
      'package.json': manifest({ lint: 'eslint .' }, { workspaces: ['packages/*'] }),
      'packages/a/package.json': manifest({ lint: 'eslint .', typecheck: 'tsc', test: 'ava' }),
      'packages/b/package.json': manifest({ typecheck: 'tsc', test: 'ava --watch' }),
      'other/package.json': 'not JSON',
    });
    expect(gates).toMatchObject([
      { name: 'lint', cmd: `npm run lint -- ${ESLINT}` },
      { name: 'types', cmd: 'npm --workspaces --if-present run typecheck' },
      { name: 'test:packages/a', cmd: 'npm test', cwd: 'packages/a' },
    ]);
  });

  test("reads pnpm's list of packages", () => {
    const { commands } = init({
      'package.json': '{}',
      'pnpm-workspace.yaml': 'packages: ["libs/**", "!**/fixtures/**"]',
      'libs/a/package.json': manifest({ test: 'ava' }),
      'libs/a/fixtures/b/package.json': manifest({ lint: 'xo' }),
    });
    expect(commands).toEqual({ test: 'pnpm -r run test' });
  });

  test('passes over a workspace pattern that names nothing', () => {
    const root = JSON.stringify({ workspaces: ['', '/', '!'], scripts: { test: 'ava' } });
    expect(init({ 'package.json': root }).commands).toEqual({ test: 'npm test' });
  });

  test('names a package.json that is not JSON', () => {
    expect(() => init({ 'package.json': '{' })).toThrow('package.json cannot be read');
  });
});

describe('reports from scripts', () => {
  test.each([
    ['tsc && cross-env A=1 vitest run "a|b"', {}, `npm test -- ${VITEST}`],
    ['vitest run', { 'pnpm-lock.yaml': '' }, `pnpm run test ${VITEST}`],
    ['vitest run', { 'yarn.lock': '' }, `yarn run test ${VITEST}`],
    ['vitest run', { 'vite.config.ts': 'test: { bail: 1 }' }, `npm test -- --bail=0 ${VITEST}`],
    ['vitest run', { 'vitest.config.js': "reporters: ['junit']" }, 'npm test'],
    ['node --import tsx --test', {}, `npm test -- ${NODE}"$QGATE_REPORT"`],
    ['node --test test/*.js', {}, `NODE_OPTIONS="$NODE_OPTIONS ${NODE}\\"$QGATE_REPORT\\"" npm test`],
  ])('asks %j for one, given %j', (script, files, cmd) => {
    expect(init({ ...files, 'package.json': manifest({ test: script }) }).commands).toEqual({ test: cmd });
  });

  test.each([
    { test: 'vitest run && tsd' },
    { test: 'vitest run | tee log' },
    { test: 'vitest run', posttest: 'tsd' },
    { test: 'vitest run --reporter=dot' },
    { test: 'vitest run --bail 1' },
    { test: 'vitest run --passWithNoTests' },
    { test: 'eslint -f unix .' },
    { test: 'node --test --test-reporter tap' },
    { test: 'node --test a.js && node --test b.js' },
    { test: 'NODE_OPTIONS=--no-warnings node --test a.js' },
    { test: 'c8 --100 node --test' },
  ])('leaves %j as it is', (scripts) => {
    expect(init({ 'package.json': manifest(scripts) }).commands).toEqual({ test: 'npm test' });
  });

  const workspace = (scripts: object, second = 'ava') => ({
    'package.json': manifest(scripts, { workspaces: ['*'] }),
    'a/package.json': manifest({ test: 'vitest run' }),
    'b/package.json': manifest({ test: second }),
  });

  test.each([{}, { test: 'npm run test --workspaces --if-present' }, { test: 'pnpm -r test' }])(
    'gives each package a gate when the root has %j',
    (scripts) => {
      expect(init(workspace(scripts)).gates).toMatchObject([
        { name: 'test:a', cmd: `npm test -- ${VITEST}`, cwd: 'a' },
        { name: 'test:b', cmd: 'npm test', cwd: 'b' },
      ]);
    },
  );

  test("runs the root's pretest before the packages' gates, every time", () => {
    expect(init(workspace({ test: 'pnpm --color -r run test', pretest: 'tsc' })).gates).toMatchObject([
      { name: 'pretest', cmd: 'npm run pretest', cache: false },
      { name: 'test:a' },
      { name: 'test:b' },
    ]);
  });

  test.each([
    [{ test: 'tsc && npm test --workspaces' }, 'ava'],
    [{ test: 'npm test --workspaces', posttest: 'tsc' }, 'ava'],
    [{ test: 'npm test --workspaces' }, 'ava -u'],
  ])("keeps the root's script where it does more: %j, %j", (scripts, second) => {
    expect(init(workspace(scripts, second)).commands).toEqual({ test: 'npm test' });
  });
});

describe('the setup of a Node project', () => {
  const project = (rest = {}) => ({
    'package.json': manifest({ test: 'ava' }, { devDependencies: { ava: '6' }, ...rest }),
  });
  const NPM = 'npm install --no-save --no-audit --no-fund';
  const UNASKED = '--config.confirm-modules-purge=false';

  test.each([
    [{ 'package-lock.json': '' }, NPM],
    [{ 'pnpm-lock.yaml': '' }, `pnpm install --frozen-lockfile ${UNASKED}`],
    [{ 'pnpm-workspace.yaml': '' }, `pnpm install --no-lockfile ${UNASKED}`],
    [{ 'yarn.lock': '# yarn lockfile v1' }, 'yarn install --frozen-lockfile --non-interactive'],
    [{ 'yarn.lock': '\n__metadata:\n' }, 'yarn install --immutable'],
    [project({ packageManager: 'yarn@4.1.0' }), 'yarn install --no-immutable'],
    [{ 'bun.lockb': '' }, 'bun install --frozen-lockfile'],
    [{ 'uv.lock': '\nname = "pytest"\n', 'pytest.ini': '' }, `${NPM} && uv sync --frozen`],
    [{ 'package.json': manifest({ test: 'node --test' }) }, undefined],
  ])('with %j', (files, setup) => {
    expect(init({ ...project(), ...files }, 'npm pnpm yarn bun uv').setup).toBe(setup);
  });

  test('needs no lock file that git ignores, and no program that is missing', () => {
    const { path } = createRepository({ ...project(), '.gitignore': 'yarn.lock', 'yarn.lock': '' });
    expect(initIn(path).setup).toBe('yarn install --no-lockfile --non-interactive');
    expect(init({ ...project(), 'yarn.lock': '' }, 'npm').setup).toBeUndefined();
  });

  test("Bun runs the test script, and not Bun's own runner", () => {
    expect(init({ ...project(), 'bun.lock': '' }, 'bun').commands).toEqual({ test: 'bun run test' });
  });
});

describe('Python', () => {
  const pyproject =
    '[tool.ruff]\r\nfix = true\r\n[tool.ruff.format]\r\n[tool.mypy]\r\nfiles = ["src"]\r\n[tool.pytest.ini_options]\r\n';
  const lock = ['ruff', 'mypy', 'pytest'].map((name) => `[[package]]\nname = "${name}"\n`).join('');
  const venv = Object.fromEntries(
    ['python', 'ruff', 'mypy', 'pytest'].map((name) => [`.venv/bin/${name}`, '']),
  );

  test.each([
    ['uv run --frozen ', { 'uv.lock': lock }, 'uv'],
    ['poetry run ', { 'poetry.lock': lock }, 'poetry'],
    ['.venv/bin/', { 'uv.lock': lock, ...venv }, 'python3'],
  ])('starts the configured tools with %j', (prefix, files, programs) => {
    expect(init({ 'pyproject.toml': pyproject, ...files }, programs).gates).toMatchObject([
      { name: 'format', cmd: `${prefix}ruff format --check .`, autofixCmd: `${prefix}ruff format .` },
      { name: 'lint', cmd: `${prefix}${RUFF}` },
      { name: 'types', cmd: `${prefix}mypy --no-pretty --error-summary > "$QGATE_REPORT" 2>&1` },
      { name: 'test', cmd: `${prefix}python -m ${PYTEST}` },
    ]);
  });

  const extras = `${pyproject}[project.optional-dependencies]\ngpu = ["torch"]\nqa = [\n  "pytest>=8",\n]\n`;
  test.each([
    [
      { 'uv.lock': lock, 'pyproject.toml': `${extras}[dependency-groups]\ndev = ["mypy"]\nlint = ["ruff"]` },
      'uv',
      /^uv sync --frozen --extra qa --group lint$/,
    ],
    [{ 'poetry.lock': lock, 'pyproject.toml': pyproject }, 'poetry', /IN_PROJECT=true poetry install$/],
    [
      { ...venv, 'requirements.txt': '', 'pyproject.toml': `${extras}[build-system]` },
      'python3',
      / -m venv \.venv && \.venv\/bin\/pip install -r requirements\.txt -e '\.\[qa\]' ruff mypy pytest$/,
    ],
    [{ 'pyproject.toml': pyproject }, 'python3 pytest', /^$/],
  ])('writes the setup of a workspace: case %#', (files, programs, setup) => {
    expect(init(files, programs).setup ?? '').toMatch(setup);
  });

  test.each([
    [{ 'tests/test_a.py': 'class A(TestCase)' }, { test: 'python3 -m unittest discover -s tests/' }],
    [
      { 'tests/test_a.py': 'class A(TestCase)', 'tests/deep/test_b.py': 'class B(TestCase)' },
      { test: `python3 -m ${PYTEST}` },
    ],
    [{ 'test_a.py': 'def test_a(): pass' }, { test: `python3 -m ${PYTEST}` }],
    [
      { 'setup.cfg': '[mypy]\nstrict = True\n[other]\nfiles = x', 'src/a.py': '' },
      { types: 'mypy --no-pretty --error-summary src > "$QGATE_REPORT" 2>&1' },
    ],
    [{ 'requirements.txt': 'mkdocs' }, {}],
  ])('reads %j', (files, commands) => expect(init(files).commands).toEqual(commands));

  test('writes no bytecode where git would see it', () => {
    const { path } = createRepository({ 'pytest.ini': '' });
    expect(initIn(path).commands).toEqual({ test: `PYTHONDONTWRITEBYTECODE=1 python3 -m ${PYTEST}` });
  });
});

describe('Go', () => {
  test('the format gate is red when gofmt lists a file, though gofmt exits 0', () => {
    const { commands } = init({ 'go.mod': '' });
    expect(commands).toMatchObject({ lint: 'go vet ./...', test: 'go test ./...' });
    const statusWith = (script: string) => {
      const bin = temporaryFolder({ gofmt: `#!/bin/sh\n${script}` });
      chmodSync(join(bin, 'gofmt'), 0o755);
      return spawnSync('sh', ['-c', `${commands.format}`], { env: { PATH: `${bin}:${process.env.PATH}` } })
        .status;
    };
    expect(['true', 'echo a.go', 'echo syntax >&2; exit 2'].map(statusWith)).toEqual([0, 1, 1]);
  });

  test('spares vendored code, and covers the modules of a workspace', () => {
    expect(init({ 'go.work': '', 'vendor/a.go': '', 'a/a_test.go': '' }).gates).toMatchObject([
      { autofixCmd: "find . -name '*.go' ! -path '*/vendor/*' ! -path '*/testdata/*' -exec gofmt -w {} +" },
      { cmd: "go vet $(go list -m -f '{{.Dir}}/...')" },
      { cmd: `go test -json $(go list -m -f '{{.Dir}}/...') > "$QGATE_REPORT"` },
    ]);
  });
});

describe('Cargo', () => {
  test('covers a workspace and keeps its lock file as it is', () => {
    const { path } = createRepository({
      'Cargo.toml': '[workspace]',
      'Cargo.lock': '',
      'a/src/lib.rs': '#[test] fn a() {}',
      '.gitignore': 'target/',
    });
    expect(initIn(path)).toMatchObject({
      commands: {
        format: 'cargo fmt --all --check',
        lint: 'cargo clippy --workspace --locked --message-format=json -- --cap-lints warn > "$QGATE_REPORT"',
        test: 'cargo test --workspace --locked --no-fail-fast > "$QGATE_REPORT" 2>&1',
      },
      notes: [],
    });
  });

  test('warns of the files that a check would add', () => {
    expect(initIn(createRepository({ 'Cargo.toml': '' }).path).notes).toEqual([
      'Cargo will write Cargo.lock: run cargo generate-lockfile and commit it.',
      'Cargo will write to target/: add it to .gitignore.',
    ]);
  });
});

describe('Make', () => {
  test.each([
    [
      'lint:\n\tshellcheck *.sh\ntest:\n\t@./t.sh\ncheck: lint test\n',
      { lint: 'make lint', test: 'make test' },
    ],
    ['check: lint unit.bin ## all\nlint: ; shellcheck a\n', { test: 'make check' }],
    ['test:\n\t$(MAKE) lint\n\t./t.sh\nlint:\n\tshellcheck a\n', { test: 'make test' }],
    ['test:\n\n# soon\n\t./t.sh\n', { test: 'make test' }],
    ['.PHONY: test\ntest := 1\nlint = a:b\n', {}],
    ['test:\n\t@echo none\nlint: tidy\ntidy:\n\tblack \\\n\t  src\n', {}],
  ])('reads %j', (Makefile, commands) => expect(init({ Makefile }).commands).toEqual(commands));

  test('adds only what no other gate covers', () => {
    const files = { 'package.json': manifest({ test: 'ava' }), Makefile: 'test:\n\tava\nlint:\n\txo\n' };
    expect(init(files).commands).toEqual({ test: 'npm test', lint: 'make lint' });
  });
});
