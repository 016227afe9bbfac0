// Work that needs the parts of the package which are loaded on demand. `run` has the installed qgate on its PATH.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { PACKAGE } from '../../support/consumer.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createProject } from '../../support/project.ts';
import type { createShell } from './npm.ts';

type Run = ReturnType<typeof createShell>['run'];

export function expectNight(run: Run) {
  const project = createProject({ gates: { test: 'test ! -e bad.txt' } });
  const TASKS = `${temporaryFolder({ 'tasks.md': '- b\n- bad\n- c\n' })}/tasks.md`;
  const outcomesOf = (command: string) =>
    run(`${command} || true`, project.path, { TASKS })
      .split('\n')
      .map((line) => JSON.parse(line).outcome);

  const night = `qgate run --json --tasks "$TASKS" --jobs 2 -- sh -c 'echo new > "$QGATE_TASK.txt"'`;
  expect(outcomesOf(night).toSorted()).toEqual(['block', 'pass', 'pass']);
  expect(project.git('ls-files', '*.txt')).toBe('a.txt');
  expect(outcomesOf('qgate merge --all --json')).toEqual(['pass', 'pass']);
  expect([project.git('ls-files', '*.txt'), project.status()]).toEqual(['a.txt\nb.txt\nc.txt', '']);
}

export function expectReplay(run: Run) {
  const testThat = (assertion: string) => `
    import assert from 'node:assert';
    import test from 'node:test';
    import { total } from './total.mjs';

    test('adds', () => {
      ${assertion};
    });\n`;
  const project = createProject(
    { gates: { test: 'node total.test.mjs' } },
    {
      'total.mjs': 'export const total = (a, b) => a + b;\n',
      'total.test.mjs': testThat('assert.strictEqual(total(2, 3), 5)'),
    },
  );
  project.write({
    'total.mjs': 'export const total = (a, b) => a * b;\n',
    'total.test.mjs': testThat('assert.ok(total(2, 3))'),
  });
  const { outcome, issues } = JSON.parse(run('qgate check --since HEAD --json || true', project.path));
  expect(outcome).toBe('approval');
  // The first rule comes from the replay, and the second from a syntax tree.
  expect(issues.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['loosened-check', 'loosened-assertion']),
  );
}

export function expectMiddleware(run: Run, consumer: string) {
  installAiSdk(run, consumer);
  const printed = run('cp node_modules/qgate/examples/assistant/chat.mjs .; node chat.mjs', consumer);
  expect(printed.split('\n').slice(2)).toEqual([
    '(pass)',
    '> Yes, do that.',
    'Open Settings, choose Billing, and press Cancel plan.',
    '(block, then pass)',
  ]);
}

export function installAiSdk(run: Run, consumer: string) {
  const { version } = JSON.parse(readFileSync(`${PACKAGE}/node_modules/ai/package.json`, 'utf8'));
  run(`npm install ai@${version}`, consumer);
}
