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
const JEST = '--bail=0 --json --outputFile="$QGATE_REPORT"';
const MOCHA = '--reporter=xunit --reporter-options output="$QGATE_REPORT"';
const BUN = '--reporter=junit --reporter-outfile="$QGATE_REPORT"';
const TSC = '--pretty false --extendedDiagnostics > "$QGATE_REPORT"';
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

  test('has no blank line before its closing comment, which Prettier 2.8 and 3.3 would refuse', () => {
    const { text } = init({ 'package.json': manifest({ test: 'ava' }) });
    expect(text).toContain('test: npm test');
    expect(text).not.toMatch(/\n\n(?:#.*\n)*$/);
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
    expect(notes).toEqual([
      'ruff is not installed, so the gates that need it are commented out in qgate.yaml.',
    ]);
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
      { name: 'types', cmd: `npm run typecheck -- ${TSC}` },
      { name: 'test', cmd: `npm test -- ${JEST}` },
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
      notes: [
        expect.stringContaining('get no report'),
        `The dependencies are not installed: run ${install}.`,
      ],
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
    [{ test: 'jest --watch', 'test:ci': 'jest' }, { test: `npm run test:ci -- ${JEST}` }],
    [{ test: 'vitest' }, { test: `CI=true npm test -- ${VITEST}` }],
    [{ test: 'vitest run' }, { test: `npm test -- ${VITEST}` }],
    [{ test: 'npm run lint && ava', lint: 'xo' }, { test: 'npm test' }],
  ])('runs %j once', (scripts, commands) => {
    expect(init({ 'package.json': manifest(scripts) }).commands).toEqual(commands);
  });

  test('gives the packages of a workspace gates for the roles that the root leaves open', () => {
    const { gates } = init({
      'package.json': manifest({ lint: 'eslint .' }, { workspaces: ['packages/*'] }),
      'packages/a/package.json': manifest({ lint: 'eslint .', typecheck: 'tsc', test: 'ava' }),
      'packages/b/package.json': manifest({ typecheck: 'tsc', test: 'ava --watch' }),
      'other/package.json': 'not JSON',
    });
    expect(gates).toMatchObject([
      { name: 'lint', cmd: `npm run lint -- ${ESLINT}` },
      { name: 'types:packages/a', cmd: `npm run typecheck -- ${TSC}`, cwd: 'packages/a' },
      { name: 'test:packages/a', cmd: 'npm test', cwd: 'packages/a' },
      { name: 'types:packages/b' },
      { name: 'typecheck:new-packages' },
      { name: 'test:new-packages' },
    ]);
  });

  test("reads pnpm's list of packages", () => {
    const { commands } = init({
      'package.json': '{}',
      'pnpm-workspace.yaml': 'packages: ["libs/**", "!**/fixtures/**"]',
      'libs/a/package.json': manifest({ test: 'ava' }),
      'libs/a/fixtures/b/package.json': manifest({ lint: 'xo' }),
    });
    expect(commands).toEqual({
      'test:libs/a': 'pnpm test',
      'test:new-packages': "CI=true pnpm -r --filter '!.' --filter '!./libs/a' --if-present run test",
    });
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
    [
      'NODE_ENV=test node --experimental-vm-modules node_modules/jest/bin/jest.js --bail',
      {},
      `npm test -- ${JEST}`,
    ],
    ['jest --passWithNoTests', { 'a.test.js': '' }, `npm test -- ${JEST}`],
    ['nyc --reporter=text mocha -R dot --bail', {}, `npm test -- --no-bail ${MOCHA}`],
    ['mocha', { 'node_modules/mocha/package.json': '{"version": "5.2.0"}' }, `npm test -- ${MOCHA}`],
    ['nyc --check-coverage --lines 95 -r lcov mocha', {}, `npm test -- --no-bail ${MOCHA}`],
    ['c8 --100 node --test', {}, `npm test -- ${NODE}"$QGATE_REPORT"`],
    [
      'vitest run',
      { 'vite.config.ts': 'thresholds: {}' },
      `npm test -- --coverage.reportOnFailure ${VITEST}`,
    ],
    [
      'vitest run',
      { 'vitest.config.ts': "import shared from '../shared.ts'" },
      `npm test -- --coverage.reportOnFailure ${VITEST}`,
    ],
    ['bun test --bail', {}, `npm test -- --bail=999999 ${BUN}`],
    ['node --import tsx --test', {}, `npm test -- ${NODE}"$QGATE_REPORT"`],
    ['node --test test/*.js', {}, `NODE_OPTIONS="$NODE_OPTIONS ${NODE}\\"$QGATE_REPORT\\"" npm test`],
  ])('asks %j for one, given %j', (script, files, cmd) => {
    expect(init({ ...files, 'package.json': manifest({ test: script }) }).commands).toEqual({ test: cmd });
  });

  test.each([
    { test: 'vitest run | tee log' },
    { test: 'vitest run --reporter=junit' },
    { test: 'vitest run && codecov' },
    { test: 'export A=1 && vitest run && ./smoke.sh' },
    { test: 'jest --passWithNoTests' },
    { test: 'vitest run --bail 1' },
    { test: 'vitest run --passWithNoTests' },
    { test: 'eslint -f unix .' },
    { test: 'node --test --test-reporter tap' },
    { test: 'NODE_OPTIONS=--no-warnings node --test a.js' },
  ])('leaves %j as it is', (scripts) => {
    expect(init({ 'package.json': manifest(scripts) }).commands).toEqual({ test: 'npm test' });
  });

  test.each([
    [
      { test: 'vitest run && tsd' },
      { test: `npx --no-install vitest run ${VITEST}`, types: 'npx --no-install tsd' },
    ],
    [{ test: 'npm run go', go: 'jest' }, { test: `npm run go -- ${JEST}` }],
    [{ test: 'npm run unit', unit: 'jest' }, { test: `npm run unit -- ${JEST}` }],
    [{ test: 'jest', pretest: 'node make-test-data.js' }, { test: `npm test -- ${JEST}` }],
    [
      { test: 'TZ=UTC jest', pretest: 'npm run lint', lint: 'eslint .' },
      { lint: `npm run lint -- ${ESLINT}`, test: `TZ=UTC npx --no-install jest ${JEST}` },
    ],
    [
      { test: 'pnpm run "/^test:/"', 'test:a': 'jest', 'test:b': 'ava' },
      { 'test:a': `npm run test:a -- ${JEST}`, 'test:b': 'npm run test:b' },
    ],
    [{ test: 'npm run unit', unit: 'npm test' }, { test: 'npm test' }],
  ])('runs the steps of %j apart only where that brings a report', (scripts, commands) => {
    expect(init({ 'package.json': manifest(scripts) }).commands).toEqual(commands);
  });

  test('a step that is no known check gets a gate of its own, in its place, which is never cached', () => {
    const scripts = {
      test: 'rm -rf out && tsc && npm run lint && npm run cover && size',
      lint: 'eslint .',
      cover: 'nyc mocha',
    };
    expect(
      init({ 'package.json': manifest(scripts, { devDependencies: { size: '1' } }) }).gates,
    ).toMatchObject([
      { name: 'step:rm', cmd: 'PATH="$PWD/node_modules/.bin:$PATH" rm -rf out', cache: false },
      { name: 'build', cache: false },
      { name: 'lint' },
      { name: 'test', cmd: `npm run cover -- --no-bail ${MOCHA}`, cache: true },
      { name: 'step:size', cmd: 'npx --no-install size', cache: false },
    ]);
  });

  test('tests whose coverage a later step reads are never cached', () => {
    expect(
      init({ 'package.json': manifest({ test: 'nyc mocha && nyc check-coverage' }) }).gates,
    ).toMatchObject([
      { name: 'test', cache: false },
      { name: 'step:nyc', cache: false },
    ]);
  });

  test('a step that reads coverage stays after the tests, even if a build follows it', () => {
    const scripts = { test: 'nyc mocha && nyc check-coverage && tsc && size' };
    expect(Object.keys(init({ 'package.json': manifest(scripts) }).commands)).toEqual([
      'test',
      'step:nyc',
      'build',
      'step:size',
    ]);
  });

  test('gives every reason why tests get no report', () => {
    expect(init({ 'package.json': manifest({ test: 'ava && codecov' }) }).notes).toEqual([
      expect.stringContaining('as init cannot ask `ava` for one, and `codecov` cannot be a gate of its own.'),
    ]);
  });

  test('a pretest that mentions tests does not cost node --test its report', () => {
    const scripts = { pretest: 'tsc -p test', test: 'node --test out/*.js' };
    expect(init({ 'package.json': manifest(scripts) }).commands.test).toContain('$QGATE_REPORT');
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
        { name: 'test:new-packages' },
      ]);
    },
  );

  test("runs the root's pretest before the packages' gates, every time", () => {
    expect(init(workspace({ test: 'pnpm --color -r run test', pretest: 'tsc' })).gates).toMatchObject([
      { name: 'pretest', cmd: 'npm run pretest', cache: false },
      { name: 'test:a' },
      { name: 'test:b' },
      { name: 'test:new-packages' },
    ]);
  });

  test.each([
    [
      { test: './prepare.sh && npm test --workspaces' },
      ['step:prepare', 'test:a', 'test:b', 'test:new-packages'],
    ],
    [{ test: 'tsc && npm test --workspaces' }, ['build', 'test:a', 'test:b', 'test:new-packages']],
    [{ test: 'turbo run test', posttest: 'tsc' }, ['test:a', 'test:b', 'posttest', 'test:new-packages']],
  ])("keeps all that the root's script does besides: %j", (scripts, names) => {
    expect(Object.keys(init(workspace(scripts)).commands)).toEqual(names);
  });

  test.each([
    'npm test --workspaces',
    'bun run --filter b test',
    'cd b && npm test',
    'npm test -w b | tee log',
  ])("does not adopt %j, which calls a package's script that rewrites files", (script) => {
    const { commands, notes } = init(workspace({ test: script }, 'ava -u'));
    expect(Object.keys(commands)).toEqual(['test:a', 'test:new-packages']);
    expect(notes).toContain('In package.json, the script "test" rewrites files, so it is not a gate.');
  });
});

