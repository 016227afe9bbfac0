// BENCH_ROUNDS sets the number of rounds.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ratio, timeInterleaved } from '../support/measure.mjs';
import { BARE_NODE, createSandbox, QGATE } from '../support/sandbox.mjs';

export const title = 'Tasks: workspaces, and a night of runs';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const EDIT = 'echo "// $QGATE_TASK" >> src/module-0/file-0.js';

export async function* measure() {
  const [small, large] = [createSandbox(100), createSandbox(5000)];
  yield* warmWorkspace(large);

  for (const [files, sandbox, limit] of [
    ['100', small, 1.6],
    ['5,000', large, undefined],
  ]) {
    const times = await timeInterleaved({ night: night(sandbox, 8, `sleep 2; ${EDIT}`) }, ROUNDS, 1);
    yield ratio(`8 tasks of 2 s at --jobs 4, ${files} files`, times.night, 4000, limit);
  }

  const times = await timeInterleaved(
    { few: night(small, 8, EDIT), many: night(small, 80, EDIT) },
    Math.min(ROUNDS, 3),
    0,
  );
  // Ten times the tasks may take a tenth more than ten times as long, which is about the noise.
  yield ratio('8 to 80 tasks that take no time', times.many, times.few, 11);
  yield gitProcesses(small);
}

/** Both times run from the start of qgate, in a workspace whose last task edited a file. */
async function* warmWorkspace(sandbox) {
  const [node, ...args] = [...QGATE, 'run', '--worktree', '--', 'sh', '-c', `echo ready; ${EDIT}`];
  const options = { cwd: sandbox.repo, env: sandbox.env };
  // A run from a folder that the commit lacks is refused as soon as its workspace is ready.
  const uncommitted = join(sandbox.repo, 'uncommitted');
  mkdirSync(uncommitted);
  let finished;
  const { bare, ready, working } = await timeInterleaved(
    {
      working: {
        before: () => sandbox.run([node, ...args]),
        run() {
          const child = spawn(node, args, options);
          finished = once(child, 'exit').then(([status]) => assert.equal(status, 0));
          const hasSpoken = new Promise((resolve) =>
            child.stderr.on('data', (chunk) => /^ready$/m.test(chunk) && resolve()),
          );
          return Promise.race([hasSpoken, finished]);
        },
      },
      bare: { before: () => finished, run: () => sandbox.run(BARE_NODE) },
      ready: {
        run: () =>
          assert.match(
            `${spawnSync(node, args, { ...options, cwd: uncommitted }).stderr}`,
            /holds no committed file/,
          ),
      },
    },
    2 * ROUNDS,
    1,
  );
  yield ratio('warm workspace, 5,000 files, in Node starts', ready, bare, 10);
  yield ratio('the same, and a checkpoint, to the agent', working, bare);
}

function night(sandbox, count, script, prefix = []) {
  const input = Array.from({ length: count }, (_, index) => `Task ${index}\n`).join('');
  const command = [...prefix, ...QGATE, 'run', '--tasks', '-', '--jobs', '4', '--json', 'sh', '-c', script];
  const forgetBranches = `git for-each-ref --format='delete %(refname)' refs/heads/qgate refs/qgate/green | git update-ref --stdin`;
  return {
    before: () => sandbox.run(['sh', '-c', forgetBranches]),
    run: () => assert.equal(sandbox.run(command, { input }).stdout.match(/"outcome":"pass"/g).length, count),
  };
}

/** A count, unlike a time, is the same on a busy machine. */
function gitProcesses(sandbox) {
  const trace = join(sandbox.top, 'trace');
  const { before, run } = night(sandbox, 8, EDIT, ['env', `GIT_TRACE=${trace}`]);
  before();
  run();
  const value = readFileSync(trace, 'utf8').match(/trace: built-in: git /g).length / 8;
  return { label: 'git processes for each task', value, unit: '' };
}
