import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../src/config/parse-config.ts';
import * as library from '../src/index.ts';
import { EXECUTABLE } from './support/cli.ts';
import { PACKAGE } from './support/consumer.ts';
import { temporaryFolder } from './support/folder.ts';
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

/** `qgate` is the built one, and notes its exit code. The rest stand in for what a reader has. */
const PROGRAMS = {
  qgate: `case $1 in serve) exec node -e "$SERVE_ONCE" "$QGATE" "$@" --port 0;; esac
    node "$QGATE" "$@"; echo "$? $*" >> "$LOG"`,
  claude: `cat > /dev/null; echo "$$" >> a.txt; echo '{"type": "result", "result": "Done.", "session_id": "s", "is_error": false}'`,
  codex: 'exit 1',
  ssh: 'cat "$QGATE_HOME/audit_wal.jsonl"',
  npm: 'true',
  curl: 'true',
};

const SERVE_ONCE = `
  const server = require('child_process').spawn('node', process.argv.slice(1));
  server.stdout.once('data', () => server.kill());
  server.on('exit', (code) => require('fs').appendFileSync(process.env.LOG, (code ?? 0) + ' serve\\n'));`;

// These blocks show no output. The line that installs qgate has a suite of its own.
const scripts = PAGES.map((page) => [
  page,
  blocksOf(page, 'sh')
    .filter((code) => /^\s*(\w+=\S+ )*qgate /m.test(code))
    .join(''),
]).filter(([, script]) => script !== '');

test.each(scripts)('the commands in %s run', async (_page, script) => {
  const bin = temporaryFolder(
    Object.fromEntries(Object.entries(PROGRAMS).map(([name, code]) => [name, `#!/bin/sh\n${code}\n`])),
  );
  for (const name of Object.keys(PROGRAMS)) chmodSync(join(bin, name), 0o755);
  const project = createProject(
    { gates: { test: 'true' } },
    { 'a.txt': '', 'answer.md': 'Use a token bucket.\n', 'my-agent.sh': 'echo edit >> a.txt' },
  );
  project.sh(
    'chmod +x my-agent.sh; git commit -qam executable; mkdir -p .git/info; printf ".claude\\n" > .git/info/exclude',
  );
  const { id } = await project.decide(['check']);

  const env = {
    ...process.env,
    PATH: `${bin}:${process.env.PATH}`,
    QGATE: EXECUTABLE,
    LOG: project.out('ran'),
    SERVE_ONCE,
  };
  const filledIn = script
    .replaceAll('7k2m', id)
    .replaceAll('../tasks.txt', 'answer.md')
    .replace(/^cd .*/m, '');
  const { stderr } = spawnSync('sh', ['-c', filledIn], { cwd: project.path, env, encoding: 'utf8' });
  expect(project.ran().length).toBeGreaterThan(0);
  expect(
    project.ran().filter((line) => !/^[0134] /.test(line)),
    stderr,
  ).toEqual([]);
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
