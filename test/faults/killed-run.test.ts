import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stoppedClock } from '../support/clock.ts';
import { waitForLine } from '../support/processes.ts';
import { createProject } from '../support/project.ts';

const AGENT = ['run', '--', 'sh', '-c', 'echo two > a.txt'];

test('recover waits for the git that a killed run left working', async () => {
  const project = createProject({ gates: { test: 'touch "$OUT/judged"; false' } });
  // The first git to read a.txt after the gate lingers until `recover` waits for it, or has wrongly gone on to its end.
  const linger = `if rm "$OUT/judged" 2>/dev/null; then
      echo waiting > "$OUT/git"
      until [ -e "$OUT/waiting" ] || [ ! -e .git/qgate/journal.json ]; do sleep 0.01; done
      cat a.txt > "$OUT/seen"
    fi; cat`;
  project.git('config', 'filter.slow.clean', linger);
  project.write({ '.git/info/attributes': 'a.txt filter=slow\n' });
  const run = project.start(AGENT);
  await waitForLine(project.out('git'));
  run.child.kill('SIGKILL');
  await run.finished;

  const env = stoppedClock({ waitingFile: project.out('waiting') });
  expect(await project.decide(['recover'], { env })).toMatchObject({ decision: { outcome: 'unverified' } });
  expect(await waitForLine(project.out('seen'))).toBe('two');
  expect(project.read('a.txt')).toBe('one\n');
});

test('recover clears the lock of a commit that was killed as it landed', async () => {
  const project = createProject({ gates: { test: 'true' } });
  project.sh('mkdir .git/hooks');
  const hook = '#!/bin/sh\ntouch .git/HEAD.lock; echo landed > "$OUT/git"; sleep 60\n';
  writeFileSync(join(project.path, '.git/hooks/post-commit'), hook, { mode: 0o755 });
  const run = project.start(AGENT);
  await waitForLine(project.out('git'));
  run.child.kill('SIGKILL');
  await run.finished;

  expect(await project.decide(['recover'])).toMatchObject({ decision: { commit: project.head() } });
  expect(project.has('.git/HEAD.lock')).toBe(false);
});
