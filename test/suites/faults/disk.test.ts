// `npm run test:faults` gives these tests a mount namespace of their own.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../support/folder.ts';
import { type Plot, setScene, tally } from './scene.ts';

const PLOTS: Plot[] = ['green', 'red, measured, dirty'];
const SLOW = { timeout: 600_000 };

test.for(PLOTS)("the repository's disk fills during a %s run", SLOW, async (plot) => {
  const endings: string[] = [];
  for (const freePages of [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 28, 32, 48]) {
    const disk = mountDisk();
    const scene = setScene(plot, { path: join(disk.path, 'project') });
    disk.fill(freePages);
    const exit = await expectNoCrash(scene.startRun());
    await expectNoCrash(scene.startRecover());
    disk.free();
    endings.push(`${await scene.recover()} (exit ${exit})`);
  }
  console.log(`full repository, ${plot}: ${tally(endings)}`);
  expect(endings[0]).toBe('untouched (exit 2)');
  expect(endings.at(-1)).toBe(plot === 'green' ? 'committed (exit 0)' : 'rolled back (exit 1)');
});

test.for(PLOTS)("the home's disk fills during a %s run", SLOW, async (plot) => {
  const endings: string[] = [];
  for (const moment of [0, 8, 24, 40, 48, 'agentPrelude', 'gatePrelude']) {
    const disk = mountDisk();
    process.env.QGATE_HOME = join(disk.path, 'home');
    const scene = setScene(plot, typeof moment === 'string' ? { [moment]: disk.fillCommand } : {});
    if (typeof moment === 'number') disk.fill(moment);
    const exit = await expectNoCrash(scene.startRun());
    disk.free();
    endings.push(`${await scene.recover()} (exit ${exit})`);
  }
  console.log(`full home, ${plot}: ${tally(endings)}`);
  expect(endings[0]).toBe('untouched (exit 2)');
});

test.for(PLOTS)('a read-only home refuses a %s run', SLOW, async (plot) => {
  const scene = setScene(plot);
  const home = `${process.env.QGATE_HOME}`;
  mkdirSync(home);
  execFileSync('mount', ['--bind', '-o', 'ro', home, home]);
  const { status, stderr } = await scene.startRun().finished;
  execFileSync('umount', [home]);

  expect(status).toBe(2);
  expect(stderr).toContain('Make it writable');
  expect(await scene.recover()).toBe('untouched');
});

test.for(PLOTS)('the home turns read-only during a %s run', SLOW, async (plot) => {
  const scene = setScene(plot, { agentPrelude: 'mount --bind -o ro "$QGATE_HOME" "$QGATE_HOME"' });
  const { status, json } = await scene.startRun().finished;
  execFileSync('umount', [`${process.env.QGATE_HOME}`]);

  expect(json().notes.join()).toContain('did not reach the audit file: EROFS');
  expect([status, await scene.recover()]).toEqual(plot === 'green' ? [0, 'committed'] : [1, 'rolled back']);
});

function mountDisk() {
  const path = temporaryFolder();
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', path]);
  onTestFinished(() => void execFileSync('umount', ['--lazy', path]));
  const ballast = join(path, 'ballast');
  return {
    path,
    fill(freePages: number) {
      const { bavail, bsize } = statfsSync(path);
      writeFileSync(ballast, Buffer.alloc((bavail - freePages) * bsize));
    },
    /** It does nothing once the disk has been freed. */
    fillCommand: `[ -e ${path}/freed ] || cat /dev/zero >> ${ballast} 2>/dev/null || true`,
    free() {
      rmSync(ballast, { force: true });
      writeFileSync(join(path, 'freed'), '');
    },
  };
}

async function expectNoCrash({ finished }) {
  const { status, signal, stderr, json } = await finished;
  expect(signal).toBeNull();
  expect(json()?.error?.code, stderr).not.toBe('UNEXPECTED');
  return status;
}
