import { execSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/folder.ts';
import { eventually } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';
import { processesIn } from './scene.ts';

const KILLS = Number(process.env.FAULT_KILLS ?? 8);
const SEED = Number(process.env.FAULT_SEED ?? 1);
const KILLS_A_NIGHT = 2;
const TASKS = { 'green-1': 'pass', 'red-1': 'block', 'green-2': 'pass', 'green-3': 'pass' };

/** It notes each file once that is written, and so says what must not be lost. */
const AGENT = `
  write() { echo "$QGATE_AGENT" > "$1"; echo "$QGATE_TASK $QGATE_AGENT $1" >> "$OUT/ran"; }
  write a.txt
  git commit -qm 'first half' a.txt
  write "$QGATE_TASK"`;

test('a night survives SIGKILL, and so does its resuming', { timeout: 60_000 * (KILLS + 1) }, async () => {
  const thousandths = fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: 4 * KILLS });
  let spanMs = (await setNight().run()).livedMs;
  let kills = 0;

  while (kills < KILLS) {
    const night = setNight();
    // Each night's first kill has its own slice of the span, so that no stretch of it is spared.
    const share = (kills + (KILLS_A_NIGHT * (thousandths.pop() ?? 0)) / 1000) / KILLS;
    const first = await night.run(spanMs * share);
    if (first.signal === null) {
      spanMs = first.livedMs;
      continue;
    }
    kills++;
    const second = await night.run((spanMs * (1 - share) * (thousandths.pop() ?? 0)) / 1000);
    if (second.signal !== null) kills++;
    night.expectWhole(await night.run());
  }
});

test.for([
  ['its branch has been made', 'qgate: run'],
  ['its journal has ended, and no decision is recorded', '--no-deref'],
])('a task is not run again if it was killed when %s', async ([, lastCommand]) => {
  const git = execSync('command -v git', { encoding: 'utf8' }).trim();
  const bin = temporaryFolder({
    git: `#!/bin/sh
      "${git}" "$@" || exit
      case "$*" in *'${lastCommand}'*) [ -z "$("${git}" for-each-ref refs/qgate/green)" ] || kill -9 $PPID;; esac`,
  });
  chmodSync(`${bin}/git`, 0o755);
  const project = createProject({ gates: { test: 'true' } }, { 'a.txt': '', 'tasks.txt': 'only' });
  const args = ['run', '--tasks', 'tasks.txt', '--resume', 'sh', '-ec', AGENT];
  expect((await project.qgate(args, { env: { PATH: `${bin}:${process.env.PATH}` } })).signal).toBe('SIGKILL');
  const written = project.ran();
  expect(await project.decide(args)).toMatchObject({
    exit: 0,
    branch: 'qgate/only',
    noteCauses: ['recovered'],
  });
  expect(project.ran()).toEqual(written);
});

function setNight() {
  const project = createProject({ gates: { test: 'test ! -e red-1' } });
  project.write({ 'a.txt': 'mine\n', 'tasks.txt': Object.keys(TASKS).join('\n') });
  const checkout = () => [project.head(), project.status(), project.read('a.txt')];
  const before = checkout();
  const args = ['run', '--tasks', 'tasks.txt', '--jobs', '2', '--resume', '--json', 'sh', '-ec', AGENT];
  const home = project.out('home');
  const announced: string[] = [];

  return {
    async run(killAfterMs?: number) {
      const startedAt = performance.now();
      const { child, finished } = project.start(args, { env: { QGATE_HOME: home } });
      const timer =
        killAfterMs === undefined ? undefined : setTimeout(() => child.kill('SIGKILL'), killAfterMs);
      const result = await finished;
      clearTimeout(timer);
      const livedMs = performance.now() - startedAt;
      await eventually(() => [home, project.path].flatMap(processesIn)).toEqual([]);
      const decisions = result.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));
      announced.push(...decisions.map(({ id }) => id));
      return { ...result, livedMs, decisions };
    },

    expectWhole({ decisions, stderr }) {
      expect(Object.fromEntries(decisions.map(({ task, outcome }) => [task, outcome])), stderr).toEqual(
        TASKS,
      );
      // A task that had ended keeps its decision, and none gets a second branch.
      expect(new Set(announced)).toEqual(new Set(decisions.map(({ id }) => id)));
      expect(project.git('branch', '--format=%(refname:short)').split('\n')).toEqual([
        'main',
        'qgate/green-1',
        'qgate/green-2',
        'qgate/green-3',
      ]);
      for (const [task, id, file] of project.ran().map((line) => line.split(' '))) {
        const branch = decisions.find((decision) => decision.id === id)?.branch;
        expect(project.git('show', `${branch ?? `refs/qgate/attempts/${id}`}:${file}`), task).toBe(id);
      }
      expect(checkout()).toEqual(before);
      project.git('fsck', '--no-dangling');
    },
  };
}