describe('the roles of scripts', () => {
  test.each([
    [{ types: 'tsc --noEmit' }, { types: `npm run types -- ${TSC}` }],
    [{ 'lint:ts': 'vue-tsc' }, { types: `npm run lint:ts -- ${TSC}` }],
    [{ types: 'wrangler types', 'types:emit': 'tsc --emitDeclarationOnly' }, {}],
    [{ build: 'tsc -b && vite build' }, { types: `npx --no-install tsc -b ${TSC}` }],
  ])('finds the check of types in %j', (scripts, commands) => {
    expect(init({ 'package.json': manifest(scripts) }).commands).toEqual(commands);
  });

  test.each([
    [{ lint: 'xo', 'lint:fix': 'npm run lint -- --fix' }, 'npm run lint', 'npm run lint:fix'],
    [{ lint: 'eslint --fix src' }, `npx --no-install eslint src ${ESLINT}`, 'npm run lint'],
    [{ lint: 'biome lint --write --unsafe' }, 'npx --no-install biome lint', undefined],
  ])('parts the linter from its repair in %j', (scripts, cmd, autofixCmd) => {
    const [gate] = init({ 'package.json': manifest(scripts) }).gates;
    expect([gate?.cmd, gate?.autofixCmd]).toEqual([cmd, autofixCmd]);
  });

  test("an unknown tool's format script is a gate only if it says that it checks", () => {
    expect(init({ 'package.json': manifest({ format: 'kit format' }) }).commands).toEqual({});
    expect(init({ 'package.json': manifest({ format: 'kit format --check' }) }).commands).toEqual({
      format: 'npm run format',
    });
  });

  test("runs Bun's tests where no script does", () => {
    const files = { 'package.json': '{}', 'bun.lock': '', 'a.test.ts': "import { test } from 'bun:test';" };
    expect(init(files, 'bun').commands).toEqual({ test: `bun test ${BUN}` });
  });

  test("keeps Vitest's browser mode out of hooks", () => {
    const files = {
      'package.json': manifest({ test: 'vitest run' }),
      'vite.config.ts': 'browser: { enabled: true }',
    };
    expect(init(files).gates).toMatchObject([{ name: 'test', hook: false }]);
  });

  test('keeps a suite in a browser out of hooks, and names the scripts that no gate runs', () => {
    const scripts = { test: 'playwright test', 'test:unit': 'jest', 'test:db': 'ava' };
    expect(init({ 'package.json': manifest(scripts) })).toMatchObject({
      gates: [
        { name: 'test:unit', hook: true },
        { name: 'test', hook: false },
      ],
      notes: [
        expect.stringContaining('test needs a browser'),
        expect.stringContaining('no gate runs "test:db"'),
      ],
    });
  });
});

