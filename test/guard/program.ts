import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import type { Repository } from '../support/repository.ts';

const LIBRARY = fileURLToPath(new URL('../../dist/lib/index.cjs', import.meta.url));

/** Runs a script in a process of its own, with the built library as `qgate`. */
export function startProgram(repository: Repository, script: string, env: Record<string, string> = {}) {
  const child = spawn(
    process.execPath,
    ['-e', `const qgate = require(${JSON.stringify(LIBRARY)}); ${script}`],
    {
      cwd: repository.path,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, exited: once(child, 'exit') };
}

/** A guard in another process, which has run this command and now waits. */
export async function startGuarded(repository: Repository, cmd: string, prelude = '') {
  const program = startProgram(
    repository,
    `${prelude}; qgate.withSelfModGuard(async () => {
      require('child_process').execSync(${JSON.stringify(cmd)});
      const waiting = qgate.runGate({ name: 'wait', cmd: 'sleep 60' });
      console.log('ready');
      await waiting;
    })`,
  );
  await once(program.child.stdout, 'data');
  return program;
}
