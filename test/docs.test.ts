import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../src/config/parse-config.ts';
import * as library from '../src/index.ts';
import { EXECUTABLE } from './support/cli.ts';
import { PACKAGE } from './support/consumer.ts';
import { followPage } from './support/manual/follow-page.ts';
import { createProject } from './support/project.ts';

const read = (page) => readFileSync(join(PACKAGE, page), 'utf8');
const PAGES = [
  'README.md',
  'README.zh-CN.md',
  'CONTRIBUTING.md',
  ...readdirSync(`${PACKAGE}/docs`, { recursive: true }).map((file) => `docs/${file}`),
].filter((file) => file.endsWith('.md'));
const blocksOf = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, code]) => code);

// test/day/guides.test.ts follows the guides in the same way.
test('the first hour works as written', () => followPage('docs/first-hour.md', {}));

test('the README shows what qgate prints for a cheat, in both languages', () => {
  expect(blocksOf('README.zh-CN.md', 'console')).toEqual(blocksOf('README.md', 'console'));
  return followPage('README.md');
});

/** `qgate` is the built one. The rest stand in for what a reader has; test/suites/package really installs qgate. */
const PROGRAMS = `
qgate() { node "${EXECUTABLE}" "$@"; }
ssh() { cat "$QGATE_HOME/audit_wal.jsonl"; }
npm() { :; }
`;

const scripts = PAGES.map((page) => [
  page,
  blocksOf(page, 'sh')
    .filter((code) => /^\s*(\w+=\S+ )*qgate /m.test(code))
    .join(''),
]).filter(([, script]) => script !== '');

test.each(scripts)('the commands that %s gives without their output succeed', async (_page, script) => {
  const project = createProject({ gates: { test: 'true' } }, { 'answer.md': 'Use a token bucket.\n' });
  const { id } = await project.decide(['check']);
  const { status, stderr } = spawnSync('sh', ['-ec', PROGRAMS + script.replaceAll('7k2m', id)], {
    cwd: project.path,
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
});

describe.each(PAGES)('%s', (page) => {
  test('links to what exists, and names real scripts and valid settings', () => {
    const links = Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g));
    const isBroken = ([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(join(PACKAGE, target))) return true;
      const slugs =
        anchor &&
        read(target)
          .match(/(?<=^#+ ).*/gm)
          .map((title) =>
            title
              .toLowerCase()
              .replace(/[^\w -]/g, '')
              .replaceAll(' ', '-'),
          );
      return anchor && !slugs.includes(anchor);
    };
    expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);

    const { scripts } = JSON.parse(read('package.json'));
    const named = read(page).match(/(?<=npm run )(test:\w+|demo|bench|eval)/g) ?? [];
    expect(named.filter((name) => !(name in scripts))).toEqual([]);
    for (const text of blocksOf(page, 'yaml').filter((code) =>
      /^(gates|review|score|agent|store|mode|integrity):/m.test(code),
    )) {
      expect(() => parseConfig([{ path: page, text }])).not.toThrow();
    }
  });
});

test('the reference names every export', () => {
  const reference = PAGES.filter((page) => page.startsWith('docs/reference/'))
    .map(read)
    .join('');
  expect(Object.keys(library).filter((name) => !reference.includes(`\`${name}`))).toEqual([]);
});
