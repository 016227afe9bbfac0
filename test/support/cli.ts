import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const EXECUTABLE = fileURLToPath(new URL('../../dist/cli/qgate.cjs', import.meta.url));

const exactText = async (stream) => (await buffer(stream)).toString();

interface Options {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
}

/** Starts the built executable, for a test that signals it. */
export function startQgate(args: string[], { cwd, env, input }: Options) {
  const child = spawn(process.execPath, [EXECUTABLE, ...args], { cwd, env: { ...process.env, ...env } });
  child.stdin.on('error', () => {}).end(input);
  const finished = Promise.all([exactText(child.stdout), exactText(child.stderr), once(child, 'exit')]).then(
    ([stdout, stderr, [status, signal]]) => ({
      status,
      signal,
      stdout,
      stderr,
      json: () => JSON.parse(stdout),
    }),
  );
  return { child, finished };
}

/** Runs the built executable to its end. */
export function qgate(args: string[], options: Options) {
  return startQgate(args, options).finished;
}
