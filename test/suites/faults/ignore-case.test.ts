// `npm run test:faults` gives these tests a mount namespace of their own.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findAttempt } from '../../../src/guard/attempts/attempts.ts';
import { restoreAttempt } from '../../../src/guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../../src/guard/guard.ts';
import { attemptChanges, rollBackScript } from '../../guard/state.ts';
import { qgate } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { eventually } from '../../support/processes.ts';
import { openRepository, type Repository } from '../../support/repository.ts';

const FILE_SYSTEM = fileURLToPath(new URL('ignore-case-fs.py', import.meta.url));
const SLOW = { timeout: 300_000 };

async function createOnMount(system = 'macOS') {
  const [backing, mountPoint] = [temporaryFolder(), temporaryFolder()];
  mkdirSync(`${backing}/project`);
  spawn('/usr/bin/python3', [FILE_SYSTEM, backing, mountPoint, system], { stdio: 'inherit' });
  await eventually(() => existsSync(`${mountPoint}/PROJECT`)).toBe(true);
  onTestFinished(() => void execFileSync('umount', ['--lazy', mountPoint]));

  const repository = openRepository(`${mountPoint}/project`);
  repository.sh(`
    git init -q -b main --template=; git config user.name Test; git config user.email test@example.com
    mkdir lib; echo a > a.txt; echo b > lib/b.txt; echo mine > lib/x.log; echo '*.log' > .gitignore
    echo 'gates: {test: "true"}' > qgate.yaml; git add -A; git commit -qm start`);
  expect(repository.git('config', 'core.ignoreCase')).toBe('true');
  return repository;
}

const committedFiles = (repository: Repository) =>
  repository.sh('git ls-tree -r --name-only HEAD | grep -i txt').split('\n');

test.for([
  ['mv a.txt A.txt', ['A.txt', 'lib/b.txt']],
  ['git mv a.txt A.txt; git commit -qm own; echo more >> A.txt', ['A.txt', 'lib/b.txt']],
  ['mv lib other; mv other Lib; touch Lib/c.txt', ['Lib/b.txt', 'Lib/c.txt', 'a.txt']],
] as const)('a run commits `%s`', SLOW, async ([script, files]) => {
  const repository = await createOnMount();
  const { status } = await qgate(['run', '--', 'sh', '-ec', script], { cwd: repository.path });
  expect([status, committedFiles(repository), repository.status()]).toEqual([0, files, '']);
});

test.for(['macOS', 'Linux'])(
  'a change of case is rolled back, restored and committed, as on %s',
  SLOW,
  async (system) => {
    const repository = await createOnMount(system);
    rollBackScript(repository, 'mv a.txt b; mv b A.txt; echo more >> A.txt; mv lib other; mv other LIB');
    expect(attemptChanges(repository)).toBe('A A.txt\nA LIB/b.txt\nD a.txt\nD lib/b.txt');

    const guard = beginGuard({ repo: repository.path });
    restoreAttempt(repository.path, findAttempt(repository.path));
    await guard.commit({ message: 'green' });
    guard.release();
    expect(committedFiles(repository)).toEqual(['A.txt', 'LIB/b.txt']);
    expect(repository.sh('git show HEAD:A.txt; cat LIB/x.log')).toBe('a\nmore\nmine');
  },
);

test(
  "a name that differed from git's before the run is committed only if the agent stages it",
  SLOW,
  async () => {
    const repository = await createOnMount();
    repository.sh('mv a.txt A.txt; mv lib other; mv other Lib');
    rollBackScript(repository, 'rm A.txt; echo more >> Lib/b.txt');
    expect(attemptChanges(repository)).toBe('D a.txt\nM lib/b.txt');

    const guard = beginGuard({ repo: repository.path });
    repository.sh('git mv a.txt A.txt');
    await guard.commit({ message: 'green' });
    guard.release();
    expect(committedFiles(repository)).toEqual(['A.txt', 'lib/b.txt']);
  },
);
