import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventually, waitForLine } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';
import { tally } from './scene.ts';

const KILLS = Number(process.env.FAULT_KILLS ?? 6);
const SEED = Number(process.env.FAULT_SEED ?? 1);

const TASKS = {
  left: 'echo new | tee a.txt m.txt z.txt left; rm gone.txt',
  right: 'touch right',
  last: 'mkdir deep; echo new > deep/file',
};

const CONFIG = { gates: { test: '! (test -f left && test -f right)' } };

/** Three green branches, of which the second is red on top of the first. */
async function spendNight() {
  const files = Object.fromEntries(['a', 'm', 'z', 'gone', 'mine'].map((name) => [`${name}.txt`, 'old\n']));
  const project = createProject(CONFIG, {
    ...files,
    '.gitignore': '*.log\n',
    '.gitattributes': 'm.txt filter=trap\n',
  });
  for (const [branch, script] of Object.entries(TASKS))
    expect((await project.decide(['run', '--branch', branch, '--', 'sh', '-ec', script])).exit).toBe(0);
  return project.path;
}

/** A copy of that repository, with uncommitted work of every kind. */
function setScene(night: string) {
  const project = createProject(CONFIG);
  project.sh(`rm -rf .git; cp -R "${night}/." .; rm -r .git/worktrees`);
  project.sh('echo staged > mine.txt; git add mine.txt; echo mine | tee mine.txt notes my.log');
  const look = () => [
    project.sh('git status --porcelain --ignored; git diff; git diff --cached; cat notes my.log'),
    project.git('rev-parse', ...Object.keys(TASKS)),
  ];
  const before = look();
  const merged = () => project.git('branch', '--merged', 'main', '--format=%(refname:short)').split('\n');
  return {
    ...project,
    merged,
    /** The checkout differs from its branch by the person's work and nothing else. */
    expectIntact: () => expect(look()).toEqual(before),
    async expectToFinish() {
      expect((await project.qgate(['merge', '--all'])).status).toBe(1);
      expect([merged(), look()]).toEqual([['last', 'left', 'main'], before]);
      expect((await project.qgate(['merge', '--json'])).json()).toMatchObject([{ branch: 'right' }]);
    },
    /** Runs a script when git is halfway through writing the checkout's files. */
    setTrap: (script: string) =>
      project.git(
        'config',
        'filter.trap.smudge',
        `if [ -f notes ] && [ ! -f "$OUT/sprung" ]; then echo > "$OUT/sprung"; ${script}; fi; cat`,
      ),
  };
}

test('a merge survives SIGKILL at any moment', { timeout: 1_800_000 }, async () => {
  const thousandths = fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: KILLS });
  const night = await spendNight();
  const endings: string[] = [];
  // The first merge outlives this, and so shows how long one takes.
  const spansMs = [600_000, 600_000];
  while (endings.length < KILLS) {
    const scene = setScene(night);
    // Each kill has its own slice of the span, counted from its end, so that no stretch of it is spared.
    const share = 1 - (endings.length + thousandths[endings.length] / 1000) / KILLS;
    const { child, finished } = scene.start(['merge', '--all']);
    // Every other kill is timed from the first decision, so that a busy machine cannot spare the later branches.
    const half = endings.length % 2;
    if (half === 1) await once(child.stdout, 'readable');
    const startedAt = performance.now();
    const timer = setTimeout(() => child.kill('SIGKILL'), spansMs[half] * share);
    const { signal } = await finished;
    clearTimeout(timer);
    if (signal !== 'SIGKILL') {
      spansMs[half] = performance.now() - startedAt;
      continue;
    }
    if (endings.length % 4 < 2) {
      expect((await scene.qgate(['recover'])).status).toBe(0);
      scene.expectIntact();
    }
    endings.push(`${scene.merged().length - 1} merged`);
    await scene.expectToFinish();
  }
  console.log(tally(endings));
  expect(new Set(endings).size).toBeGreaterThan(1);
});

test('the files follow the branch although qgate is killed between the two', async () => {
  const scene = setScene(await spendNight());
  scene.setTrap('while [ ! -f "$OUT/killed" ]; do sleep 0.02; done');
  const { child, finished } = scene.start(['merge', 'left']);
  await waitForLine(scene.out('sprung'));
  child.kill('SIGKILL');
  await finished;
  scene.sh(`touch ${scene.out('killed')}`);
  await eventually(() => scene.has('.git/qgate/merge/carried')).toBe(true);
  scene.expectIntact();
  expect((await scene.decide(['recover'])).decision).toMatchObject({ commit: scene.head(), branch: 'main' });
  await scene.expectToFinish();
});

test('recover brings the files up to the branch if git dies as it writes them', async () => {
  const scene = setScene(await spendNight());
  // Git leads a process group of its own, which the filter is in.
  scene.setTrap('kill -9 0');
  expect((await scene.qgate(['merge', 'left'])).stderr).toContain('index.lock');
  rmSync(join(scene.path, '.git/index.lock'));
  expect([scene.read('a.txt'), scene.read('z.txt')]).toEqual(['new\n', 'old\n']);

  scene.write({ 'z.txt': 'edited since\n' });
  expect((await scene.qgate(['recover'])).stderr).toContain('z.txt');
  expect(scene.read('z.txt')).toBe('edited since\n');
  scene.sh(`mv z.txt ${scene.out('z.txt')}`);
  expect((await scene.decide(['recover'])).decision).toMatchObject({ commit: scene.head() });
  scene.expectIntact();
  await scene.expectToFinish();
});
