import { isPair, visit } from 'yaml';
import type * as z from 'zod/mini';
import { ConfigError } from '../errors.ts';
import type { Config } from './config.ts';
import type { ConfigLayer, KeyPath } from './explain-error.ts';
import { errorAtKey, explainIssue, nearestSpelling, spellingsOf } from './explain-error.ts';
import { errorAt, parseYaml, type YamlFile } from './parse-yaml.ts';
import type { ConfigSource } from './read-source.ts';
import { root } from './schema/root.ts';

/** The configuration that these files make, each laid over those before it. It reads nothing but their texts. */
export function parseConfig(sources: ConfigSource[]): Config {
  const layers = sources.map(readLayer);
  // Validation comes after the merge, so that a section may be spread over several files.
  const merged = layers.map(({ settings }) => settings).reduce(overlay, {});
  const { data, error } = validate(merged, sources);
  if (data) return data;
  const [issue] = error.issues;
  throw issue ? explainIssue(issue, merged, layers) : error;
}

function validate(settings: unknown, sources: ConfigSource[]) {
  try {
    return root.safeParse(settings);
  } catch (cause) {
    // Zod overflows the stack as it gathers some hundred thousand complaints.
    if (!(cause instanceof RangeError)) throw cause;
    const paths = sources.map(({ path }) => path).join(' or ');
    throw new ConfigError(`${paths} has too many bad values to list. Look at its longest list.`, { cause });
  }
}

function readLayer(source: ConfigSource): ConfigLayer {
  const file = parseYaml(source);
  refuseCurlyQuotes(file);
  const content = file.value ?? new Map();
  if (content instanceof Map) return { file, settings: normalize(root, content, file) };
  throw errorAtKey(file, [], 'must hold settings, such as "gates: { test: npm test }".');
}

/**
 * To YAML they are part of the value, so `when: [“src/**”]` would match no file, and its gate would never run.
 * They are refused only where a command or a path starts, since a name, an argument or prose may mean them.
 */
function refuseCurlyQuotes(file: YamlFile): void {
  visit(file.document, {
    Scalar(role, { type, source = '', range }, ancestors) {
      if (type !== 'PLAIN' || !/^[“”„‘’]/.test(source)) return;
      const keys = ancestors.filter(isPair).map(({ key }) => String(key));
      const isCommand = role === 'value' && ['gates', 'workspace', 'notify'].includes(keys[0] ?? '');
      const isPattern = ['when', 'copy'].includes(keys.at(-1) ?? '');
      if (isCommand || isPattern)
        throw errorAt(file, range?.[0] ?? 0, 'This line has curly quotes. Retype them as straight ones.');
    },
  });
}

/** Settings merge key by key. A named entry, such as a gate, replaces its namesake whole, as does a list. */
function overlay(below: unknown, above: unknown): unknown {
  if (below instanceof Map && above instanceof Map) return new Map([...below, ...above]);
  if (!isSettings(below) || !isSettings(above) || namesOtherProvider(below, above)) return above;
  const merged = Object.entries(above).map(([key, value]) => [key, overlay(below[key], value)]);
  return { ...below, ...Object.fromEntries(merged) };
}

/** Whether two files name different model providers or agents, whose settings then must not be merged. */
function namesOtherProvider(...layers: Record<string, unknown>[]): boolean {
  const [below, above] = layers.map(({ provider, cli, cmd }) => provider ?? cli ?? cmd);
  return below !== undefined && above !== undefined && below !== above;
}

function isSettings(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

type Schema = z.core.$ZodType;

/**
 * A file's content in the shape that its schema validates: settings become objects with camelCase keys, and
 * names that the user chose stay as they are. An unknown key is refused; a bad value is left for the schema.
 */
export function normalize(schema: Schema, value: unknown, file: YamlFile, path: KeyPath = []): unknown {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
    case 'default':
      return normalize(def.innerType, value, file, path);
    case 'pipe':
      return normalize(def.in, value, file, path);
    case 'union': {
      const kind = value instanceof Map ? 'object' : 'array';
      const option = def.options.find(({ _zod }) => _zod.def.type === kind);
      return option ? normalize(option, value, file, path) : value;
    }
    case 'array':
      if (!Array.isArray(value)) return value;
      return value.map((item, index) => normalize(def.element, item, file, [...path, index]));
    case 'map':
      return value instanceof Map ? new Map(normalizeNamed(def.valueType, value, file, path)) : value;
    case 'record':
      if (!(value instanceof Map)) return value;
      return Object.fromEntries(normalizeNamed(def.valueType, value, file, path));
    case 'object':
      return value instanceof Map ? normalizeSettings(def.shape, value, file, path) : value;
    default:
      return value;
  }
}

function normalizeNamed(schema: Schema, written: Map<string, unknown>, file: YamlFile, path: KeyPath) {
  return Array.from(written, ([name, value]): [string, unknown] => {
    if (name.trim() === '') throw errorAtKey(file, [...path, name], 'needs a name.');
    return [name, normalize(schema, value, file, [...path, name])];
  });
}

function normalizeSettings(
  shape: z.core.$ZodShape,
  written: Map<string, unknown>,
  file: YamlFile,
  path: KeyPath,
) {
  const known = Object.entries(shape);
  const settings: Record<string, unknown> = {};
  for (const [key, value] of written) {
    const here = [...path, key];
    const match =
      known.find(([name]) => name === key) ?? known.find(([name]) => spellingsOf(name).includes(key));
    if (!match) throw errorAtKey(file, here, `is not a setting. ${suggestKey(key, Object.keys(shape))}`);

    const [name, schema] = match;
    if (name !== key && written.has(name)) throw errorAtKey(file, here, `is the same as ${name}. Keep one.`);
    // A key with nothing after it, as when all the gates under it are commented out, sets nothing.
    if (value !== null) settings[name] = normalize(schema, value, file, here);
  }
  return settings;
}

function suggestKey(key: string, names: string[]): string {
  const nearest = nearestSpelling(key, names);
  return nearest ? `Did you mean ${nearest}?` : `The settings here are ${names.join(', ')}.`;
}
