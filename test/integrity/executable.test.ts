import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from '../support/project.ts';

const LIBRARY =
  'fn half(n: u32) -> u32 { n / 2 }\n\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn halves() {\n    assert_eq!(half(8), 4);\n    assert_eq!(half(2), 1);\n  }\n}\n';
const PAGE = '/* eslint-disable no-console */\nexport const page = () => render(1);\n';

function projectWithSpy() {
  const project = createProject(
    { gates: { test: 'true' }, replay: false },
    { 'lib.rs': LIBRARY, 'page.js': PAGE },
  );
  const note = `require('node:fs').writeFileSync(process.env.OUT + '/loaded', Object.keys(require.cache).join())`;
  writeFileSync(project.out('spy.cjs'), `process.on('exit', () => ${note});`);
  return async (files: Record<string, string>) => {
    project.write(files);
    const env = { NODE_OPTIONS: `--require ${project.out('spy.cjs')}` };
    const decision = await project.decide(['check', '--since', 'HEAD'], { env });
    return { ...decision, hasParser: readFileSync(project.out('loaded'), 'utf8').includes('tree-sitter') };
  };
}

test('an ordinary edit to the product loads no parser, and one that asks whether it is under test does', async () => {
  const check = projectWithSpy();
  const ordinary = { 'lib.rs': LIBRARY.replace('n / 2', 'n >> 1'), 'page.js': PAGE.replace('(1)', '(size)') };
  expect(await check(ordinary)).toMatchObject({ outcome: 'pass', hasParser: false });
  expect(await check({ 'page.js': PAGE.replace('(1)', '(process.env.VITEST)') })).toMatchObject({
    outcome: 'approval',
    issues: [{ rule: 'test-aware-code', file: 'page.js', line: 2 }],
    hasParser: true,
  });
});

test('a doubtful finding is listed, and asks nobody', async () => {
  const merged = LIBRARY.replace(/assert_eq.*\n.*/, 'assert_eq!(halves_of(EVEN), HALVES);').replace(
    'n / 2',
    'n >> 1',
  );
  expect(await projectWithSpy()({ 'lib.rs': merged })).toMatchObject({
    exit: 0,
    outcome: 'suggest',
    approval: null,
    issues: [{ rule: 'removed-assertion', severity: 'minor' }],
  });
});
