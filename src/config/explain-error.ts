import { closest, distance } from 'fastest-levenshtein';
import { isAlias, isMap, isNode, isScalar, isSeq, type Node } from 'yaml';
import type * as z from 'zod/mini';
import type { ConfigError } from '../errors.ts';
import { errorAt, type YamlFile } from './parse-yaml.ts';

type SchemaIssue = z.core.$ZodIssue;

/** One file, and its content after `normalize`. */
export interface ConfigLayer {
  file: YamlFile;
  settings: unknown;
}

/** The error for a value that the schema refused, with the file and line that set it. */
export function explainIssue(issue: SchemaIssue, merged: unknown, layers: ConfigLayer[]): ConfigError {
  const [meant] = issue.code === 'invalid_union' ? (issue.errors.find(isRightKind) ?? []) : [];
  if (meant) return explainIssue({ ...meant, path: [...issue.path, ...meant.path] }, merged, layers);

  const value = valueAt(merged, issue.path);
  const complaint =
    value === undefined || value === null
      ? `is missing. It must be ${issue.message}.`
      : `must be ${issue.message}, not ${describeValue(value)}.${advise(issue, value)}`;
  // A missing key is reported in the file that set its parent.
  const written = value === undefined ? issue.path.slice(0, -1) : issue.path;
  const { file } = layers.reduce((blamed, layer) =>
    valueAt(layer.settings, written) === undefined ? blamed : layer,
  );
  return errorAtKey(file, issue.path, complaint);
}

/** Whether an option of a union failed for its content, rather than for being another kind of value. */
function isRightKind(issues: SchemaIssue[]): boolean {
  return !issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0);
}

function valueAt(settings: unknown, path: KeyPath): unknown {
  return path.reduce(
    (parent, key) => (parent instanceof Map ? parent.get(key) : Object(parent)[key]),
    settings,
  );
}

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'this list';
  if (typeof value === 'object') return 'a map';
  if (typeof value !== 'string') return `the ${typeof value} ${value}`;
  // The message may reach a log, and an address may hold a password.
  if (/:\/\/.*@/s.test(value)) return 'this address';
  return JSON.stringify(shorten(value));
}

function advise(issue: SchemaIssue, value: unknown): string {
  if (typeof value === 'string') {
    const wantsMap = issue.code === 'invalid_type' && ['map', 'object'].includes(issue.expected);
    if (wantsMap && /^[^\s:]+[:：]/.test(value)) return ' Write a plain colon and a space after each name.';
    const nearest = issue.code === 'invalid_value' && nearestSpelling(value, issue.values.map(String));
    return nearest ? ` Did you mean ${nearest}?` : '';
  }
  return typeof value !== 'object' && wantsText(issue) ? ' If you meant it as text, put it in quotes.' : '';
}

function wantsText(issue: SchemaIssue): boolean {
  if (issue.code === 'invalid_union') return issue.errors.flat().some(wantsText);
  return issue.code === 'invalid_type' && issue.expected === 'string';
}

const SHOWN_CHARACTERS = 60;

export type KeyPath = readonly PropertyKey[];

/** An error that reads "file:line: gates.test.cmd" and then the complaint. */
export function errorAtKey(file: YamlFile, path: KeyPath, complaint: string): ConfigError {
  const nearest = nodesAlong(file, file.document.contents, path).at(-1);
  return errorAt(file, nearest?.range?.[0] ?? 0, `${describePath(path)} ${complaint}`);
}

/** As much of a key or a value as a message shows. */
export function shorten(text: string): string {
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

/** The node at which each step of a path is written, as far as the file has them. */
function nodesAlong(file: YamlFile, from: unknown, [step, ...rest]: KeyPath): Node[] {
  const node = isAlias(from) ? from.resolve(file.document) : from;
  if (step === undefined) return [];
  if (isSeq(node)) {
    const item = node.items[Number(step)];
    return isNode(item) ? [item, ...nodesAlong(file, item, rest)] : [];
  }
  for (const spelling of spellingsOf(String(step))) {
    for (const { key, value } of isMap(node) ? node.items : []) {
      if (isScalar(key) && key.value === spelling) return [key, ...nodesAlong(file, value, rest)];
    }
  }
  return [];
}

function describePath(path: KeyPath): string {
  const steps = path.map((step) => {
    if (typeof step === 'number') return `[${step}]`;
    const key = shorten(String(step));
    return /^[\p{L}\p{N}_:-]+$/u.test(key) ? `.${key}` : `.${JSON.stringify(key)}`;
  });
  return steps.join('').slice(1) || 'The file';
}

/** The ways to write a setting: `onFail` is also `on_fail`, `ARCH_DESIGN` is `arch_design`, and `review` is `qgs`. */
export function spellingsOf(name: string): string[] {
  const snakeCase = name.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase();
  return [name, snakeCase, ...(name === 'review' ? ['qgs'] : [])];
}

/** The valid word that someone probably meant, if one is close enough. */
export function nearestSpelling(word: string, valid: string[]): string | undefined {
  const lower = word.toLowerCase();
  const nearest = closest(lower, valid);
  return distance(lower, nearest.toLowerCase()) <= Math.min(3, nearest.length / 2) ? nearest : undefined;
}
