import { expect, test } from 'vitest';
import { beginGuard } from '../../src/guard/guard.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createProject } from '../support/project.ts';
import { createRepository, type Repository } from '../support/repository.ts';

const refsOf = (repository: Repository) =>
  repository
    .git('for-each-ref', '--format=%(refname:short) %(subject)', 'refs/heads', 'refs/tags')
    .split('\n');
const commit = (subject: string) => `git commit -q --allow-empty -m ${subject}`;

/** A script that works in a worktree of its own, and then removes it. */
function inPassingWorktree(flags: string, script: string) {
  const folder = `${temporaryFolder()}/linked`;
  return `git worktree add -q ${folder} ${flags}; (cd ${folder}; ${script}); git worktree remove ${folder}`;
}

test('a red run leaves and names the branch that was finished in a worktree since removed', async () => {
  const project = createProject({ gates: { test: 'test ! -e bug' } });
  const script = `${inPassingWorktree('-b finished', commit('theirs'))}
    git checkout -qb mine; touch bug; git add bug; ${commit('mine')}; git tag made; git checkout -q --detach`;
  const { exit, notes } = await project.decide(['run', '--', 'sh', '-ec', script]);
  expect([exit, refsOf(project)]).toEqual([1, ['finished theirs', 'main start']]);
  expect(notes).toContainEqual(expect.stringMatching(/not undone.*: "refs\/heads\/finished"\.$/));
});

test("looking at, merging or building on another's branch does not make it the run's", () => {
  const repository = createRepository();
  repository.sh('git branch old');
  const guard = beginGuard({ repo: repository.path });
  repository.sh(`
    ${inPassingWorktree('old', `${commit('grown')}; git tag -am release v1; echo x > a.txt; git stash -qm theirs`)}
    ${inPassingWorktree('-b pushed', `${commit('pushed')}; git update-ref refs/remotes/origin/pushed HEAD`)}
    ${inPassingWorktree('-b built', commit('theirs'))}
    git merge -q pushed; git checkout -q pushed; git checkout -q built; ${commit('more')}`);
  guard.rollBack({ reason: 'red' });
  expect(refsOf(repository)).toEqual([
    'built more',
    'main start',
    'old grown',
    'pushed pushed',
    'v1 release',
  ]);
  expect(repository.git('stash', 'list', '--format=%gs')).toBe('On old: theirs');
});

test.each(['rolled back', 'committed'])(
  'beside another worktree, a run that is %s keeps the commit of a ref that anyone may have deleted',
  async (ending) => {
    const repository = createRepository();
    const linked = `${temporaryFolder()}/linked`;
    repository.sh(`
      git worktree add -qd ${linked}; git branch done $(git commit-tree -m done HEAD:)
      echo mine > a.txt; git stash -qm mine`);
    const guard = beginGuard({ repo: repository.path });
    repository.sh(`echo agent > a.txt; cd ${linked}; git branch -qD done; git tag v1; git stash pop -q`);
    const result =
      ending === 'committed' ? await guard.commit({ message: 'x' }) : guard.rollBack({ reason: 'red' });
    guard.release();

    expect(repository.sh('git branch --list done; git tag; git stash list')).toBe('v1');
    const kept = ('notes' in result ? result.notes : []).flatMap(
      (note) => /refs\/qgate\S+\w/.exec(note) ?? [],
    );
    expect(kept.map((ref) => repository.git('log', '-1', '--format=%s', ref))).toEqual([
      'done',
      'On main: mine',
    ]);
  },
);

test('commits are known as its own however the run made them, and with another worktree there', () => {
  const repository = createRepository();
  repository.sh(`git worktree add -qd ${temporaryFolder()}/linked`);
  const guard = beginGuard({ repo: repository.path });
  repository.sh(`
    add() { touch $1; git add $1; git commit -qm $1; }
    git checkout -qb one; add a; git commit -q --amend -m amended
    git checkout -qb two main; add b; git cherry-pick one; git revert --no-edit HEAD
    git checkout -qb three main; add c; git rebase -q one; git merge -q --no-edit two
    echo x > a.txt; git stash -q
    git checkout -qb four main; git format-patch -1 --stdout one | git am -q; git checkout -q --orphan five`);
  expect(guard.rollBack({ reason: 'red' }).notes.join()).not.toContain('not undone');
  expect([refsOf(repository), repository.git('stash', 'list')]).toEqual([['main start'], '']);
});
