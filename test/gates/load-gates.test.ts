import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { ConfigError, loadGates, mergeGates } from '../../src/index.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';

test.each([
  ['gates.json', '{ "_comment": "ours", "gates": { "a": { "cmd": "x", "why": 1 } } }'],
  ['gates.json', '\uFEFF{\r\n"//": "bare", "//": "twice", "a": { "cmd": "x", "why": 1 } }'],
  ['gates.yaml', 'gates:\n  a: { cmd: x, why: 1 }'],
  ['gates.yml', 'a: { cmd: x, why: 1 }'],
  ['gates.mjs', 'export default { a: { cmd: "x", why: 1 } }'],
])('reads %s as it is written: %j', async (file, text) => {
  const dirs = [temporaryFolder({ [file]: text })];
  expect(await loadGates({ dirs })).toStrictEqual([{ name: 'a', cmd: 'x', why: 1 }]);
});

test('finds nothing where nothing is declared', async () => {
  expect(await loadGates()).toEqual([]);
  expect(await loadGates({ repo: temporaryFolder({ '.flowcast/gates.yaml': 'gates:\n' }) })).toEqual([]);
});

test('the repository changes fields of a home gate, and qgate.yaml replaces one whole', async () => {
  writeFiles(homedir(), {
    '.flowcast/gates.json': '{ "a": { "cmd": "home", "timeout": 1 }, "b": { "cmd": "home", "timeout": 1 } }',
  });
  const repo = temporaryFolder({
    '.flowcast/gates.json': '{ "c": { "cmd": "repo" }, "a": { "timeout": 2 } }',
    '.flowcast/gates.yaml': 'shadowed: { cmd: x }',
    '.flowx/gates.json': '{ "former": { "cmd": "x" } }',
    'qgate.yaml': 'gates: { d: { cmd: ours, timeout: 1s, cache: false }, b: ours }',
  });
  expect(await loadGates({ repo })).toStrictEqual([
    { name: 'a', cmd: 'home', timeout: 2 },
    { name: 'b', cmd: 'ours', onFail: 'rollback' },
    { name: 'c', cmd: 'repo' },
    { name: 'd', cmd: 'ours', onFail: 'rollback', timeout: 1000 },
  ]);
  expect((await loadGates({ repo, dirs: [] })).map(({ name }) => name)).toEqual(['d', 'b']);
});

test.each([
  ['{ "a": { "onFail": "rollback" } }', 'gates.json: the gate "a" needs a command'],
  ['{ "a": "npm test" }', 'gates.json: the gate "a" needs a command'],
  ['{ "gates": [] }', 'gates.json must map names to gates'],
  ['{ "a": ', 'gates.json cannot be loaded'],
])('refuses %s', async (text, message) => {
  const loading = loadGates({ dirs: [temporaryFolder({ 'gates.json': text })] });
  await expect(loading).rejects.toThrow(ConfigError);
  await expect(loading).rejects.toThrow(message);
});

test('mergeGates replaces in place and appends the rest', () => {
  const gate = (name: string, cmd: string) => ({ name, cmd });
  const builtin = [{ ...gate('a', 'old'), timeout: 1 }, gate('b', 'old')];
  expect(mergeGates(builtin, [gate('c', 'new'), gate('a', 'new')])).toEqual([
    gate('a', 'new'),
    gate('b', 'old'),
    gate('c', 'new'),
  ]);
  expect(mergeGates(builtin)).toEqual(builtin);
});
