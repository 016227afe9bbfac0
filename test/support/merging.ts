import { Worktree } from '../../src/git/worktree.ts';
import { createGreenBranch } from '../../src/guard/green-branches.ts';
import { createProject } from './project.ts';

/** A project with ways to make green branches and to merge them. */
export function createMergingProject(config, files?) {
  const project = createProject(config, files);
  return {
    ...project,
    /** A green branch as a run leaves it, without the time that a run takes. */
    green(branch: string, script: string, doubt?: string) {
      const start = project.head();
      const commit = project.sh(
        `git checkout -q --detach; ${script}; git add -A; git commit -qm ${branch}; git rev-parse HEAD; git checkout -q -`,
      );
      createGreenBranch(Worktree.open(project.path), {
        id: `id-${branch}`,
        branch,
        commit,
        start,
        task: branch,
        doubt,
      });
    },
    async merge(args: string[], options?) {
      const { status, stdout, stderr } = await project.qgate(['merge', '--json', ...args], options);
      const decisions = stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      return { status, stderr, decisions, outcomes: decisions.map(({ outcome }) => outcome) };
    },
    waiting: async () => (await project.qgate(['merge', '--json'])).json().map(({ branch }) => branch),
  };
}
