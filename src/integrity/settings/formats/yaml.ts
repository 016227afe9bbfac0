import { isAlias, isMap, isNode, isScalar, isSeq, Scalar, type YAMLMap } from 'yaml';
import { composeYaml } from '../../../config/parse-yaml.ts';
import type { FlatValue } from './flat-value.ts';

/** Aliases of aliases multiply. */
const MOST_REPEATED_VALUES = 100_000;

/** The values of a YAML file, with aliases and merges followed. A key with nothing under it has the value ''. */
export function readYaml(text: string): FlatValue[] {
  const anchored = new Map<string, FlatValue[]>();
  let repeated = 0;

  function read(node: unknown): FlatValue[] {
    if (isAlias(node)) {
      const values = anchored.get(node.source) ?? [];
      repeated += values.length;
      return repeated > MOST_REPEATED_VALUES ? [] : values;
    }
    if (!isNode(node)) return [];
    const inner = isMap(node) ? readMap(node) : isSeq(node) ? node.items.flatMap(read) : [];
    const value = isScalar(node) ? String(node.value ?? '') : '';
    const values = inner.length > 0 ? inner : [{ key: '', value, start: node.range?.[0] ?? 0 }];
    if (node.anchor) anchored.set(node.anchor, values);
    return values;
  }

  function readMap({ items, range }: YAMLMap): FlatValue[] {
    const holder = range?.[0];
    const ownKeys = new Set(items.map(({ key }) => String(key)));
    return items.flatMap(({ key: name, value: node }) => {
      // In `{ a }` the key has no value at all.
      const values = read(node ?? new Scalar(null));
      if (String(name) !== '<<') {
        return values.map((one) => ({ holder, ...one, key: one.key ? `${name}.${one.key}` : String(name) }));
      }
      return values
        .filter(({ key }) => !ownKeys.has(key) && !ownKeys.has(key.replace(/\..*/s, '')))
        .map((one) => (one.key.includes('.') ? one : { ...one, holder }));
    });
  }

  return read(composeYaml(text).document.contents);
}
