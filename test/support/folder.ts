import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cleanUp } from './clean-up.ts';

export type Files = Record<string, string | Buffer>;

/** A folder with these files, removed when the test ends. */
export function temporaryFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'qgate-test-')));
  cleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
