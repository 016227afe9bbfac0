import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { qgateHome } from '../../src/config/home.ts';
import { locateProject } from '../../src/config/locate.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { createRepository } from '../support/repository.ts';

test('the home is absolute, and defaults to ~/.qgate', () => {
  process.env.QGATE_HOME = 'state';
  expect(qgateHome()).toBe(join(process.cwd(), 'state'));
  process.env.QGATE_HOME = '';
  expect(qgateHome()).toBe(`${process.env.HOME}/.qgate`);
});

test('the nearest project file follows the home file', () => {
  const { path } = createRepository({ 'qgate.yaml': '# top', 'web/qgate.yaml': '# web', 'web/src/a.js': '' });
  writeFiles(qgateHome(), { 'config.yaml': '# home' });
  expect(locateProject(join(path, 'web/src'))).toEqual({
    root: path,
    folder: join(path, 'web'),
    sources: [
      { path: join(qgateHome(), 'config.yaml'), text: '# home' },
      { path: join(path, 'web/qgate.yaml'), text: '# web' },
    ],
  });
});

test('the search leaves neither a repository nor, outside one, the folder', () => {
  const outer = temporaryFolder({ 'qgate.yaml': '', 'repo/.git': '', 'repo/src/a': '', 'plain/a': '' });
  const [repo, plain] = [join(outer, 'repo'), join(outer, 'plain')];
  expect(locateProject(join(repo, 'src'))).toEqual({ root: repo, folder: repo, sources: [] });
  expect(locateProject(plain)).toEqual({ root: null, folder: plain, sources: [] });
});

test('a file over 1 MB, or a folder in its place, is refused', () => {
  const large = temporaryFolder({ 'qgate.yaml': '#'.repeat(1024 * 1024 + 1) });
  expect(() => locateProject(large)).toThrow(
    'qgate.yaml cannot be read: it is larger than the limit of 1 MB.',
  );
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'qgate.yaml'));
  expect(() => locateProject(folder)).toThrow('qgate.yaml cannot be read: it is not a regular file.');
});
