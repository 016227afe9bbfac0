import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { PACKAGE } from '../../support/consumer.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createShell } from './npm.ts';

/** Packs the present build. npm 10 would run `prepare` even when told not to, and so rebuild it under other tests. */
export function packBuild() {
  const folder = temporaryFolder();
  const manifest = JSON.parse(readFileSync(`${PACKAGE}/package.json`, 'utf8'));
  for (const name of [...manifest.files, 'README.md', 'LICENSE']) {
    cpSync(`${PACKAGE}/${name}`, `${folder}/${name}`, { recursive: true });
  }
  writeFileSync(`${folder}/package.json`, JSON.stringify({ ...manifest, scripts: {} }));
  return `${folder}/${createShell(folder).run('npm pack --silent', folder)}`;
}
