import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { qgate, startQgate } from './cli.ts';
import { type Files, temporaryFolder } from './folder.ts';
import { createRepository } from './repository.ts';

/**
 * A repository with a committed `qgate.yaml`. Commands get `$OUT`, a folder outside it, in which
 * they can leave word of what they did.
 */
export function createProject(config: object, files: Files = { 'a.txt': 'one\n' }) {
  const repository = createRepository({ ...files, 'qgate.yaml': JSON.stringify(config) });
  const out = temporaryFolder();
  const place = (options = {}) => ({ cwd: repository.path, ...options, env: { OUT: out, ...options.env } });
  return {
    ...repository,
    out: (file: string) => join(out, file),
    /** The lines that commands have appended to `$OUT/ran`. */
    ran: () =>
      existsSync(join(out, 'ran')) ? readFileSync(join(out, 'ran'), 'utf8').trim().split('\n') : [],
    qgate: (args: string[], options?) => qgate(args, place(options)),
    start: (args: string[], options?) => startQgate(args, place(options)),
    /** Runs a command with `--json`, and returns what it printed with its exit code. */
    async decide([command, ...rest]: string[], options?) {
      const { status, json } = await qgate([command, '--json', ...rest], place(options));
      return { exit: status, ...json() };
    },
  };
}

/** A gate's command that notes each of its runs. */
export const counted = (name: string, cmd = 'true') => `echo ${name} >> "$OUT/ran"; ${cmd}`;