describe('projects in subfolders', () => {
  const web = { 'web/package.json': manifest({ test: 'jest' }, { devDependencies: { jest: '30' } }) };
  const api = { 'api/pyproject.toml': '', 'api/tests/test_a.py': '' };

  test.each([
    [{}, '"!web/**"'],
    [{ '.prettierrc': '{ "singleQuote": false }' }, '"!web/**"'],
    [{ '.prettierrc': '{ "singleQuote": true }' }, "'!web/**'"],
    [{ 'prettier.config.mjs': 'export default { singleQuote: true };' }, "'!web/**'"],
  ])("their globs are quoted as the project's Prettier wants: %j", (prettier, glob) => {
    expect(init({ ...web, ...api, ...prettier }).text).toContain(`- ${glob}\n`);
  });

  test('each is left out only for a change to the others', () => {
    expect(init({ ...web, ...api, 'pyproject.toml': '', 'examples/a/go.mod': '' })).toMatchObject({
      gates: [
        { name: 'test:api', cwd: 'api', when: ['!web/**'] },
        { name: 'test:web', cwd: 'web', when: ['!api/**'] },
      ],
      setup: '(cd web && npm install --no-save --no-audit --no-fund)',
      notes: [expect.stringMatching(/^web: The dependencies/), expect.stringContaining('examples/a')],
    });
  });

  test('one that builds on another runs when that changes', () => {
    const { gates } = init({ ...web, 'app/go.mod': 'replace lib => ../lib', 'lib/go.mod': '' });
    const whenOf = (name: string) => gates.find((gate) => gate.name === name)?.when;
    expect([whenOf('test:app'), whenOf('test:lib')]).toEqual([['!web/**'], ['!app/**', '!web/**']]);
  });

  test.each([
    { 'package.json': manifest({ test: 'npm --prefix web test' }) },
    { Makefile: 'test:\n\tcd web && npm test\n' },
  ])('are not run twice because of %j', (files) => {
    expect(Object.keys(init({ ...web, ...files }).commands)).toEqual(['test:web']);
  });

  test('that the outer build covers get no gates', () => {
    const { gates } = init({ 'Cargo.toml': '[workspace]', 'crates/a/Cargo.toml': '' });
    expect(gates.map(({ name }) => name)).toEqual(['format', 'lint', 'test']);
  });

  test("a member of a uv workspace uses the workspace's environment", () => {
    const files = { ...api, 'pyproject.toml': '[tool.uv.workspace]', 'uv.lock': '\nname = "pytest"\n' };
    expect(init(files, 'uv').commands).toEqual({ 'test:api': `uv run --frozen python -m ${PYTEST}` });
  });

  test('a member of a uv workspace only adds to what the top installs', () => {
    const files = { ...api, 'pyproject.toml': '[tool.uv.workspace]', 'uv.lock': '\nname = "pytest"\n' };
    expect(init(files, 'uv').setup).toBe('uv sync --frozen --all-packages');
    expect(init({ ...files, 'api/pyproject.toml': '[dependency-groups]\nqa = ["pytest"]' }, 'uv').setup).toBe(
      'uv sync --frozen --all-packages && (cd api && uv sync --frozen --inexact --group qa)',
    );
  });

  test.each([
    [{ 'api/scripts/lint.sh': 'pip install mypy tests\nmypy --pretty --strict app\n' }, '--strict app'],
    [{ '.pre-commit-config.yaml': '  entry: uv run mypy api/app' }, 'app'],
    [{ '.github/workflows/ci.yml': '- run: mypy other\n- run: mypy api/app/ api/tests' }, 'app tests'],
    [{ 'api/Makefile': 'types:\n\tmypy app $(MORE)' }, '.'],
  ])('mypy checks what the project has it check: %j', (files, target) => {
    const { commands } = init({ ...api, 'api/pyproject.toml': '[tool.mypy]', 'api/app/a.py': '', ...files });
    expect(commands['types:api']).toBe(`mypy --no-pretty --error-summary ${target} > "$QGATE_REPORT" 2>&1`);
  });

  test('workspaces get the built pages of a Python package, and no generated code', () => {
    const files = ['__init__.py', 'web/index.html', 'made/index.html', 'made/a.py'].map((file) => [
      `api/app/${file}`,
      '',
    ]);
    const { path } = createRepository({ ...api, ...Object.fromEntries(files), '.gitignore': 'web/\nmade/' });
    expect(initIn(path).text).toContain('workspace:\n  copy:\n    - api/app/web\n#\n');
  });

  test('a broken manifest costs only its own gates', () => {
    const { commands, notes } = init({ ...api, 'web/package.json': '{' });
    expect(Object.keys(commands)).toEqual(['test:api']);
    expect(notes).toEqual([expect.stringMatching(/^web: package.json cannot be read/)]);
  });
});

