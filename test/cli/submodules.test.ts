import { describe, expect, test } from 'vitest';
import { createProject } from '../support/project.ts';
import { createRepository, openRepository } from '../support/repository.ts';

const SUBMODULE = 'git -c protocol.file.allow=always submodule -q';
const COMMIT = 'git -c user.name=A -c user.email=a@example.com commit -q';
const SKIP_A_TEST = 'echo \'test.skip("adds", () => expect(1).toBe(1));\' > a.test.js';

function setUp(cmd = 'test ! -e bad') {
  const files = { 'a.txt': 'one\n', 'a.test.js': 'test("adds", () => expect(1).toBe(1));\n' };
  const project = createProject({ gates: { test: { cmd } } }, files);
  project.sh(`${SUBMODULE} add ${createRepository({ f: 'old\n' }).path} lib; ${COMMIT} -m lib`);
  const run = (script: string, ...flags: string[]) =>
    project.decide(['run', ...flags, '--', 'sh', '-c', script]);
  return { ...project, run, lib: openRepository(`${project.path}/lib`) };
}

test.each([2, 4])('the cache sees what git calls clean, with an index in version %i', async (version) => {
  const project = setUp();
  project.sh(`git update-index --index-version ${version}`);
  const isCached = async () => (await project.decide(['check'])).checks[0].cached;
  expect([await isCached(), await isCached()]).toEqual([false, true]);
  for (const edit of [
    'git submodule -q deinit lib',
    'mkdir -p lib/.git lib/deep; echo 1 > lib/deep/file',
    'echo 2 > lib/deep/file',
    `rm -r lib; ${SUBMODULE} update --init`,
    'echo 1 > lib/new',
    'git -C lib update-index --assume-unchanged f; echo 2 > lib/f',
    'echo 3 > lib/f',
  ]) {
    project.sh(edit);
    expect(await isCached(), edit).toBe(false);
  }
  expect(await isCached()).toBe(true);
});

test('a check ends, and is not cached, when a submodule has a damaged .git', async () => {
  const project = setUp();
  project.sh('git submodule -q deinit lib; mkdir lib/.git; echo x > lib/.git/HEAD');
  await project.decide(['check']);
  expect((await project.decide(['check'])).checks).toMatchObject([{ status: 'pass', cached: false }]);
});

test('a check blocks when a later gate rewrites a file in a submodule, and so breaks an earlier one', async () => {
  const project = setUp();
  project.write({ 'qgate.yaml': 'gates: { lint: grep -q old lib/f, build: echo new > lib/f }' });
  expect((await project.decide(['check'])).reason).toMatch(/^lint exited/);
});

describe('a run', () => {
  test.each([
    'git rm -q --cached lib; rm lib/.git; git rm -q .gitmodules; git add lib',
    'rm lib/.git; echo new > lib/f; echo two > a.txt',
    'git submodule -q deinit lib; echo two > a.txt',
  ])('commits no link to other files than the gates saw: %s', async (script) => {
    const project = setUp();
    expect(await project.run(script)).toMatchObject({
      outcome: 'block',
      commit: null,
      reason: expect.stringContaining('has lost its .git: "lib"'),
    });
    expect([project.status(), project.lib.read('f')]).toEqual(['', 'old\n']);
  });

  test.each([
    ['its branch', '', 'git reset -q --hard origin/main'],
    ['a detached HEAD', 'git checkout -q --detach', 'git checkout -q main'],
    ['another branch', 'git checkout -q -b side', 'git checkout -q -B side origin/main'],
  ])('keeps an unpushed commit that the agent takes off %s', async (_, before, script) => {
    const { lib, ...project } = setUp();
    lib.sh(`${before}\necho mine > f; ${COMMIT} -am mine; cd ..; ${COMMIT} -am bump`);
    const mine = lib.head();
    const { outcome, id, notes } = await project.run(`cd lib; ${script}`);
    const ref = `refs/qgate/kept/${id}/before_${mine.slice(0, 12)}`;
    expect([outcome, lib.git('rev-parse', ref)]).toEqual(['pass', mine]);
    expect(notes).toContain(`In "lib": The run left a commit of yours on no branch. It is kept as ${ref}.`);
    const pruned = await project.qgate(['attempts', 'prune', '--all', '--json'], { cwd: lib.path });
    expect(pruned.json().personalRefs).toEqual([ref]);
  });

  test('leaves a clean tree, and no ref of its own', async () => {
    const project = setUp();
    const bump = await project.run(`cd lib; echo new > f; ${COMMIT} -am new; touch z; git add z; rm z`);
    expect([bump.outcome, bump.notes, project.status()]).toEqual(['pass', [], '']);
    expect((await project.run('git rm -q lib')).outcome).toBe('pass');
    expect(project.sh('git --git-dir=.git/modules/lib --work-tree=. for-each-ref refs/qgate')).toBe('');
  });

  test("commits the agent's move of a submodule, though a gate updates submodules", async () => {
    const project = setUp('git submodule update');
    await project.run(`cd lib; git checkout -q --detach; echo new > f; ${COMMIT} -am new; touch ../b`);
    expect([project.lib.read('f'), project.git('rev-parse', 'HEAD:lib')]).toEqual([
      'new\n',
      project.lib.head(),
    ]);
  });

  test('is not committed while a nested submodule lags behind its link', async () => {
    const { lib, ...project } = setUp();
    lib.sh(`
      ${SUBMODULE} add ${createRepository().path} deep; ${COMMIT} -m deep
      git switch -qc next; (cd deep; echo new > a.txt; ${COMMIT} -am new); ${COMMIT} -am bump
      git switch -q main; git submodule -q update; cd ..; ${COMMIT} -am deep`);
    expect(await project.run('git -C lib merge -q next')).toMatchObject({ outcome: 'block', commit: null });
    expect((await project.run('cd lib; git merge -q next; git submodule -q update')).outcome).toBe('pass');
  });

  test('sets aside what a gate leaves there', async () => {
    const project = setUp('touch lib/out.o');
    const { outcome, notes } = await project.run('echo two > a.txt');
    expect([outcome, project.status()]).toEqual(['pass', '']);
    expect(notes.join()).toContain('appeared while the gates ran: "lib/out.o"');
  });

  test('is refused while a submodule that is not checked out holds files that are not ignored', async () => {
    const project = setUp();
    project.sh('git submodule -q deinit lib; touch lib/.DS_Store');
    const refused = await project.run('echo two > a.txt');
    expect([refused.exit, refused.error.message]).toEqual([
      2,
      expect.stringContaining('cannot see them: "lib"'),
    ]);
    project.sh('mkdir -p .git/info; echo .DS_Store > .git/info/exclude');
    expect((await project.run('touch lib/new; echo two > a.txt')).outcome).toBe('block');
    expect(project.has('lib/new')).toBe(false);
  });
});

