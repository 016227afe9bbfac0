// Edits to YAML as text, so that every byte outside the edit stays as the person left it.
import { isNode, isPair, type Pair, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import { splice } from '../settings/edit-file.ts';

type Collection = YAMLMap | YAMLSeq;

/** Adds the entries of an object to a mapping, or those of an array to a list. Null is an empty document. */
export function append(text: string, collection: Collection | null, entries: object): string {
  if (!collection) return insertBlock(text, text.length, 0, entries);
  const [start, , end] = rangeOf(collection);
  if (!collection.flow) return insertBlock(text, startOfNextLine(text, end), columnOf(text, start), entries);

  const last = collection.items.at(-1);
  const offset = last ? spanOf(last)[1] : start + 1;
  return splice(text, offset, offset, (last ? ', ' : '') + inline(entries).slice(1, -1));
}

/** Gives a key a new value, in place of a scalar or of nothing. */
export function replace(text: string, map: YAMLMap, pair: Pair, value: unknown): string {
  const [start, end] = rangeOf(pair.value);
  if (map.flow || typeof value !== 'object') {
    // An empty value starts after the spaces that follow its colon, and a comment may come next.
    const offset = start < end ? start : spanOf(pair)[1];
    return splice(text, offset, offset + end - start, (start < end ? '' : ' ') + inline(value));
  }
  const kept = text.slice(0, start < end ? start : spanOf(pair)[1]).trimEnd().length;
  const emptied = splice(text, kept, start < end ? end : kept, '');
  return insertBlock(emptied, startOfNextLine(emptied, kept), columnOf(text, rangeOf(map)[0]) + 2, value);
}

/** Takes out an entry that holds no other, with its line or its comma. */
export function remove(text: string, { flow, items }: Collection, index: number): string {
  const [start, end] = spanOf(items[index]);
  if (flow) {
    if (index > 0) return splice(text, spanOf(items[index - 1])[1], end, '');
    return splice(text, start, end + (/^\s*,[ \t]*/.exec(text.slice(end))?.[0].length ?? 0), '');
  }
  const before = text.slice(0, start - columnOf(text, start));
  const lineEnd = startOfNextLine(text, end);
  // A file that ended without a line end still does.
  return /[\r\n]/.test(text.charAt(lineEnd - 1))
    ? before + text.slice(lineEnd)
    : before.replace(/\r\n$|[\r\n]$/, '');
}

export function rangeOf(node: unknown): [start: number, end: number, endOfComments: number] {
  return (isNode(node) && node.range) || [0, 0, 0];
}

function spanOf(entry: unknown): [number, number] {
  if (!isPair(entry)) return [rangeOf(entry)[0], rangeOf(entry)[1]];
  const [start, keyEnd] = rangeOf(entry.key);
  const [valueStart, end] = rangeOf(entry.value);
  return [start, valueStart < end ? end : keyEnd + ':'.length];
}

function insertBlock(text: string, offset: number, column: number, value: unknown): string {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const lines = stringify(value).trimEnd().split('\n');
  const block = lines.map((line) => ' '.repeat(column) + line).join(lineEnd);
  return splice(text, offset, offset, columnOf(text, offset) === 0 ? block + lineEnd : lineEnd + block);
}

function inline(value: unknown): string {
  return stringify(value, { collectionStyle: 'flow', flowCollectionPadding: false }).trimEnd();
}

function columnOf(text: string, offset: number): number {
  const before = text.slice(0, offset).replace(/^\uFEFF/, '');
  return before.length - 1 - Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r'));
}

/** Where the line after a node starts. After a comment, the node's range takes in that line's indent. */
function startOfNextLine(text: string, end: number): number {
  const start = end - columnOf(text, end);
  if (text.slice(start, end).trim() === '') return start;
  return end + (/^[^\r\n]*\r?\n?/.exec(text.slice(end))?.[0].length ?? 0);
}