test.each([
  ['tsc --noEmit && tsc --noEmit -p tsconfig.web.json', 'types:tsconfig.web'],
  ['tsc --noEmit && tsc --noEmit -p ./scripts', 'types:scripts'],
])('a second gate of one kind is named after what it checks: %s', (typecheck, name) => {
  const { commands } = init({ 'package.json': manifest({ typecheck }) });
  expect(Object.keys(commands)).toEqual(['types', name]);
});

describe('CI', () => {
  const workflow = (...jobs: object[]) => ({
    '.github/workflows/ci.yml': JSON.stringify({ on: ['pull_request'], jobs: { ...jobs } }),
  });
  const steps = (...commands: string[]) => ({ steps: commands.map((run) => ({ run })) });

  test('names the commands that no gate covers', () => {
    const { notes } = init({
      'package.json': manifest({ test: 'jest', cover: 'jest --coverage', deps: 'knip' }),
      ...workflow(steps('npm ci\nnpm run cover && npm run deps', 'echo done'), {
        steps: [{ uses: 'crate-ci/typos@v1' }],
      }),
      '.github/workflows/broken.yml': 'on: [',
      '.gitlab-ci.yml': 'a: { script: [cd docs, npx prettier -c .] }',
    });
    expect(notes).toEqual([
      'No gate covers these commands of .github/workflows/ci.yml: `npm run deps`, `crate-ci/typos`. Add any that you need to qgate.yaml.',
      'No gate covers these commands of .gitlab-ci.yml: `npx prettier -c .` in docs. Add any that you need to qgate.yaml.',
      '.github/workflows/broken.yml is not valid YAML, so the commands and services in it may have been missed.',
    ]);
  });

  test('reads the tasks of a matrix, and names no expression as a command', () => {
    const matrix = { task: ['npm test', 'npm run deps'], include: [{ script: 'size' }] };
    const { notes } = init({
      'package.json': manifest({ test: 'jest', deps: 'knip', size: 'size-limit' }),
      ...workflow({
        strategy: { matrix },
        ...steps(
          ...['{{ matrix.task }}', '{{ inputs.extra }}'].map((each) => `$${each}`),
          `npm run $\{{ matrix.script }}`,
        ),
      }),
    });
    expect(notes).toEqual([
      'No gate covers these commands of .github/workflows/ci.yml: `npm run deps`, `npm run size`. Add any that you need to qgate.yaml.',
    ]);
  });

  test.each([
    ['build.gradle', '', './gradlew clean build javadoc -x spotbugsMain', '`./gradlew javadoc`'],
    ['build.gradle', "id 'checkstyle'", 'gradle :app:check', '`gradle :app:check # with checkstyle`'],
    ['pom.xml', '', 'mvn -B -P ci -D a=b verify checkstyle:check', '`mvn checkstyle:check`'],
    ['pom.xml', '', 'mvn clean install', undefined],
  ])('names the goals that go beyond the tests of %s %s in %j', (file, text, command, shown) => {
    const { notes } = init({ [file]: text, ...workflow(steps(command)) }, 'mvn gradle');
    expect(notes).toEqual(
      shown
        ? [
            `No gate covers these commands of .github/workflows/ci.yml: ${shown}. Add any that you need to qgate.yaml.`,
          ]
        : [],
    );
  });

  test.each([
    [[{ services: { db: {} }, ...steps('pytest') }], false],
    [[steps('docker compose up -d db', 'bash scripts/test.sh')], false],
    [[{ services: { db: {} }, ...steps('pytest') }, steps('pytest')], true],
    [[{ services: { db: {} }, ...steps('npx jest') }], true],
  ])('keeps tests out of hooks only if they always get a service: case %#', (jobs, hook) => {
    const files = { 'pytest.ini': '', 'scripts/test.sh': 'coverage run -m pytest', ...workflow(...jobs) };
    expect(init(files).gates).toMatchObject([{ name: 'test', hook }]);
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

  test.each([
    { 'pyproject.toml': `${pyproject}[project.scripts]\napp = "app:main"` },
    { 'pyproject.toml': pyproject, 'setup.py': 'entry_points={"console_scripts": ["app=app:main"]}' },
  ])("puts the environment on the tests' PATH if the project installs a command: case %#", (files) => {
    expect(init({ ...venv, ...files }, 'python3').commands.test).toBe(
      `PATH="$PWD/.venv/bin:$PATH" .venv/bin/python -m ${PYTEST}`,
    );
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
    [
      {
        ...venv,
        'pyproject.toml': `[project]\noptional-dependencies.qa = ["pytest"]\n[dependency-groups]\nbase = ["clock>1"]\ntest = ["pytest", { include-group = "base" }]\n${pyproject}`,
      },
      'python3',
      /pip install -e '\.\[qa\]' pytest 'clock>1' ruff mypy$/,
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

  test('names a pyproject.toml that is not TOML', () => {
    expect(init({ 'pyproject.toml': '[project', 'pytest.ini': '' }).notes).toEqual([
      expect.stringContaining('not valid TOML'),
    ]);
  });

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
