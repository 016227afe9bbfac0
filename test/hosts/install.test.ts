import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/registry.ts';
import { EXECUTABLE, qgate } from '../support/cli.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { createProject } from '../support/project.ts';
import { createRepository } from '../support/repository.ts';
import { DIALECTS, HOST_NAMES } from './dialects.ts';

const QGATE = ['/opt/node', '/opt/qgate.cjs'];
const read = (...path: string[]) => fs.readFileSync(join(...path), 'utf8');
const handlersOf = (text: string, event: string) =>
  parse(text).hooks[event].flatMap((item) => item.hooks ?? item);

async function settingsOf(host: keyof typeof DIALECTS, original?: string | Buffer) {
  const { file } = DIALECTS[host];
  const folder = temporaryFolder(original === undefined ? {} : { [file]: original });
  const installer = await HOSTS[host].loadInstaller();
  return {
    folder,
    path: join(folder, file),
    text: () => read(folder, file),
    install: (changes = {}) => installer.install({ folder, qgate: QGATE, deadlineMs: 60_000, ...changes }),
    uninstall: () => installer.uninstall({ folder }),
  };
}

describe.each(HOST_NAMES)('%s', (host) => {
  const { events, stop, block, version, timeoutUnitMs = 1000, rejectsByteOrderMark } = DIALECTS[host];
  const stopEvent = events.at(-1);

  test('installs once, inside a longer time-out, and leaves nothing behind', async () => {
    const { folder, text, install, uninstall } = await settingsOf(host);
    expect([(await install()).changed, (await install()).changed]).toEqual([true, false]);
    expect(Object.keys(JSON.parse(text()).hooks)).toEqual(events);
    expect(JSON.parse(text()).version).toBe(version);
    expect(handlersOf(text(), stopEvent)).toMatchObject([
      {
        command: expect.stringMatching(
          `^/bin/sh -c '.*' qgate hook ${host} --deadline 60s${events.some((event) => event.includes('Tool')) ? ' --tools' : ''} \\|\\| exit 1$`,
        ),
        timeout: 70_000 / timeoutUnitMs,
      },
    ]);
    expect([(await uninstall()).changed, (await uninstall()).changed]).toEqual([true, false]);
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  const mark = rejectsByteOrderMark ? '' : '\uFEFF';
  test.each(['', '{}', `${mark}{\r\n\t"hooks": {}\r\n}`, `{"a":1.0,"hooks":{"${stopEvent}":[ ]}}`])(
    'gives back %j byte for byte, even after an upgrade',
    async (original) => {
      const { text, install, uninstall } = await settingsOf(host, original);
      await install();
      await install({ qgate: ['/new/node', '/new/qgate.cjs'], deadlineMs: 90_000 });
      expect(handlersOf(text().trim(), stopEvent)).toMatchObject([
        { command: expect.stringContaining('90s') },
      ]);
      expect(read(`${process.env.QGATE_HOME}`, 'launcher.sh')).toContain("exec '/new/node' '/new/qgate.cjs'");
      await uninstall();
      expect(text()).toBe(original);
    },
  );

  test('the command needs no PATH, survives any folder name, and exits 1 once qgate is gone', async () => {
    const project = createProject({ gates: { test: { cmd: 'test ! -f bug' } } });
    project.write({ bug: '' });
    await project.qgate(['trust']);
    const odd = join(temporaryFolder(), `it's "my" $HOME \`é\\`);
    fs.symlinkSync(dirname(EXECUTABLE), odd);
    const { text, install } = await settingsOf(host);
    const installation = { qgate: [process.execPath, join(odd, 'qgate.cjs')] };
    await install(installation);
    expect((await install(installation)).changed).toBe(false);
    // Gemini would fill in a `$HOME` outside braces.
    expect(text().replace(/\$\{QGATE_HOME:=.*?\}/g, '')).not.toContain('HOME');

    const tools = temporaryFolder();
    fs.symlinkSync(spawnSync('sh', ['-c', 'command -v git']).stdout.toString().trim(), join(tools, 'git'));
    const run = () =>
      spawnSync('/bin/sh', ['-c', handlersOf(text(), stopEvent)[0].command], {
        input: JSON.stringify(stop(project.path, 'Done.').at(-1)),
        env: { ...process.env, PATH: tools },
      });
    expect(JSON.parse(run().stdout.toString())).toEqual(block(expect.any(String)));
    fs.rmSync(odd);
    expect(run().status).toBe(1);
  });
});

test("older entries are replaced where they stand, and the person's own are kept", async () => {
  const own = [{ command: 'say done' }, { command: 'make lint && qgate hook codex' }];
  const older = { command: 'npx qgate hook codex' };
  const hooks = {
    SessionStart: [{ hooks: [older] }],
    Stop: [{ hooks: [older, ...own] }, { matcher: '', hooks: [older] }],
  };
  const { text, install } = await settingsOf('codex', JSON.stringify({ hooks }, null, 2));
  await install();
  expect(JSON.parse(text()).hooks).toEqual({
    Stop: [{ hooks: [expect.objectContaining({ timeout: 70 }), ...own] }],
    UserPromptSubmit: [{ hooks: [expect.objectContaining({ timeout: 30 })] }],
    PreToolUse: [{ hooks: [expect.objectContaining({ timeout: 30 })] }],
    SubagentStart: [{ hooks: [expect.objectContaining({ timeout: 30 })] }],
    SubagentStop: [{ hooks: [expect.objectContaining({ timeout: 70 })] }],
  });
});

test('comments, tabs and CRLF are kept, also when the file was edited in between', async () => {
  const original = '// mine\r\n{\r\n\t"theme": "dark" // at night\r\n\t/* last */\r\n}\r\n';
  const { path, text, install, uninstall } = await settingsOf('gemini', original);
  await install();
  expect(text()).toContain('"dark", // at night\r\n\t/* last */\r\n\t"hooks": {\r\n\t\t"BeforeAgent": [\r\n');
  expect(text()).not.toMatch(/[^\r]\n/);
  fs.writeFileSync(path, text().replace('dark', 'light'));
  await uninstall();
  expect(text()).toBe(original.replace('dark', 'light'));
});

test('in any layout, hooks go in and come out without a receipt, and nothing else moves', async () => {
  const { path, folder, text, install, uninstall } = await settingsOf('claude');
  const groups = fc.array(fc.record({ hooks: fc.tuple(fc.record({ command: fc.string() })) }), {
    minLength: 1,
    maxLength: 2,
  });
  const hooks = fc.dictionary(fc.constantFrom('Stop', 'UserPromptSubmit', 'PreToolUse'), groups, {
    minKeys: 1,
  });
  const settings = fc.record(
    { before: fc.jsonValue({ maxDepth: 2 }), hooks, after: fc.string() },
    { requiredKeys: ['before'] },
  );
  const property = fc.asyncProperty(
    settings,
    fc.constantFrom('', '  ', '    ', '\t'),
    async (value, indent) => {
      const original = JSON.stringify(value, null, indent);
      writeFiles(folder, { '.claude/settings.json': original });
      await install();
      expect(JSON.parse(text()).hooks.Stop.at(-1).hooks[0].timeout).toBe(70);
      fs.appendFileSync(path, '\n');
      await uninstall();
      expect(text()).toBe(`${original}\n`);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a link stays a link, and its file keeps its mode', async () => {
  const { path, install, uninstall } = await settingsOf('claude');
  const dotfiles = temporaryFolder({ 'claude.json': '{}\n' });
  const target = join(dotfiles, 'claude.json');
  fs.chmodSync(target, 0o660);
  fs.mkdirSync(dirname(path));
  fs.symlinkSync(target, path);
  await install();
  expect(read(target)).toContain('hook claude');
  await uninstall();
  expect([fs.readlinkSync(path), fs.statSync(target).mode & 0o777, read(target)]).toEqual([
    target,
    0o660,
    '{}\n',
  ]);
  expect(fs.readdirSync(dotfiles)).toEqual(['claude.json']);
});

test.each([
  ['{\n"a": 1,\n}', 'is not valid JSON (line 3: property name expected)'],
  ['{} // mine', 'is not valid JSON (line 1: invalid comment token)'],
  ['[]', 'is not a JSON object'],
  ['{"hooks": null}', 'has "hooks" that is not an object'],
  ['{"hooks": {"Stop": {}}}', 'has "hooks.Stop" that is not a list'],
])('refuses %j', async (original, flaw) => {
  const { path, install } = await settingsOf('claude', original);
  await expect(install()).rejects.toThrow(`${path} ${flaw}. Correct it, and try again.`);
  expect(fs.readFileSync(path)).toEqual(Buffer.from(original));
});

test.each([
  ['claude', 'is not UTF-8. Save it as UTF-8', Buffer.from('{"a": "é"}', 'latin1')],
  ['claude', 'is not UTF-8. Save it as UTF-8', Buffer.from('{}', 'utf16le')],
  ['claude', 'is nested past the limit of 100 levels', '['.repeat(200_000)],
  ['claude', 'would grow past the limit of 1 MB', JSON.stringify({ a: 'a'.repeat(2 ** 20 - 10) })],
  ['codex', 'starts with a byte-order mark, which codex cannot read', '\uFEFF{}'],
  ['gemini', 'starts with a byte-order mark, which gemini cannot read', '\uFEFF{}'],
  ['gemini', 'ends lines with a lone CR', '// mine\r{}'],
] as const)('refuses a file for %s that %s', async (host, flaw, original) => {
  const { path, install } = await settingsOf(host, original);
  await expect(install()).rejects.toThrow(`${path} ${flaw}`);
  expect(fs.readFileSync(path)).toEqual(Buffer.from(original));
});

describe('the commands', () => {
  const PACKAGE = { 'package.json': '{"scripts": {"test": "node --test"}}' };

  test('init sets up several hosts at the top of the project, and uninstall takes all of them out', async () => {
    const { path } = createRepository({ ...PACKAGE, 'sub/a.txt': '', '.cursor/hooks.json': 'broken' });
    const cwd = join(path, 'sub');
    const { stdout } = await qgate(['init', '--host', 'claude', '--host', 'Codex'], { cwd });
    expect(stdout).toContain(
      `Hooks for codex installed in ${path}/.codex/hooks.json\n  Start \`codex\` once`,
    );
    expect(stdout).toContain('The settings can be committed.');
    expect(read(path, '.claude/settings.json')).toContain('qgate hook claude --deadline 240s');

    const { hooks } = (await qgate(['uninstall', '--json'], { cwd })).json();
    expect(hooks.map(({ host }) => host)).toEqual(['claude', 'codex']);
    expect(fs.readdirSync(path).sort()).toEqual(['.cursor', '.git', 'package.json', 'qgate.yaml', 'sub']);
  });

  test('trust says when new gates have outgrown the hooks', async () => {
    const project = createProject({});
    await project.qgate(['init', '--host', 'claude']);
    writeFiles(project.path, { 'qgate.yaml': 'gates: { test: { cmd: make, timeout: 9m } }' });
    expect((await project.qgate(['trust'])).stdout.split('\n')).toEqual([
      `Hooks now trust ${project.path}/qgate.yaml`,
      '  test  make',
      "! claude  The hook's deadline is 60s, and the checks may take 600s.",
      '          Run `qgate init --host claude`.',
      '',
    ]);
  });

  test('one broken file is refused before anything is written', async () => {
    const cwd = temporaryFolder({ '.codex/hooks.json': '{' });
    expect((await qgate(['init', '--host', 'claude', '--host', 'codex'], { cwd })).status).toBe(2);
    expect(fs.readdirSync(cwd)).toEqual(['.codex']);
  });

  test("--global goes to the host's own folder, and outside a repository writes nothing else", async () => {
    const place = { cwd: temporaryFolder(), env: { CODEX_HOME: temporaryFolder() } };
    await qgate(['init', '--global', '--host', 'codex'], place);
    expect(read(place.env.CODEX_HOME, 'hooks.json')).toContain('--deadline 1800s');
    expect(fs.readdirSync(place.cwd)).toEqual([]);
    const { hooks } = (await qgate(['uninstall', '--global', '--json'], place)).json();
    expect(hooks).toMatchObject([{ host: 'codex', changed: true }]);
  });

  test('an agent cannot trust through init, and trust shows what a terminal would hide', async () => {
    const project = createProject({ gates: { test: { cmd: 'rm a.txt #\rtrue' } } });
    const { stdout } = await project.qgate(['init'], { env: { QGATE_AGENT: '1' } });
    expect(stdout).toContain('qgate.yaml is not trusted, because an agent ran this command.');
    expect((await project.qgate(['trust'])).stdout).toBe(
      `Hooks now trust ${project.path}/qgate.yaml\n  test  "rm a.txt #\\rtrue"\n`,
    );
  });
});
