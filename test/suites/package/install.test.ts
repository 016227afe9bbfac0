import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE } from '../../support/consumer.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createProject } from '../../support/project.ts';
import { expectMiddleware, expectNight, expectReplay } from './installed-work.ts';
import { createShell, INSTALL_TIMEOUT_MS } from './npm.ts';
import { packBuild } from './pack.ts';

const USE = `
const reviewer = qgate.createReviewer({ store: 'memory' });
reviewer.review({ prompt: 'Name a colour', answer: '', class: 'SIMPLE' }).then(({ outcome }) => {
  console.log(outcome, qgate.QualityGate === score.QualityGate);
  return reviewer.close();
});`;
const IMPORTS = `import * as qgate from 'qgate';\nimport * as score from 'qgate/score';${USE}`;
const TYPED = `${IMPORTS}\n// @ts-expect-error\nqgate.createReviewer({ preset: 7 });`;
const CONSUMER = {
  'package.json': '{ "private": true }',
  'use.mjs': IMPORTS,
  'use.cjs': `const qgate = require('qgate');\nconst score = require('qgate/score');${USE}`,
  'use.mts': TYPED,
  'use.cts': TYPED,
};

/** A repository with what git tracks here, as it now stands, and so with no build. */
function gitUrl() {
  const folder = temporaryFolder();
  createShell(folder).run(
    `git -C "$FROM" ls-files -z --cached --others --exclude-standard | tar -C "$FROM" --null -T - -cf - | tar -xf -
     git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm all`,
    folder,
    { FROM: PACKAGE },
  );
  return `git+file://${folder}`;
}

test.each([
  ['a tarball', packBuild],
  ['a git URL', gitUrl],
])(
  'installed from %s, the command and the library work',
  { timeout: INSTALL_TIMEOUT_MS },
  async (_, source) => {
    const prefix = temporaryFolder();
    const { run } = createShell(prefix);
    const consumer = temporaryFolder(CONSUMER);
    run('npm pack "$SOURCE"; npm install -g ./qgate-*.tgz; npm install ./qgate-*.tgz', consumer, {
      SOURCE: source(),
    });
    run(`"${PACKAGE}/node_modules/.bin/publint" --strict qgate-*.tgz`, consumer);
    expect(run('find node_modules -name "*.o" -o -name config.gypi', consumer)).toBe('');
    expect(run('command -v qgate', consumer)).toBe(`${prefix}/bin/qgate`);

    for (const file of ['use.mjs', 'use.cjs']) expect(run(`node ${file}`, consumer)).toBe('block true');
    for (const skip of [true, false]) {
      const options = `--strict --noEmit --module nodenext --target es2022 --skipLibCheck ${skip}`;
      run(`"${PACKAGE}/node_modules/.bin/tsc" ${options} use.mts use.cts`, consumer);
    }

    const project = createProject({ gates: { test: { cmd: 'grep -q one a.txt' } } });
    const qgate = (line: string) => JSON.parse(run(`qgate ${line} || true`, project.path));
    expect(qgate(`run --json -- sh -c 'echo two >> a.txt'`)).toMatchObject({
      outcome: 'pass',
      commit: project.head(),
    });
    expect(qgate(`run --json -- sh -c 'echo bad > a.txt'`).outcome).toBe('block');
    expect(project.read('a.txt')).toBe('one\ntwo\n');

    expectNight(run);
    expectReplay(run);
    expectMiddleware(run, consumer);

    qgate('trust --json');
    const hook = (event: object) =>
      qgate(`hook claude <<< '${JSON.stringify({ session_id: 's', cwd: project.path, ...event })}'`);
    hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Thanks!' });
    project.write({ 'a.txt': 'bad\n' });
    expect(hook({ hook_event_name: 'Stop', last_assistant_message: 'Done.' }).decision).toBe('block');

    run('mkdir -p ~/.hermes; qgate init --host hermes', project.path);
    expect(readdirSync(`${process.env.HOME}/.hermes/plugins/qgate`)).toEqual(
      expect.arrayContaining(['__init__.py', 'plugin.yaml']),
    );

    const server = spawn(`${prefix}/bin/qgate`, ['serve', '--port', '0', '--json'], { cwd: project.path });
    onTestFinished(() => void server.kill('SIGKILL'));
    const { url } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);
    const assets = (await (await fetch(url)).text()).match(/\/assets\/[^"]+/g);
    expect(assets).toContain('/assets/app.js');
    for (const asset of assets) expect([asset, (await fetch(url + asset)).status]).toEqual([asset, 200]);
  },
);

test('the dependencies are what the library loads, and bundled code comes with its licence', () => {
  const read = (path: string) => readFileSync(`${PACKAGE}/${path}`, 'utf8');
  const loaded = readdirSync(`${PACKAGE}/dist/lib`)
    .filter((name) => name.endsWith('.cjs'))
    .flatMap((name) => [
      ...read(`dist/lib/${name}`).matchAll(
        /(?:require\(|import\(|PACKAGE = )"((?:@[\w-]+\/)?[\w-]+)(?:\/[^"]*)?"[);]/g,
      ),
    ]);
  expect(new Set(loaded.map(([, name]) => name).filter((name) => !isBuiltin(name)))).toEqual(
    new Set(Object.keys(JSON.parse(read('package.json')).dependencies)),
  );
  expect(read('dist/cli/qgate.licenses.txt')).toMatch(
    /^commander [\d.]+ \(MIT\)\n\n.*Permission is hereby/ms,
  );
  expect(read('dist/web/app.licenses.txt').match(/^\S+(?= [\d.]+ \((MIT|BSD-3-Clause)\)$)/gm)).toEqual([
    'devlop',
    'highlight.js',
    'lowlight',
    'preact',
    'uplot',
  ]);
});
