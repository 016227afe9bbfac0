import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const QGATE = [process.execPath, fileURLToPath(new URL('../../dist/cli/qgate.cjs', import.meta.url))];
export const BARE_NODE = [process.execPath, '-e', '0'];

const FILES_PER_FOLDER = 50;

/** A committed repository of small files, with five gates that do nothing, and a home of its own. */
export function createSandbox(fileCount) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'qgate-bench-')));
  process.on('exit', () => rmSync(top, { recursive: true, force: true }));
  const repo = join(top, 'repo');
  // Nothing is inherited: NODE_EXTRA_CA_CERTS alone can double the time that Node takes to start.
  const env = { PATH: process.env.PATH, HOME: top, QGATE_HOME: join(top, 'qgate') };

  const run = ([program, ...args], { input, status = 0, env: more } = {}) => {
    const options = { cwd: repo, env: { ...env, ...more }, input, encoding: 'utf8', maxBuffer: 2 ** 30 };
    const result = spawnSync(program, args, options);
    if (result.status !== status)
      throw new Error(`${program} ${args.join(' ')}: ${result.stdout}${result.stderr}`);
    return result;
  };

  // Git rereads a file that is as young as the index, which no file of a lived-in repository is.
  const anHourAgo = new Date(Date.now() - 3_600_000);
  for (let index = 0; index < fileCount; index++) {
    const folder = join(repo, 'src', `module-${Math.floor(index / FILES_PER_FOLDER)}`);
    mkdirSync(folder, { recursive: true });
    const file = join(folder, `file-${index}.js`);
    writeFileSync(file, `export const value = ${index};\n`.repeat(20));
    utimesSync(file, anHourAgo, anHourAgo);
  }
  const gates = ['format', 'lint', 'types', 'test', 'build'].map((name) => `  ${name}: { cmd: "true" }\n`);
  writeFileSync(join(repo, 'qgate.yaml'), `gates:\n${gates.join('')}`);
  writeFileSync(join(top, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n');
  run(['sh', '-c', 'git init -q && git add -A && git commit -qm start']);
  return { top, repo, env, run };
}
