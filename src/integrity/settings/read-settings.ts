import { isAlias, isMap, isNode, isScalar, isSeq, Scalar, type YAMLMap } from 'yaml';
import { composeYaml } from '../../config/parse-yaml.ts';
import { lineFinder } from '../collections.ts';
import { javascript } from '../languages/javascript.ts';
import { python } from '../languages/python.ts';
import { lex } from '../syntax/lex.ts';

const DEEPEST_KEY = 12;

/** One value of a configuration file. A list gives one for each of its items. */
export interface FileSetting {
  file: string;
  line: number;
  /** The keys that lead to it, joined by dots. */
  key: string;
  value: string;
  /** The same for the values of one YAML mapping. */
  holder?: number;
}

type FlatValue = Omit<FileSetting, 'file' | 'line'> & { start: number };

/** Flattens JSON, JavaScript, YAML, TOML, INI or an ignore file. What cannot be understood is passed over. */
export function readSettings(file: string, text: string): FileSetting[] {
  const lineAt = lineFinder(text);
  return readEntries(file, text).map(({ start, ...entry }) => ({ ...entry, file, line: lineAt(start) }));
}

function readEntries(file: string, text: string): FlatValue[] {
  if (file.endsWith('ignore')) {
    return Array.from(text.matchAll(/^[^#!\s].*/gm), ({ 0: value, index }) => ({
      key: 'ignore',
      value,
      start: index,
    }));
  }
  if (/\.ya?ml$/.test(file)) return readYaml(text);
  if (/\.(jsonc?|[cm]?[jt]s)$/.test(file) || /^\s*\{/.test(text))
    return readLiterals(text, javascript.lexemes, []);
  return readSections(text, file.endsWith('.toml'));
}

/** The strings, numbers and booleans in nested brackets, each under the keys that lead to it. */
function readLiterals(text: string, lexemes: RegExp, outerKeys: string[], offset = 0): FlatValue[] {
  const { tokens } = lex(text, lexemes);
  const entries: FlatValue[] = [];
  const keys = [''];
  for (const [at, { text: token, start }] of tokens.entries()) {
    const [previous, next] = [tokens[at - 1]?.text, tokens[at + 1]?.text];
    const value = token.replace(/^"/, '');
    if (/^[([{]$/.test(token)) keys.push(/Ignores$/.test(previous ?? '') ? 'ignores' : '');
    else if (/^[)\]}]$/.test(token)) keys.pop();
    else if (next === ':' || (next === '=' && outerKeys.length > 0)) keys.splice(-1, 1, value);
    else if (/^["\d]|^(?:true|false)$/.test(token)) {
      const key = [...outerKeys, ...keys.slice(-DEEPEST_KEY)].filter(Boolean).join('.');
      entries.push({ key, value, start: offset + start });
    }
  }
  return entries;
}

function readSections(text: string, isToml: boolean): FlatValue[] {
  const { bare, closers } = lex(text, python.lexemes);
  const statement = /^(?: {0,8}\[+([^\]\n]{1,200})\]+ *(?:#.*)?$| {0,8}([^\s#;=[][^=\n]{0,200})=)/gm;
  const continuation = /.*(?:\n[ \t#].*|\n(?=\n[ \t]))*/y;
  const entries: FlatValue[][] = [];
  let section = '';
  for (let found = statement.exec(text); found; found = statement.exec(text)) {
    const [, heading, name = ''] = found;
    if (heading) {
      section = heading;
      continue;
    }
    const key = `${section}.${name.trim()}`.replace(/^\.|["']/g, '');
    const start = statement.lastIndex;
    let end = start;
    if (isToml) {
      while (end < text.length && bare[end] !== '\n') end = closers.get(end) ?? end + 1;
      entries.push(readLiterals(text.slice(start, end), python.lexemes, [key], start));
    } else {
      continuation.lastIndex = start;
      const values = continuation.exec(text)?.[0] ?? '';
      end += values.length;
      const items = values
        .replace(/(?:^|\s)[#;].*/g, (comment) => ' '.repeat(comment.length))
        .matchAll(/[^,\s][^,\n]*/g);
      entries.push(
        Array.from(items, ({ 0: value, index }) => ({ key, value: value.trim(), start: start + index })),
      );
    }
    statement.lastIndex = end;
  }
  return entries.flat();
}

/** Aliases of aliases multiply. */
const MOST_REPEATED_VALUES = 100_000;

interface Value {
  /** The keys that lead to it, joined by dots. */
  key: string;
  value: string;
  start: number;
  /** Where the mapping that holds it starts. */
  holder?: number;
}

/** The values of a YAML file, with aliases and merges followed. A key with nothing under it has the value ''. */
function readYaml(text: string): Value[] {
  const anchored = new Map<string, Value[]>();
  let repeated = 0;

  function read(node: unknown): Value[] {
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

  function readMap({ items, range }: YAMLMap): Value[] {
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
