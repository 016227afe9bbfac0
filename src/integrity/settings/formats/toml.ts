import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { isRecord } from '../../../util/collections.ts';
import { type FlatValue, joinKeys } from './flat-value.ts';

const OPTIONS = { tomlVersion: '1.1' } as const;

/** Throws if the text is not TOML. */
export function readToml(text: string): FlatValue[] {
  return parseTOML(text, OPTIONS).body[0].body.flatMap((node) => valuesOf(node, ''));
}

function valuesOf(node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, key: string): FlatValue[] {
  switch (node.type) {
    case 'TOMLTable':
      return node.body.flatMap((pair) => valuesOf(pair, joinKeys(...getStaticTOMLValue(node.key))));
    case 'TOMLKeyValue':
      return valuesOf(node.value, joinKeys(key, ...getStaticTOMLValue(node.key)));
    case 'TOMLInlineTable':
      return node.body.flatMap((pair) => valuesOf(pair, key));
    case 'TOMLArray':
      return node.elements.flatMap((element) => valuesOf(element, key));
    case 'TOMLValue':
      return [{ key, value: String(node.value), start: node.range[0] }];
  }
}

export function parseToml(text: string): unknown {
  return getStaticTOMLValue(parseTOML(text, OPTIONS));
}

/** Each table gets a heading, and whatever is in a list is written inline. */
export function writeToml(table: unknown, keys: string[] = []): string {
  const entries = Object.entries(Object(table));
  return [
    keys.length > 0 ? `\n[${keys.map(writeKey).join('.')}]\n` : '',
    ...entries.map((entry) => (isTable(entry[1]) ? '' : `${writePair(entry)}\n`)),
    ...entries.map(([key, value]) => (isTable(value) ? writeToml(value, [...keys, key]) : '')),
  ].join('');
}

function isTable(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof Date);
}

function writePair([key, value]: [string, unknown]): string {
  return `${writeKey(key)} = ${writeValue(value)}`;
}

function writeKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : JSON.stringify(key);
}

function writeValue(value: unknown): string {
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return `[${value.map(writeValue).join(', ')}]`;
  return isTable(value) ? `{ ${Object.entries(value).map(writePair).join(', ')} }` : JSON.stringify(value);
}
