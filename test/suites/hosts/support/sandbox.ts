import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { EXECUTABLE } from '../../../support/cli.ts';
import { type Files, temporaryFolder } from '../../../support/folder.ts';
import { createRepository } from '../../../support/repository.ts';

/**
 * A repository and an empty home, in which real agent programs run with none of our environment.
 * Add a host's own variables to `env`.
 */
export function createSandbox(files: Files) {
  refuseNetwork();
  const repository = createRepository(files);
  const home = temporaryFolder();
  const env: Record<string, string> = {
    HOME: home,
    TMPDIR: temporaryFolder(),
    PATH: [process.env.HOSTS_BIN, dirname(process.execPath), '/usr/bin', '/bin'].join(':'),
    LANG: 'C.UTF-8',
  };

  async function run([program, ...args]: string[], input = '') {
    const child = spawn(program, args, { cwd: repository.path, env, detached: true });
    onTestFinished(() => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    });
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ]);
    return { status, stdout, stderr, json: () => JSON.parse(stdout) };
  }
  const qgate = (args: string[]) => run([process.execPath, EXECUTABLE, ...args]);

  return { ...repository, home, env, run, qgate };
}

export type Sandbox = ReturnType<typeof createSandbox>;

function refuseNetwork() {
  const interfaces = readFileSync('/proc/net/dev', 'utf8').match(/\S+(?=:)/g);
  if (interfaces?.join() !== 'lo' || !process.env.HOSTS_BIN) {
    throw new Error(
      `Agents run only with loopback alone, and here is ${interfaces}. Use npm run test:hosts.`,
    );
  }
}
