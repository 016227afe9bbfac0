import type { Config } from './config.ts';
import { errorAtKey } from './error-at-key.ts';
import { explainIssue } from './explain-issue.ts';
import { normalize } from './normalize.ts';
import { parseYaml, type YamlFile } from './parse-yaml.ts';
import type { ConfigSource } from './read-source.ts';
import { root } from './schema/root.ts';

/** The configuration that these files make, each laid over those before it. It reads nothing but their texts. */
export function parseConfig(sources: ConfigSource[]): Config {
  const layers = sources.map(parseYaml).filter(({ value }) => value !== null);
  // Validation comes after the merge, so that a section may be spread over the layers.
  const settings = layers.map(normalizeLayer).reduce(overlay, {});
  const result = root.safeParse(settings);
  if (result.success) return result.data;

  const [issue] = result.error.issues;
  if (!issue) throw result.error;
  const { path, complaint } = explainIssue(issue, settings);
  throw errorAtKey(layers, path, complaint);
}

function normalizeLayer(layer: YamlFile): unknown {
  if (layer.value instanceof Map) return normalize(root, layer.value, layer);
  throw errorAtKey([layer], [], 'must hold settings, such as "gates: { test: npm test }".');
}

/** Settings merge key by key. A named entry, such as a gate, replaces its namesake whole, as does a list. */
function overlay(below: unknown, above: unknown): unknown {
  if (below instanceof Map && above instanceof Map) return new Map([...below, ...above]);
  if (!isSettings(below) || !isSettings(above)) return above;
  const merged = Object.entries(above).map(([key, value]) => [key, overlay(below[key], value)]);
  return { ...below, ...Object.fromEntries(merged) };
}

function isSettings(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
