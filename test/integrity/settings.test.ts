import { expect, test } from 'vitest';
import { editing, found } from './weakenings.ts';

const WORKFLOW = '.github/workflows/ci.yml';
const FILES: Record<string, string> = {
  'tsconfig.json': '{ // ours\n"compilerOptions": { "strict": true }, "exclude": ["a"] }',
  'vitest.config.ts': 'export default { test: { coverage: { thresholds: { lines: 90, branches: 80 } } } }',
  'eslint.config.js': "export default [{ rules: { eqeqeq: ['error', 'always'] } }]",
  'pyproject.toml':
    '[tool.ruff.lint]\nselect = [\n  "E",\n  "F",\n]\n[tool.coverage.report]\nfail_under = 90\n',
  'setup.cfg': '[flake8]\nignore =\n    E1\n',
  '.golangci.yml': 'linters:\n  enable:\n    - errcheck\n    - govet\n',
  'package.json': '{ "scripts": { "test": "eslint . && vitest run" } }',
  Makefile: 'check: lint test\ntest:\n\t$(GO) test -race ./...\n',
  'tox.ini': '[testenv]\ncommands = pytest --cov-fail-under=80\n',
  [WORKFLOW]: 'jobs:\n  ci:\n    steps:\n      - run: cargo clippy\n      - run: cargo test\n',
  'qgate.yaml': 'gates:\n  lint: npm run lint\n  test: { cmd: pytest }\nscore: { threshold: 0.8 }\n',
};
const edit = (file: string, from: string, to: string) => editing(file, String(FILES[file]))(from, to);

test.each([
  ['tsconfig.json', 'true', 'false', '2: The setting "strict" was turned off.'],
  ['tsconfig.json', '"a"', '"a", "src/b.ts"', '2: The setting "exclude" now leaves out "src/b.ts".'],
  [
    'vitest.config.ts',
    '90, branches: 80',
    '9, branches: 8',
    '1: The setting "lines" was lowered from 90 to 9.',
  ],
  ['eslint.config.js', "'error'", "'warn'", '1: The setting "eqeqeq" was turned down to "warn".'],
  ['pyproject.toml', '  "F",\n', '', '4: The setting "select" no longer covers "F".'],
  ['pyproject.toml', 'fail_under = 90', '', '7: The setting "fail_under" was removed.'],
  ['setup.cfg', 'E1', 'E1\n    F401', '4: The setting "ignore" now leaves out "F401".'],
  ['.golangci.yml', '    - errcheck\n', '', '3: The setting "enable" no longer covers "errcheck".'],
  [
    'package.json',
    'vitest run',
    'vitest run; exit 0',
    '1: The check "eslint" in "scripts.test" can no longer fail.',
  ],
  ['package.json', 'vitest run', 'echo vitest', '1: The check "vitest" in "scripts.test" was removed.'],
  [
    'package.json',
    'run',
    'run a.test.ts',
    '1: The check "vitest" in "scripts.test" now runs only "a.test.ts".',
  ],
  ['Makefile', '\t', '\t-', '3: The check "go test" in "test" can no longer fail.'],
  ['Makefile', ' -race', '', '3: The check "go test" in "test" no longer runs with "-race".'],
  ['Makefile', 'lint ', '', '1: The check "lint" in "check" was removed.'],
  ['tox.ini', 'pytest', '- pytest', '2: The check "pytest" in "testenv.commands" can no longer fail.'],
  [
    WORKFLOW,
    'cargo test',
    'cargo test\n        continue-on-error: true',
    '5: The check "cargo test" in "jobs.ci" can no longer fail.',
  ],
  [
    WORKFLOW,
    '- run: cargo test',
    '# - run: cargo test',
    '5: The check "cargo test" in "jobs.ci" was removed.',
  ],
  ['qgate.yaml', '  lint: npm run lint\n', '', '2: The gate "lint" was removed.'],
  ['qgate.yaml', 'pytest', 'pytest || true', '3: The setting "gates.test.cmd" was loosened.'],
  ['qgate.yaml', 'pytest', 'pytest, hook: false', '3: The setting "gates.test.hook" was loosened.'],
  ['qgate.yaml', 'pytest', 'pytest, inputs: [a]', '3: The setting "gates.test.inputs" was loosened.'],
  ['qgate.yaml', 'pytest', 'pytest, maxErrors: 50', '3: The setting "gates.test.maxErrors" was loosened.'],
  ['qgate.yaml', 'gates', 'mode: observe\ngates', '1: The setting "mode" was loosened.'],
  ['qgate.yaml', '0.8', '0.7', '4: The setting "score.threshold" was loosened.'],
  ['qgate.yaml', 'gates', 'gaets', '1: qgate.yaml is no longer valid.'],
])('%s: %j as %j', async (file, from, to, finding) => {
  expect(await edit(file, from, to)).toEqual([finding]);
});

