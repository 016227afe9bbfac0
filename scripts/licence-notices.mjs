import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^\/.*\/node_modules\/(@[^/]+\/)?[^/]+/;

/** A bundler plugin that writes, beside a bundle, the licence of each package whose code is in it. */
export function licenceNotices(fileName) {
  return {
    name: 'licence-notices',
    generateBundle(_, bundle) {
      const modules = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
      const source = noticesOf(modules);
      if (source) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** The licences of the packages that these files belong to. */
export function noticesOf(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  return Array.from(folders, (folder) => `${noticeOf(folder)}\n`)
    .sort()
    .join(`\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder);
  const texts = files.filter((file) => /^(licen[cs]e|notice)/i.test(file)).map(read);
  // Some packages keep their licence at the end of the README.
  if (texts.length === 0 && files.includes('README.md')) {
    texts.push(...(/^#+ licen[cs]e\b.*/ims.exec(read('README.md')) ?? []));
  }
  if (texts.length === 0)
    texts.push(`The package ships no text. See https://spdx.org/licenses/${license}.html`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
