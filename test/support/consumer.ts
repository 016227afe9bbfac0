import { mkdirSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Files, temporaryFolder } from './folder.ts';

export const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

/** A project that depends on the built package. */
export function createConsumer(files: Files) {
  const folder = temporaryFolder(files);
  mkdirSync(`${folder}/node_modules`);
  symlinkSync(PACKAGE, `${folder}/node_modules/qgate`);
  return folder;
}