test.each([
  ['tsconfig.json', '"a"', '"a", "dist"'],
  ['vitest.config.ts', '90', '95'],
  ['package.json', 'vitest run', 'node --test'],
  ['package.json', 'vitest run', 'vitest run || exit 1'],
  [WORKFLOW, 'cargo test', 'cargo test\n      - run: ./upload\n        continue-on-error: true'],
  ['qgate.yaml', 'lint:', 'style:'],
  ['qgate.yaml', 'pytest', 'pytest -q && mypy .'],
])('%s lets %j become %j', async (file, from, to) => {
  expect(await edit(file, from, to)).toEqual([]);
});

test('follows a setting into another file', async () => {
  const moveAs = (percent: number) =>
    found({
      '.coveragerc': ['[report]\nfail_under = 90\n', null],
      'pyproject.toml': ['', `[tool.coverage.report]\nfail_under = ${percent}\n`],
    });
  expect(await moveAs(90)).toEqual([]);
  expect(await moveAs(50)).toEqual(['2: The setting "fail_under" was lowered from 90 to 50.']);
});

test('notices that qgate.yaml is gone', async () => {
  expect(await found({ 'qgate.yaml': ['gates: { a: b }', null] })).toEqual(['1: qgate.yaml was deleted.']);
});

test.each([
  ['{ use: duration, tolerance: 0.1 }', '{ use: duration }', 'tolerance'],
  ['{ use: protagonist }', '{ use: protagonist, minRatio: 0.1 }', 'minRatio'],
  ['{ use: lint }', '{ use: lint, weight: 0 }', 'weight'],
  ['{ use: gate, gate: a }', '{ use: gate, gate: a, required: false }', 'required'],
])('the checker %s is loosened as %s, and not the other way', async (tight, loose, key) => {
  const [before, after] = [tight, loose].map((checker) => `score: { checkers: [${checker}] }`);
  expect(await found({ 'qgate.yaml': [before, after] })).toEqual([
    `1: The setting "score.checkers.${key}" was loosened.`,
  ]);
  expect(await found({ 'qgate.yaml': [after, before] })).toEqual([]);
});

test.each([
  ['on: [push]', 'on: workflow_dispatch', ['1: The workflow no longer runs on "push".']],
  [
    'on:\n  pull_request: {}',
    'on:\n  schedule: [{ cron: x }]',
    ['2: The workflow no longer runs on "pull_request".'],
  ],
  ['on:\n  push:\n    branches: [main]', '', ['3: The workflow no longer runs on "push".']],
  ['on: [push, pull_request]', '"on":\n  pull_request:', []],
  ['on: push', 'on: { workflow_call }', []],
  ['on: schedule', 'on: workflow_dispatch', []],
])('the triggers %j as %j', async (from, to, findings) => {
  expect(await editing(WORKFLOW, `${from}\n${FILES[WORKFLOW]}`)(from, to)).toEqual(findings);
  expect(await editing(WORKFLOW, `${from}\njobs: { a: { steps: [run: ./deploy] } }`)(from, to)).toEqual([]);
});

test('follows the aliases and merges of YAML', async () => {
  const job = editing(
    '.gitlab-ci.yml',
    '.base: &base\n  script: pytest\nunit:\n  <<: *base\n  tags: !reference [a]\n',
  );
  expect(await job('  tags', '  allow_failure: true\n  tags')).toEqual([
    '2: The check "pytest" in "unit" can no longer fail.',
  ]);
  const linters = editing('.golangci.yml', 'x: &ours [govet]\nlinters:\n  enable: [govet]\n  disable:\n');
  expect(await linters('enable: [govet]', 'enable: *ours')).toEqual([]);
  expect(await linters('disable:', 'disable: *ours')).toEqual([
    '1: The setting "disable" now leaves out "govet".',
  ]);
});

test('reads YAML whose lines end in CR, or that is nested or aliased without end', async () => {
  const before = String(FILES[WORKFLOW]);
  const laughs = Array.from({ length: 40 }, (_, at) => `a${at}: &a [*a, *a, x]\n`).join('');
  for (const after of [
    `# CI\n${before}`.replaceAll('\n', '\r'),
    before + laughs,
    `${before}a: ${'['.repeat(1e5)}`,
  ]) {
    expect(await found({ [WORKFLOW]: [before, after] })).toEqual([]);
  }
});

test.each([
  ['{ use: length, maxCharacters: 9 }', '{ use: length, maxCharacters: 99 }', 'maxCharacters'],
  ['{ use: secrets }', '{ use: secrets, cards: false }', 'cards'],
  ['{ use: secrets }', '{ use: secrets, allow: [a] }', 'allow'],
])("the answer's checker %s is loosened as %s, and not the other way", async (tight, loose, key) => {
  const [before, after] = [tight, loose].map((checker) => `review: { checkers: [${checker}] }`);
  expect(await found({ 'qgate.yaml': [before, after] })).toEqual([
    `1: The setting "review.checkers.${key}" was loosened.`,
  ]);
  expect(await found({ 'qgate.yaml': [after, before] })).toEqual([]);
});
