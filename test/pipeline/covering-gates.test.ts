import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';
import { SUITE, suiteFiles } from '../support/suite.ts';
import { run } from './entry-points.ts';

const gatesOf = (name, cmd?) => JSON.stringify({ gates: { test: counted(name, cmd) } });
const PACKAGES = {
  'api/qgate.yaml': gatesOf('api', 'test ! -f broken'),
  'web/qgate.yaml': gatesOf('web'),
  'test/fixtures/qgate.yaml': 'broken: [',
  'old/qgate.yaml': JSON.stringify({ mode: 'off', gates: { test: 'false' } }),
};

test('a folder below judges the changes in it, with its configuration as it stood before them', async () => {
  const project = createProject({ gates: { test: counted('top') } }, PACKAGES);
  const decision = await project.decide(
    run('touch api/broken old/a test/fixtures/a; echo "gates: {}" > api/qgate.yaml'),
  );
  expect(decision).toMatchObject({ outcome: 'block', reason: 'api/test exited with code 1' });
  expect(project.ran().slice(0, 2)).toEqual(['top', 'api']);
  expect(decision.checks.map(({ name }) => name)).toEqual(['test', 'api/test']);
  expect((await project.decide(run('touch test/fixtures/a'))).outcome).toBe('pass');
});

test('so does one that only a fixer has touched', async () => {
  const format = { cmd: 'test -f api/broken', onFail: 'autofix', autofixCmd: 'touch api/broken' };
  const project = createProject({ gates: { format } }, PACKAGES);
  expect((await project.decide(run('touch b'))).reason).toBe('api/test exited with code 1');
});

test('the folder above excuses its old failures, and its stricter integrity holds', async () => {
  const project = createProject(
    { integrity: 'block', gates: { test: SUITE } },
    {
      ...suiteFiles('old fail', 'other pass'),
      'web/qgate.yaml': 'integrity: off\ngates: { test: "true" }',
      'web/a.test.js': "test('a', () => expect(1).toBe(1));",
    },
  );
  expect(await project.decide(run('rm web/a.test.js'), { cwd: join(project.path, 'web') })).toMatchObject({
    blockedBy: 'weakened-check',
    checks: [{ name: 'test' }, { name: '../test', excused: 1 }],
  });
});

test('a configuration that cannot be read leaves the change unverified', async () => {
  const project = createProject({ gates: { test: 'true' } }, { 'api/qgate.yaml': 'gates: [' });
  project.write({ 'api/a': '' });
  expect(await project.decide(['check', '--since', 'HEAD'])).toMatchObject({
    exit: 4,
    reason: expect.stringContaining('api/qgate.yaml'),
  });
});

test('a hook runs no gate that the person has not trusted, and says so', async () => {
  const project = await createHookedProject({ gates: { test: 'true' } }, PACKAGES);
  await project.prompt();
  project.write({ 'web/a': '' });
  expect((await project.stop()).systemMessage).toContain('web/qgate.yaml is not trusted');
  expect(project.ran()).toEqual([]);
});
