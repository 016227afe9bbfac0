import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { narrowsWhen } from '../../src/config/narrows-when.ts';
import { PACKAGE } from '../support/consumer.ts';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';

const FILES = { 'README.md': '', 'src/a.txt': 'one\n', 'web/b.txt': 'one\n' };
const GATES = {
  test: { cmd: counted('test', 'grep -q one src/a.txt'), when: ['!**/*.md'] },
  web: { cmd: counted('web'), when: ['web/**'] },
};
const NOT_NEEDED = { status: 'skip', cause: 'not-needed' };

async function takeTurn(project, script: string) {
  await project.prompt();
  project.sh(script);
  await project.stop();
  return (await project.decisions()).at(-1);
}

describe('when', () => {
  test('spares the gates whose paths a turn left alone, and plain check runs them all', async () => {
    const project = await createHookedProject({ gates: GATES }, FILES);
    expect(await takeTurn(project, 'echo more > README.md')).toMatchObject({
      outcome: 'pass',
      reason: 'the change needed no gate (not needed: test, web)',
      checks: [NOT_NEEDED, NOT_NEEDED],
    });
    expect(await takeTurn(project, 'echo one more > src/a.txt')).toMatchObject({
      reason: 'every needed check passed (not needed: web)',
    });
    await takeTurn(project, 'git mv web/b.txt b.md; git commit -qam move');
    expect(project.ran()).toEqual(['test', 'test', 'web']);
    project.write({ 'README.md': 'again' });
    expect((await project.decide(['check'])).checks).toMatchObject([{ status: 'pass' }, { status: 'pass' }]);
  });

  test('does not let a later turn pass over a break', async () => {
    const project = await createHookedProject({ gates: GATES }, FILES);
    await project.qgate(['pause']);
    await takeTurn(project, 'echo broken > src/a.txt');
    await project.qgate(['resume']);
    const { outcome, checks } = await takeTurn(project, 'echo more > README.md');
    expect(['pass', 'suggest']).not.toContain(outcome);
    expect(checks[1]).toMatchObject(NOT_NEEDED);
  });

  test('holds for check --since, run and merge', async () => {
    const project = createProject({ gates: GATES }, FILES);
    const edit = ['--', 'sh', '-c', 'echo more >> README.md'];
    for (const args of [
      ['run', ...edit],
      ['check', '--since', 'HEAD~'],
      ['run', '--worktree', ...edit],
      ['merge', '--all'],
    ])
      expect(await project.decide(args)).toMatchObject({
        exit: 0,
        checks: expect.arrayContaining([expect.objectContaining(NOT_NEEDED)]),
      });
    expect(project.ran()).toEqual([]);
    expect(project.read('README.md')).toBe('more\nmore\n');
  });

  test('follows what a fixer edits', async () => {
    const fix = { cmd: 'grep -q two web/b.txt', onFail: 'autofix', autofixCmd: 'echo two > web/b.txt' };
    const project = createProject({ gates: { web: GATES.web, fix } }, FILES);
    await project.decide(['run', '--', 'sh', '-c', 'echo more > README.md']);
    expect(project.ran()).toEqual(['web']);
  });

  test.each([
    [undefined, ['src/**'], true],
    [['src/**', 'lib'], ['src/**'], true],
    [['src/**'], ['src/**', '!src/a'], true],
    [['!docs'], ['!docs', 'src/**'], true],
    [['src/**'], ['src/a/**'], true],
    [['src2/**'], ['src'], true],
    [['src/**'], undefined, false],
    [['src/a/*.ts'], ['src/**', 'lib'], false],
    [['src/**', '!docs'], ['!docs'], false],
  ])('from %j to %j narrows: %s', (before, after, narrows) => {
    expect(narrowsWhen(before, after)).toBe(narrows);
  });

  test('is a weakened check once narrowed', async () => {
    const project = createProject({ gates: GATES }, FILES);
    project.write({
      'qgate.yaml': JSON.stringify({ gates: { ...GATES, web: { ...GATES.web, when: ['web/a/**'] } } }),
    });
    expect((await project.decide(['check', '--since', 'HEAD'])).issues).toMatchObject([
      { rule: 'loosened-config', message: expect.stringContaining('gates.web.when') },
    ]);
  });

  test('is suggested by doctor for a slow gate, which also finds a glob that matches nothing', async () => {
    const project = createProject(
      { gates: { slow: 'true', web: { cmd: 'true', when: ['wbe/**', 'web'] } } },
      FILES,
    );
    await project.qgate(['check']);
    const database = new DatabaseSync(join(process.env.QGATE_HOME, 'store.db'));
    database.exec(`update decisions set body = json_set(body, '$.checks[0].durationMs', 180000)`);
    database.close();
    const { diagnoses } = await project.decide(['doctor']);
    expect(diagnoses.filter(({ subject, status }) => subject === 'gates' && status !== 'ok')).toMatchObject([
      { finding: expect.stringContaining('slow last took 3m'), cure: expect.stringContaining('when:') },
      { finding: expect.stringContaining('"wbe/**"') },
    ]);
  });
});

describe('$QGATE_BASE', () => {
  test('is in the cache key of a gate whose script names it, and is unset without a base', async () => {
    const project = createProject(
      { gates: { chooses: 'sh test.sh', other: counted('other') } },
      { ...FILES, 'test.sh': 'echo "base=$QGATE_BASE" >> "$OUT/ran"' },
    );
    const first = project.head();
    project.sh('echo two > src/a.txt; git commit -qam two; echo three > src/a.txt');
    for (const ref of ['HEAD', 'HEAD', 'HEAD~']) await project.qgate(['check', '--since', ref]);
    await project.qgate(['check'], { env: { QGATE_BASE: first } });
    expect(project.ran()).toEqual([`base=${project.head()}`, 'other', `base=${first}`, 'base=']);
  });

  test('lets Vitest choose, through commits and uncommitted edits, and misses no break', async () => {
    const testOf = (name) =>
      `import value from './${name}.js';\ntest('${name}', () => expect(value).toBe(1));\n`;
    const vitest = join(PACKAGE, 'node_modules/vitest/vitest.mjs');
    const flags = ['--globals', '--reporter=junit', '--outputFile=$QGATE_REPORT', '--changed=$QGATE_BASE'];
    const project = await createHookedProject(
      { gates: { test: { cmd: ['node', vitest, 'run', ...flags] } } },
      {
        '.gitignore': 'node_modules',
        'README.md': '',
        'a.js': 'export default 1;\n',
        'b.js': 'export default 1;\n',
        'a.test.js': testOf('a'),
        'b.test.js': testOf('b'),
      },
    );
    expect((await project.decide(['check'])).outcome).toBe('pass');
    expect(await takeTurn(project, 'echo "export default 2 - 1;" > a.js')).toMatchObject({
      outcome: 'pass',
      issues: [],
      checks: [{ status: 'pass' }],
    });
    project.sh('git commit -qam a');
    expect(await takeTurn(project, 'echo more > README.md')).toMatchObject({
      outcome: 'pass',
      checks: [NOT_NEEDED],
    });
    expect(await takeTurn(project, 'echo "export default 2;" > b.js; git commit -qam b')).toMatchObject({
      outcome: 'block',
      reason: 'test has 1 failing test',
    });
  }, 120_000);
});
