import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { installer } from '../../src/hosts/hermes/installer.ts';
import { type Files, temporaryFolder, writeFiles } from '../support/folder.ts';

const INSTALLATION = { folder: null, qgate: [process.execPath], deadlineMs: 100_000 };
const SECTION = 'plugins:\n  enabled:\n    - qgate\n  hook_callback_timeout: 120\n';
const YAML_1_1 = `# mine\nmode:   off\nquoted: 'no'\nmask: 0755\nat: 1:30\nnone:\nlist:\n- ${'long '.repeat(30)}中文\n`;

afterEach(() => vi.unstubAllEnvs());

function createHermes(files: Files = {}) {
  const home = temporaryFolder(files);
  vi.stubEnv('HERMES_HOME', home);
  const read = (path = 'config.yaml') => readFileSync(join(home, path), 'utf8');
  return {
    home,
    read,
    deadlineMs: () => JSON.parse(read('plugins/qgate/installation.json')).deadlineMs,
    install: (options = {}) => installer.install({ ...INSTALLATION, ...options }),
    uninstall: () => installer.uninstall(INSTALLATION),
    diagnose: async (options = {}) =>
      (await installer.diagnose({ ...INSTALLATION, ...options })).map(
        ({ status, finding }) => `${status}: ${finding.replaceAll(home, '~')}`,
      ),
  };
}

const crlf = (text: string) => text.replaceAll('\n', '\r\n');

test.each([
  ['an empty file', '', SECTION],
  ['only comments', '# mine\n', `# mine\n${SECTION}`],
  ['YAML 1.1', YAML_1_1, YAML_1_1 + SECTION],
  ['CRLF and a BOM', crlf(`\uFEFF${YAML_1_1}`), crlf(`\uFEFF${YAML_1_1}${SECTION}`)],
  ['lone CRs', '# mine\ra: 1\r', `# mine\ra: 1\r${SECTION.replaceAll('\n', '\r')}`],
  ['no last line end', 'a: 1', `a: 1\n${SECTION.trimEnd()}`],
  ['JSON', '{"a": "no"}', '{"a": "no", plugins: {enabled: [qgate], hook_callback_timeout: 120}}'],
  [
    "a layout of the person's own",
    'a: &a 1\nplugins:\n    enabled:\n    - b   # mine\n    entries:  { b: *a }\n...\n',
    'a: &a 1\nplugins:\n    enabled:\n    - b   # mine\n    - qgate\n    entries:  { b: *a }\n    hook_callback_timeout: 120\n...\n',
  ],
  [
    'a list that ends in a comment',
    'plugins:\n  enabled:\n    - b\n    # - c\n  hook_callback_timeout: 0\n',
    'plugins:\n  enabled:\n    - b\n    # - c\n    - qgate\n  hook_callback_timeout: 0\n',
  ],
  ['an empty section', 'plugins: # none\nz: 1\n', `${SECTION.replace(':', ': # none')}z: 1\n`],
  [
    'other plugins',
    `a: 1\n# above\nplugins:\n  # inside\n  enabled: [b] # beside\n  hook_callback_timeout: 45 # s\n  on: off\n\n${YAML_1_1}`,
    `a: 1\n# above\nplugins:\n  # inside\n  enabled: [b, qgate] # beside\n  hook_callback_timeout: 120 # s\n  on: off\n\n${YAML_1_1}`,
  ],
  [
    'an empty list',
    'plugins:\n  enabled: []\nz: 1\n',
    'plugins:\n  enabled: [qgate]\n  hook_callback_timeout: 120\nz: 1\n',
  ],
  ...['500', '0'].map((seconds) => [
    `a time-out of ${seconds}`,
    `plugins:\n  hook_callback_timeout: ${seconds}\n`,
    `plugins:\n  hook_callback_timeout: ${seconds}\n  enabled:\n    - qgate\n`,
  ]),
])('installs once into %s, and uninstalls to the byte', async (_, before, after) => {
  const { home, read, install, uninstall } = createHermes({ 'config.yaml': before });
  expect(await install()).toMatchObject({ changed: true });
  expect(read()).toBe(after);
  expect(await install()).toEqual({ path: join(home, 'plugins/qgate'), changed: false, notes: [] });
  expect(await uninstall()).toMatchObject({ changed: true });
  expect(read()).toBe(before);
  expect(readdirSync(join(home, 'plugins'))).toEqual([]);
  expect(await uninstall()).toMatchObject({ changed: false });
});

test.each([
  ['plugins:\nz: 1\n', `${SECTION}z: 1\n`],
  ['plugins: null\nz: 1\n', `${SECTION}z: 1\n`],
  ['plugins:\n  enabled:\nz: 1\n', `${SECTION}z: 1\n`],
  [
    'plugins:\n  disabled: [qgate, b]\n',
    'plugins:\n  disabled: [b]\n  enabled:\n    - qgate\n  hook_callback_timeout: 120\n',
  ],
])('enables the plugin in %j', async (before, after) => {
  const { read, install } = createHermes({ 'config.yaml': before });
  await install();
  expect(read()).toBe(after);
});

