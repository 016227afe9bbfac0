import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, temporaryFolder, writeFiles } from './folder.ts';

/** A real repository on `main`, with one commit that holds these files. */
export function createRepository(files: Files = { 'a.txt': 'one\n' }) {
  const repository = openRepository(temporaryFolder(files));
  repository.sh(`
    git init -q -b main --template=
    git config user.name Test
    git config user.email test@example.com
    git add -A
    git commit -q --allow-empty -m start`);
  return repository;
}

export function openRepository(path: string) {
  const run = (program: string, args: string[]) =>
    execFileSync(program, args, { cwd: path, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  return {
    path,
    git: (...args: string[]) => run('git', args),
    sh: (script: string) => run('sh', ['-ec', script]),
    write: (files: Files) => writeFiles(path, files),
    read: (file: string) => readFileSync(join(path, file), 'utf8'),
    has: (file: string) => existsSync(join(path, file)),
    head: () => run('git', ['rev-parse', 'HEAD']),
    status: () => run('git', ['status', '--porcelain', '-uall']),
  };
}

export type Repository = ReturnType<typeof openRepository>;
