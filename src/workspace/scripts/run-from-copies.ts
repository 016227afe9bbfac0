import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { toRaw } from '../../git/raw-path.ts';
import {
  type Command,
  type CommandOptions,
  type CommandResult,
  runCommand,
} from '../../process/run-command.ts';
import { type CopiedScripts, findEdited, redirect } from './copy-scripts.ts';

interface Options extends Pick<CommandOptions, 'timeoutMs' | 'stdin' | 'signal'> {
  scripts: CopiedScripts;
  /** Where to run, from the top of the tree. */
  folder: string;
}

/**
 * Runs a command in a temporary folder that stands for the project and holds only the copies of its scripts.
 * Returns its result, and the files that it wrote there, which are removed with the folder.
 */
export async function runFromCopies(
  command: Command,
  { scripts, folder, ...options }: Options,
): Promise<CommandResult & { discarded: string[] }> {
  const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'qgate-notify-')));
  // One level down, what is written beside the project is found and removed too.
  const top = join(temporary, 'project');
  const cwd = join(top, folder);
  const turn = (text: string) => redirect(text, scripts.top, top);
  try {
    mkdirSync(cwd, { recursive: true });
    const files: CopiedScripts['files'] = {};
    for (const [path, { content: copied, isExecutable }] of Object.entries(scripts.files)) {
      const content = copied.includes('\0') ? copied : redirect(copied, toRaw(scripts.top), toRaw(top));
      files[path] = { content, isExecutable };
      mkdirSync(dirname(join(top, path)), { recursive: true });
      writeFileSync(join(top, path), content, { encoding: 'latin1', mode: isExecutable ? 0o700 : 0o600 });
    }

    // `npx` and an active Python environment put the project's own programs and modules on such lists.
    const searchPaths = Object.entries(process.env).filter(([name]) => name.endsWith('PATH'));
    const env = Object.fromEntries(searchPaths.map(([name, value = '']) => [name, turn(value)]));
    const turned = typeof command === 'string' ? turn(command) : command.map(turn);
    const result = await runCommand(turned, { ...options, cwd, env: { ...env, PWD: cwd } });

    const added = listFiles(temporary)
      .map((file) => relative(top, file))
      .filter((path) => !Object.hasOwn(files, path));
    return { ...result, discarded: [...added, ...findEdited({ files }, top)] };
  } finally {
    rmSync(temporary, { recursive: true, force: true });
  }
}

function listFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== '__pycache__')
    .flatMap((entry) =>
      entry.isDirectory() ? listFiles(join(folder, entry.name)) : join(folder, entry.name),
    );
}