test.each([
  ['a: 1\nb: [\n', /config.yaml:3: This is not valid YAML/],
  ['- a\n', /config.yaml:1: This file must be a mapping/],
  ['a: &a {}\nplugins: *a\n', /config.yaml:2: "plugins" must be a mapping/],
  ['plugins:\n  enabled: b\n', /config.yaml:2: "plugins.enabled" must be a list/],
  [Buffer.from('# caf\xE9\n', 'latin1'), /config.yaml:1: This line is not UTF-8/],
  ['a: 1\rb: [\r', /config.yaml:3: This is not valid YAML/],
  [`a: ${'['.repeat(101)}`, /config.yaml:1: This is nested past the limit of 100 levels/],
  ['plugins:\n  enabled: &a [b]\nother: *a\n', /config.yaml:2: "plugins.enabled" must not be an anchor/],
  ['a: &a {enabled: [b]}\nplugins: {<<: *a}\n', /config.yaml:2: "plugins" must not be an anchor or use "<<"/],
])('refuses %j and changes nothing', async (before, message) => {
  const { home, install } = createHermes({ 'config.yaml': before });
  await expect(install()).rejects.toThrow(message);
  expect(readFileSync(join(home, 'config.yaml'))).toEqual(Buffer.from(before));
  expect(readdirSync(home)).toEqual(['config.yaml']);
});

test('refuses to make a file too large to be read back', async () => {
  const { home, install } = createHermes({ 'config.yaml': '#'.padEnd(2 ** 20) });
  await expect(install()).rejects.toThrow('config.yaml would grow past the limit of 1 MB');
  expect(readdirSync(home)).toEqual(['config.yaml']);
});

test('the deadline only grows, and stays inside the longest time-out that Hermes allows', async () => {
  const before = 'plugins:\n  hook_callback_timeout: 45\n';
  const { read, deadlineMs, install, uninstall } = createHermes({ 'config.yaml': before });
  await install();
  await install({ deadlineMs: 5000 });
  expect(deadlineMs()).toBe(100_000);
  const { notes } = await install({ deadlineMs: 3_600_000 });
  expect(notes[1]).toBe('Hermes allows the gates 580 s in all. Set `hook: false` on any that need longer.');
  expect(deadlineMs()).toBe(580_000);
  expect(read()).toContain('hook_callback_timeout: 600\n');
  await uninstall();
  expect(read()).toBe(before);
});

test('uninstalling keeps what the person has changed since', async () => {
  const { home, read, install, uninstall } = createHermes();
  await install();
  writeFiles(home, { 'config.yaml': 'plugins:\n  enabled: [qgate, b]\n  hook_callback_timeout: 200\n' });
  await uninstall();
  expect(read()).toBe('plugins:\n  enabled: [b]\n  hook_callback_timeout: 200\n');
});

test('a linked, private config.yaml stays linked and private', async () => {
  const { home, read, install } = createHermes({ 'dotfiles.yaml': '' });
  await chmod(join(home, 'dotfiles.yaml'), 0o600);
  symlinkSync('dotfiles.yaml', join(home, 'config.yaml'));
  await install();
  expect(readlinkSync(join(home, 'config.yaml'))).toBe('dotfiles.yaml');
  expect(statSync(join(home, 'dotfiles.yaml')).mode & 0o777).toBe(0o600);
  expect(read('dotfiles.yaml')).toBe(SECTION);
});

test('installs into ~/.hermes by default, and into the active profile', async () => {
  const { install } = createHermes();
  vi.stubEnv('HERMES_HOME', '');
  const root = join(process.env.HOME, '.hermes');
  expect((await install()).path).toBe(join(root, 'plugins/qgate'));
  writeFiles(root, { active_profile: 'work\n' });
  await install();
  expect(existsSync(join(root, 'profiles/work/plugins/qgate/__init__.py'))).toBe(true);
});

test('diagnoses each fault, and installing again cures them', async () => {
  const { home, install, diagnose } = createHermes();
  expect(await diagnose()).toEqual([]);
  await install({ qgate: [process.execPath, join(home, 'qgate.cjs')] });
  writeFiles(home, { 'config.yaml': 'plugins: {disabled: [qgate]}\n', 'plugins/qgate/turns.py': '' });
  expect(await diagnose({ deadlineMs: 200_000 })).toEqual([
    'problem: The plugin is not enabled in ~/config.yaml.',
    'warning: The plugin is from another version of qgate.',
    'problem: The plugin runs ~/qgate.cjs, which is gone.',
    'problem: Hermes may give up on qgate after 30 s, before its deadline.',
    'warning: The gates may need longer than the deadline of 100 s.',
  ]);
  await install();
  expect(await diagnose()).toEqual(['ok: The plugin in ~/plugins/qgate is installed and enabled.']);
  rmSync(join(home, 'plugins/qgate/installation.json'));
  expect(await diagnose()).toEqual(['problem: ~/plugins/qgate/installation.json is missing or damaged.']);
});
