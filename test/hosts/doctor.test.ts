import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HOSTS } from '../../src/hosts/registry.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { startModelServer } from '../support/model-server.ts';
import { createProject } from '../support/project.ts';
import { createRepository } from '../support/repository.ts';
import { DIALECTS } from './dialects.ts';

const gates = { test: { cmd: 'true' } };
const complaints = (diagnoses) =>
  diagnoses.filter(({ status }) => status !== 'ok').map(({ status, finding }) => `${status}: ${finding}`);

async function diagnose(host: keyof typeof DIALECTS, folder: string) {
  const installer = await HOSTS[host].loadInstaller();
  return complaints(await installer.diagnose({ folder, qgate: [], deadlineMs: 60_000 }));
}

async function installedFor(host: keyof typeof DIALECTS, folder = temporaryFolder()) {
  await (await HOSTS[host].loadInstaller()).install({ folder, qgate: ['qgate'], deadlineMs: 60_000 });
  const bin = temporaryFolder();
  writeFileSync(join(bin, 'qgate'), '', { mode: 0o755 });
  vi.stubEnv('PATH', bin);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

test('a sound set-up has no complaint once a hook has fired', async () => {
  const { model, requests } = await startModelServer(() => ({ text: 'Yes' }));
  const project = createProject({ gates, review: { model } });
  await project.qgate(['init', '--host', 'claude']);
  const before = await project.decide(['doctor']);
  expect([before.exit, complaints(before.diagnoses)]).toEqual([0, ['warning: No hook has fired here yet.']]);
  expect(requests).toHaveLength(1);

  await project.qgate(['hook', 'claude'], {
    input: JSON.stringify(DIALECTS.claude.prompt(project.path, 'Hi')),
  });
  expect((await project.qgate(['doctor'])).stdout.replace(/at \d\S+Z/, 'at noon').split('\n')).toEqual([
    `✓ config  ${project.path}/qgate.yaml is valid and trusted.`,
    '✓ gates   test: found true.',
    '✓ model   scripted answers.',
    `✓ claude  Hooks are installed in ${project.path}/.claude/settings.json.`,
    '✓ claude  A hook last fired here at noon.',
    '',
  ]);
});

test('each problem has a cure, and no key goes to an untrusted endpoint', async () => {
  const { model, requests } = await startModelServer(() => ({ status: 500 }));
  const project = createProject({
    gates: { a: { cmd: 'CI=1 no-such-tool run' }, b: { cmd: ['./a.txt'] }, c: { cmd: 'cd x && make' } },
    review: { model },
  });
  const { exit, ok, diagnoses } = await project.decide(['doctor']);
  expect([exit, ok, requests.length]).toEqual([1, false, 0]);
  expect(complaints(diagnoses.filter(({ cure }) => cure))).toEqual([
    `problem: ${project.path}/qgate.yaml is not trusted, so hooks do not use it.`,
    'problem: a: no-such-tool was not found, or cannot be run.',
    'problem: b: ./a.txt was not found, or cannot be run.',
    'warning: c: qgate cannot tell which programs its command needs.',
    'warning: scripted was not asked, since the configuration is not trusted.',
    'warning: None is installed, so only `qgate run` and `qgate check` judge work.',
  ]);

  await project.qgate(['trust']);
  expect((await project.qgate(['doctor'])).stdout).toMatch(/✗ model +scripted does not answer: .*500/);
  expect(requests).toHaveLength(1);
});

test('a program is found on the PATH that init gives a gate', async () => {
  const path = 'PATH="$PWD/bin:$PWD/.venv/bin:$PATH"';
  const project = createProject({
    gates: {
      a: { cmd: `${path} .venv/bin/own-tool -m pytest` },
      b: { cmd: `${path} own-tool` },
      c: { cmd: `${path} true` },
      d: { cmd: `${path} no-such-tool` },
      e: { cmd: 'PATH="$HOME/bin:$PATH" own-tool' },
    },
  });
  mkdirSync(join(project.path, '.venv/bin'), { recursive: true });
  writeFileSync(join(project.path, '.venv/bin/own-tool'), '', { mode: 0o755 });
  const { diagnoses } = await project.decide(['doctor']);
  expect(diagnoses.filter(({ subject }) => subject === 'gates').map(({ finding }) => finding)).toEqual([
    'a: found .venv/bin/own-tool.',
    'b: found own-tool.',
    'c: found true.',
    'd: no-such-tool was not found, or cannot be run.',
    'e: qgate cannot tell which programs its command needs.',
  ]);
});

test('a trusted file does not vouch for a nearer one', async () => {
  const { model, requests } = await startModelServer(() => ({ text: 'Yes' }));
  const project = createProject(
    { gates },
    { 'vendor/qgate.yaml': JSON.stringify({ gates, review: { model } }) },
  );
  await project.qgate(['trust']);
  const { diagnoses } = await project.decide(['doctor'], { cwd: `${project.path}/vendor` });
  expect([complaints(diagnoses)[0], requests]).toEqual([
    `problem: ${project.path}/vendor/qgate.yaml is not trusted, so hooks do not use it.`,
    [],
  ]);
});

test('a broken configuration does not hide broken settings', async () => {
  const project = createProject({ gatez: {} }, { '.claude/settings.json': '{"qgate hook claude"' });
  const { exit, diagnoses } = await project.decide(['doctor']);
  expect([exit, ...complaints(diagnoses)]).toEqual([
    1,
    expect.stringContaining('gatez'),
    expect.stringContaining('not valid JSON'),
    'warning: No hook has fired here yet.',
  ]);
});

test.each([
  [
    '--deadline 60s',
    60,
    'problem: The host gives up after 60s, and qgate only after 60s, so a slow turn would pass unnoticed.',
  ],
  [
    '',
    300,
    'problem: The host gives up after 300s, and qgate only after 590s, so a slow turn would pass unnoticed.',
  ],
  ['--deadline 20s', 60, "warning: The hook's deadline is 20s, and the checks may take 60s."],
])('a stale hook with %j and a time-out of %i', async (flags, timeout, complaint) => {
  const Stop = [{ hooks: [{ command: `'/gone now/qgate.cjs' hook claude ${flags}`, timeout }] }];
  const folder = temporaryFolder({
    '.claude/settings.json': JSON.stringify({ hooks: { Stop } }),
    '.claude/settings.local.json': '{"disableAllHooks": true}',
  });
  expect(await diagnose('claude', folder)).toEqual([
    'problem: The UserPromptSubmit hook is missing.',
    'problem: The hooks run /gone now/qgate.cjs, which does not exist.',
    complaint,
    'problem: All hooks are off.',
  ]);
});

test('Codex must trust the project, and each hook as it now stands', async () => {
  const folder = await installedFor('codex');
  // These are as release 0.1.0 wrote them.
  const running = (flags: string, timeout: number) => [
    { hooks: [{ type: 'command', command: `qgate hook codex ${flags}|| exit 1`, timeout }] },
  ];
  const hooks = { UserPromptSubmit: running('', 30), Stop: running('--deadline 60s ', 70) };
  writeFiles(folder, { '.codex/hooks.json': JSON.stringify({ hooks }) });
  const configure = (...tables: string[]) =>
    writeFiles(`${process.env.HOME}`, { '.codex/config.toml': tables.join('\r\n') });
  const project = `[projects."${folder}"]\ntrust_level = "trusted"`;
  const hook = (event: string, hash: string) =>
    `[hooks.state."${folder}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "sha256:${hash}"`;
  // As Codex 0.177.3 reports them for these two entries.
  const prompt = hook(
    'user_prompt_submit',
    '60efa2b11691c259fe74fbdbbd91b45682da6415f02e6f3e3c0da36e416de17f',
  );
  const stop = hook('stop', '21986dd653e65d1075a45fb536bb16cdd77543516d9d473afc160ca65a72bac1');

  expect(await diagnose('codex', folder)).toEqual([
    'problem: Codex does not trust this project, and skips its hooks.',
  ]);
  configure(project, prompt, stop);
  expect(await diagnose('codex', folder)).toEqual([]);
  for (const spoilt of [hook('stop', '0123'), `${stop}\nenabled = false`]) {
    configure(project, prompt, spoilt);
    expect(await diagnose('codex', folder)).toEqual([
      'problem: Codex skips Stop: new, changed since you trusted it, or turned off.',
    ]);
  }
  configure('[features]\ncodex_hooks = false', project, prompt, stop);
  expect(await diagnose('codex', folder)).toEqual(['problem: All hooks are off.']);
});

test('in a linked worktree, Codex takes its hooks and its trust from the main one', async () => {
  const main = createRepository({ 'a.txt': '' });
  const linked = join(temporaryFolder(), 'linked');
  main.git('worktree', 'add', linked);
  await installedFor('codex', linked);
  expect(await diagnose('codex', linked)).toEqual([
    `problem: In a linked worktree Codex takes its hooks from ${main.path}/.codex/hooks.json, which lacks qgate's.`,
  ]);

  writeFiles(main.path, { '.codex/hooks.json': '{"$schema": ""}' });
  await installedFor('codex', main.path);
  writeFiles(`${process.env.HOME}`, {
    '.codex/config.toml': `[projects."${main.path}"]\ntrust_level = "trusted"`,
  });
  expect(await diagnose('codex', linked)).toEqual([
    'warning: Codex ignores the whole file if it does not know the key "$schema".',
    'problem: Codex skips UserPromptSubmit, PreToolUse, SubagentStart, SubagentStop and Stop: new, changed since you trusted it, or turned off.',
  ]);
});

test('a linked CODEX_HOME is known by its real path, as Codex knows it', async () => {
  const [real, link] = [temporaryFolder(), join(temporaryFolder(), 'link')];
  symlinkSync(real, link);
  vi.stubEnv('CODEX_HOME', link);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { path } = await (await HOSTS.codex.loadInstaller()).uninstall({ folder: null });
  expect(path).toBe(join(real, 'hooks.json'));
});

test('Gemini CLI must trust the folder, and have hooks on', async () => {
  const folder = await installedFor('gemini');
  const configure = (file: string, value: object) =>
    writeFiles(`${process.env.HOME}/.gemini`, { [file]: JSON.stringify(value) });
  const untrusted = ['problem: Gemini CLI does not trust this folder, and skips its hooks.'];
  expect(await diagnose('gemini', folder)).toEqual(untrusted);
  configure('trustedFolders.json', { '/': 'TRUST_FOLDER', [folder]: 'DO_NOT_TRUST' });
  expect(await diagnose('gemini', folder)).toEqual(untrusted);
  configure('trustedFolders.json', { [join(folder, 'sub')]: 'TRUST_PARENT' });
  expect(await diagnose('gemini', folder)).toEqual([]);
  const link = join(temporaryFolder(), 'link');
  symlinkSync(folder, link);
  configure('trustedFolders.json', { [link]: 'TRUST_FOLDER' });
  expect(await diagnose('gemini', folder)).toEqual([]);
  configure('settings.json', { hooksConfig: { disabled: ['qgate'] } });
  expect(await diagnose('gemini', folder)).toEqual(['problem: The hooks are turned off.']);
});

test.each([
  ['GEMINI_RESTRICTED_MODE', 'true'],
  ['GEMINI_CLI_TRUST_WORKSPACE', 'false'],
])('with %s=%s Gemini CLI trusts no folder', async (name, value) => {
  const folder = await installedFor('gemini');
  writeFiles(`${process.env.HOME}/.gemini`, { 'trustedFolders.json': '{"/": "TRUST_FOLDER"}' });
  vi.stubEnv(name, value);
  const installer = await HOSTS.gemini.loadInstaller();
  expect(await installer.diagnose({ folder, qgate: [], deadlineMs: 60_000 })).toContainEqual(
    expect.objectContaining({ status: 'problem', cure: `Unset ${name}.` }),
  );
});
