import { expect, test } from 'vitest';
import { createMergingProject } from '../../support/merging.ts';

test('the branch stays if a tip moves or the files cannot follow, and an amended start is left behind', async () => {
  const project = createMergingProject({
    gates: { test: { cmd: 'cd "$CHECKOUT" && eval "$MEANWHILE"', cache: false } },
  });
  project.green('work', 'touch b', 'its run was killed');
  project.sh('git commit -q --amend -m amended');
  // A path in a variable is turned to the workspace, so the gate reaches the checkout through a link.
  project.sh(`ln -s "$PWD" ${project.out('checkout')}`);
  const merge = async (MEANWHILE) =>
    (await project.merge(['id-w'], { env: { CHECKOUT: project.out('checkout'), MEANWHILE } })).decisions[0]
      .reason;

  expect(await merge('git commit -q --allow-empty -m mine')).toContain('main moved');
  expect(await merge('git branch -f work $(git commit-tree -m more -p work work:)')).toContain('work moved');
  expect(await merge('touch .git/index.lock')).toContain('git would not move main');
  project.sh('rm .git/index.lock');
  expect([project.git('log', '--format=%s'), project.status()]).toEqual(['mine\namended', '']);
  expect(await merge('true')).toBe('every check passed');
  expect([project.git('log', '--format=%s'), project.status(), project.has('b')]).toEqual([
    'work\nmine\namended',
    '',
    true,
  ]);
});

test('a test that passes only on a rerun lands only with a branch that a person has named despite its doubt', async () => {
  const gate = `if [ -f b ] && mkdir "$OUT/$(cat b)"; then failure='<failure message="no"/>'; fi
    echo "<testsuite><testcase name='a'>$failure</testcase></testsuite>" > "$QGATE_REPORT"; test -z "$failure"`;
  const project = createMergingProject({ gates: { test: gate } });
  project.green('sure', 'echo sure > b');
  project.green('flaky', 'echo flaky > b', 'a test failed, and passed on a rerun');
  expect((await project.merge(['--all'])).outcomes).toEqual(['block']);
  expect((await project.merge(['flaky'])).decisions).toMatchObject([
    { outcome: 'suggest', commit: project.head() },
  ]);
});
