import fc from 'fast-check';
import { expect, test } from 'vitest';
import { restoreAttempt } from '../../src/guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../src/guard/guard.ts';
import { filesIn, promisedState } from '../guard/state.ts';
import { createRepository, type Repository } from '../support/repository.ts';
import { effort, PATIENCE } from './effort.ts';
import { agentsStep, edit, ignoredFile, personsStep, take } from './random-steps.ts';

const story = fc.record({
  committed: fc.array(edit, { minLength: 1, maxLength: 8 }),
  uncommitted: fc.array(personsStep, { maxLength: 6 }),
  ignored: fc.array(ignoredFile, { maxLength: 2 }),
  agent: fc.array(agentsStep, { minLength: 1, maxLength: 10 }),
});

test('a rollback gives back the first tree, and a restore the second', PATIENCE, () => {
  const roundTrip = fc.property(story, ({ committed, uncommitted, ignored, agent }) => {
    const repository = createRepository({ '.gitignore': '*.log\n' });
    const { path } = repository;
    for (const step of committed) take(path, step);
    commitAll(repository);
    for (const step of [...uncommitted, ...ignored]) take(path, step);
    const first = promisedState(repository);

    const guard = beginGuard({ repo: path, allowDirty: true });
    for (const step of agent) take(path, step);
    const second = filesIn(Buffer.from(path));
    // Ignored files are not backed up.
    fc.pre(first.files.filter((row) => row.includes('x.log')).every((row) => second.includes(row)));

    const { attempt, notes } = guard.rollBack({ reason: 'red' });
    // Without the reflog, nothing shows that a branch is the agent's.
    const hasErasedLog = agent.some((step) => 'line' in step && step.line.includes('reflog expire'));
    fc.pre(!(hasErasedLog && notes.some((note) => note.includes('not undone'))));
    expect(promisedState(repository)).toEqual(first);

    // A restore never overwrites an uncommitted edit.
    commitAll(repository);
    if (attempt) expect(restoreAttempt(path, attempt).conflicts).toEqual([]);
    expect(asGitKeeps(filesIn(Buffer.from(path)))).toEqual(asGitKeeps(second));
  });
  fc.assert(roundTrip, { ...effort(6), endOnFailure: true });
});

function commitAll(repository: Repository) {
  repository.sh('git add -A; git commit -q --allow-empty -m mine');
}

/** Git keeps no folders, and of the permissions only whether a file can be run. */
function asGitKeeps(files: string[]) {
  return files.filter((row) => !row.endsWith('/')).map((row) => row.replace(/ 100[46]\d\d /, ' 100644 '));
}
