import type * as z from 'zod/mini';
import { errorAtKey, type KeyPath } from './error-at-key.ts';
import type { YamlFile } from './parse-yaml.ts';
import { nearestSpelling, spellingsOf } from './spelling.ts';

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