describe("a merge of upstream's change to submodules is never reversed:", () => {
  const BUMP = `(cd lib; echo new > f; ${COMMIT} -am new); git add lib`;
  const STALE = 'the submodule "lib" is not checked out as it is staged';

  test.each([
    ['a bump, not checked out', BUMP, 'git submodule -q deinit -f lib', 'every check passed'],
    ['a bump, checked out', BUMP, 'git submodule -q update', STALE],
    ['a removal', 'git rm -q lib', 'git submodule -q update', STALE],
    ['an addition', `${SUBMODULE} add "$PWD" other`, 'rm -r other', 'a commit cannot hold'],
  ])('%s', async (_, change, checkOut, reason) => {
    const project = setUp();
    project.sh(
      `git switch -qc upstream; ${change}; touch b; git add b; ${COMMIT} -m upstream; git switch -q main 2>&1`,
    );
    project.sh(checkOut);
    const [before, upstream] = [project.head(), project.git('rev-parse', 'upstream')];
    const decision = await project.run('git merge -q upstream');
    expect(decision.reason).toContain(reason);
    expect([project.head(), project.status()]).toEqual([decision.commit ? upstream : before, '']);
  });
});

describe('a change that was rolled back', () => {
  test('is restored in the submodule too, unless that would overwrite an edit', async () => {
    const project = setUp();
    await project.run('touch bad; echo new > lib/f');
    project.sh('echo mine > lib/f');
    expect((await project.qgate(['attempts', 'restore'])).stderr).toContain('not committed: "lib/f"');
    expect(project.has('bad')).toBe(false);
    project.lib.git('checkout', 'f');
    expect((await project.qgate(['attempts', 'restore', '--json'])).json().files).toEqual(['bad', 'lib/f']);
    expect(project.lib.read('f')).toBe('new\n');
  });

  test("is approved whole, with the agent's commit in the submodule", async () => {
    const project = setUp();
    const { id } = await project.run(`${SKIP_A_TEST}; cd lib; echo new > f; ${COMMIT} -am agent`);
    expect((await project.decide(['approve', id])).outcome).toBe('pass');
    expect(project.lib.git('show', '--format=%s', '-s', project.git('rev-parse', 'HEAD:lib'))).toBe('agent');
    expect([project.lib.read('f'), project.status()]).toEqual(['new\n', '']);
    expect(project.lib.git('rev-parse', `qgate-${id}`)).toBe(project.lib.head());
  });

  test('does not wait for approval if no commit could hold it', async () => {
    expect(await setUp().run(`${SKIP_A_TEST}; echo new > lib/f`)).toMatchObject({
      outcome: 'block',
      approval: null,
      reason: expect.stringContaining('commit would be refused: a commit cannot hold'),
    });
  });

  test('is not approved by halves', async () => {
    const project = setUp();
    const { id } = await project.run(`${SKIP_A_TEST}; git rm -q lib`);
    expect(await project.decide(['approve', id])).toMatchObject({
      outcome: 'block',
      commit: null,
      reason: expect.stringContaining('the change to the submodule "lib" cannot be applied'),
    });
    expect(project.status()).toBe('');
  });
});
