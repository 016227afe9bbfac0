import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PROJECT_FILE } from '../config/locate.ts';
import { parseJson } from '../config/parse-json.ts';
import { readSource } from '../config/read-source.ts';
import { ConfigError, messageOf } from '../errors.ts';
import { isRecord } from '../util/collections.ts';
import type { Gate } from './gate.ts';

export interface LoadGatesOptions {
  /** The folder that holds `qgate.yaml` or `.flowcast`. */
  repo?: string;
  /** Folders to search for `gates.json` and the like, instead of `~/.flowcast` and the repository's. */
  dirs?: readonly string[];
}

/**
 * The gates that a project declares: those of flowcast's files, then those of `qgate.yaml`, which win.
 *
 * @example
 * await runGates(await loadGates({ repo }), { repo });
 */
export async function loadGates({ repo, dirs }: LoadGatesOptions = {}): Promise<Gate[]> {
  const flowcastGates = await readFlowcastGates(dirs ?? flowcastFolders(repo));
  return mergeGates(flowcastGates, repo ? await readProjectGates(repo) : []);
}

/**
 * Lays one list of gates over another. A gate takes the place of its namesake, and new ones follow.
 *
 * @example
 * const gates = mergeGates([{ name: 'test', cmd: 'npm test' }], await loadGates({ repo }));
 */
export function mergeGates(builtin: readonly Gate[] = [], project: readonly Gate[] = []): Gate[] {
  return [...new Map([...builtin, ...project].map((gate) => [gate.name, gate])).values()];
}

async function readProjectGates(repo: string): Promise<Gate[]> {
  const source = readSource(join(repo, PROJECT_FILE));
  if (!source) return [];
  // On demand, so that a program that only runs gates does not wait for the parsers to load.
  const { parseConfig } = await import('../config/parse-config.ts');
  return parseConfig([source]).gates.map(({ when, inputs, env, cache, hook, ...gate }) => gate);
}

const FLOWCAST_FILES = ['gates.json', 'gates.yaml', 'gates.yml', 'gates.js', 'gates.mjs'];

/** `.flowx` is flowcast's former name. Both count at home, and only one in a repository. */
function flowcastFolders(repo: string | undefined): string[] {
  const local = repo ? [join(repo, '.flowcast'), join(repo, '.flowx')].filter(existsSync).slice(0, 1) : [];
  return [join(homedir(), '.flowx'), join(homedir(), '.flowcast'), ...local];
}

async function readFlowcastGates(folders: readonly string[]): Promise<Gate[]> {
  const found = new Map<string, { path: string; fields: Partial<Gate> }>();
  for (const folder of folders) {
    const path = FLOWCAST_FILES.map((file) => join(folder, file)).find(existsSync);
    if (!path) continue;
    for (const [name, fields] of declaredGates(path, await readContent(path))) {
      if (!isRecord(fields)) throw faultyGate(path, name);
      // Unlike in qgate.yaml, a later file may change single fields of a gate.
      found.set(name, { path, fields: { ...found.get(name)?.fields, ...fields } });
    }
  }
  return Array.from(found, ([name, { path, fields }]) => {
    if (!fields.cmd) throw faultyGate(path, name);
    return { name, ...fields, cmd: fields.cmd };
  });
}

async function readContent(path: string): Promise<unknown> {
  const source = readSource(path);
  if (!source) return null;
  if (/\.ya?ml$/.test(path)) {
    const { parseYaml } = await import('../config/parse-yaml.ts');
    return parseYaml(source).document.toJS();
  }
  const isJson = extname(path) === '.json';
  try {
    if (isJson) return parseJson(source.text.trim());
    const exported = await import(pathToFileURL(path).href);
    return exported.default ?? exported;
  } catch (cause) {
    const cure = isJson ? '' : '. Correct or remove it';
    throw new ConfigError(`${path} cannot be loaded: ${messageOf(cause)}${cure}.`, { cause });
  }
}

function declaredGates(path: string, content: unknown): [string, unknown][] {
  const gates = (isRecord(content) && 'gates' in content ? content.gates : content) ?? {};
  if (!isRecord(gates)) {
    throw new ConfigError(`${path} must map names to gates, such as { "test": { "cmd": "npm test" } }.`);
  }
  // JSON has no comments, so people write keys such as "_comment", "//" and "$schema".
  return Object.entries(gates).filter(([name, value]) => isRecord(value) || !/^[_$/]/.test(name));
}

function faultyGate(path: string, gate: string): ConfigError {
  const message = `${path}: the gate ${JSON.stringify(gate)} needs a command, such as { "cmd": "npm test" }.`;
  return new ConfigError(message, { gate });
}
