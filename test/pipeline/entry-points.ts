import { join } from 'node:path';
// Hands one change to each way into qgate, through the built executable.
import { expect } from 'vitest';
import type { Decision } from '../../src/index.ts';
import type { Files } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { waitForLine } from '../support/processes.ts';
import { createProject } from '../support/project.ts';

export interface Change {
  config: object;
  files?: Files;
  /** Whether the person runs `qgate baseline` before the agent starts. */
  hasBaseline?: boolean;
  /** The folder in which qgate starts, if not the top. */
  folder?: string;
  /** The agent's work, as a shell line for the top of the repository. */
  edit: string;
}

type Project = ReturnType<typeof createProject>;

const EXIT_CODES = { pass: 0, suggest: 0, block: 1, approval: 3, unverified: 4 };

/** Each returns the last decision, having checked that the entry point acted on its outcome as it should. */
export const ENTRY_POINTS = {
  async 'check --since'(change: Change) {
    const project = await prepare(createProject(change.config, change.files), change);
    project.sh(change.edit);
    const decision = await project.decide(['check', '--since', 'HEAD']);
    expect(decision.exit).toBe(EXIT_CODES[decision.outcome]);
    expectUncommitted(project);
    return decision;
  },

  async hook(change: Change) {
    const project = await prepare(await createHookedProject(change.config, change.files), change);
    const cwd = join(project.path, change.folder ?? '');
    if (change.folder) await project.qgate(['trust']);
    await project.prompt(undefined, { cwd });
    project.sh(change.edit);
    const stop = async () => {
      const reply = await project.stop(undefined, { cwd });
      const decision = (await project.decisions()).at(-1);
      expect(reply.decision === 'block').toBe(decision.outcome === 'block');
      return decision;
    };
    const first = await stop();
    // An agent is sent back once over a weakened check before a person is asked.
    const isAskedToRestore = first.blockedBy === 'weakened-check' && change.config.integrity !== 'block';
    expect(first.outcome).not.toBe('approval');
    const decision = isAskedToRestore ? await stop() : first;
    expectUncommitted(project);
    return decision;
  },

  async run(change: Change) {
    const project = await prepare(createProject(change.config, change.files), change);
    return expectCommitOrRollback(project, await project.decide(run(change.edit)));
  },

  async observe(change: Change) {
    const config = { ...change.config, mode: 'observe' };
    const own = `${change.folder}/qgate.yaml`;
    const files = change.folder
      ? { ...change.files, [own]: `mode: observe\n${change.files[own]}` }
      : change.files;
    const project = await prepare(createProject(config, files), change);
    const decision = await project.decide(run(change.edit));
    expect(decision).toMatchObject({ exit: 0, enforced: false, attempt: null, approval: null });
    expectUncommitted(project);
    return decision;
  },

  async approve(change: Change) {
    const project = await prepare(createProject(change.config, change.files), change);
    const request = await park(project, change.edit);
    return expectCommitOrRollback(project, await project.decide(['approve', request]));
  },
} satisfies Record<string, (change: Change) => Promise<Decision>>;

/** The arguments of a run whose agent is a shell line. */
export const run = (edit: string) => [
  'run',
  '-m',
  'The task',
  '--',
  'sh',
  '-ec',
  `cd "$(git rev-parse --show-toplevel)"; ${edit}`,
];

/** Interrupts a run after its agent's edit, so that nothing has judged it. Returns the id of its request. */
export async function park(project: Project, edit: string): Promise<string> {
  const agent = `${edit}; echo > "$OUT/edited"; exec sleep 60`;
  const { child, finished } = project.start(['run', '--json', ...run(agent).slice(1)]);
  await waitForLine(project.out('edited'));
  child.kill('SIGINT');
  const decision = (await finished).json();
  expect(decision).toMatchObject({ outcome: 'unverified', approval: expect.any(String) });
  return decision.approval;
}

async function prepare<Kind extends Project>(
  project: Kind,
  { hasBaseline, folder = '' }: Change,
): Promise<Kind> {
  if (hasBaseline) expect(await project.qgate(['baseline'])).toMatchObject({ status: 0 });
  const cwd = join(project.path, folder);
  return {
    ...project,
    qgate: (args) => project.qgate(args, { cwd }),
    start: (args) => project.start(args, { cwd }),
    decide: (args) => project.decide(args, { cwd }),
  };
}

function expectUncommitted(project: Project): void {
  expect(project.git('log', '--format=%s')).toBe('start');
  expect(project.status()).not.toBe('');
}

function expectCommitOrRollback(project: Project, decision: Decision & { exit: number }): Decision {
  expect(decision.exit).toBe(EXIT_CODES[decision.outcome]);
  const isAccepted = decision.exit === 0;
  expect(decision).toMatchObject(
    isAccepted ? { commit: project.head() } : { commit: null, attempt: expect.any(String) },
  );
  expect(project.git('log', '--format=%s')).toBe(isAccepted ? 'The task\nstart' : 'start');
  expect(project.status()).toBe('');
  return decision;
}
