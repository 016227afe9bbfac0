// Edits to JSON as text, so that every byte outside the edit stays as the person left it.
// The package's default build hides its imports from a bundler.
import { createScanner, type Node, parseTree } from 'jsonc-parser/lib/esm/main.js';
import { splice } from './edit-file.ts';

export type { Node };

/** The tree of a text that is known to be valid. */
export function treeOf(text: string): Node {
  const tree = parseTree(text.replace(/^\uFEFF/, ' '));
  if (!tree) throw new Error('The settings hold no JSON.');
  return tree;
}

/** An object's value under a key: the last, if it is there twice, as the hosts read it. */
export function memberOf(node: Node | undefined, key: string): Node | undefined {
  if (node?.type !== 'object') return undefined;
  return node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** Adds to the end of an array or, with a key, of an object. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  if (last && !text.slice(container.offset, close).includes('\n')) {
    return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);
  }

  const { lineEnd, step } = layoutOf(text);
  const outer = indentAt(text, container.offset);
  const inner = last ? indentAt(text, last.offset) : outer + step;
  // After any comment, which belongs to what is already there.
  const end = text.slice(0, close).trimEnd().length;
  const closing = text.slice(end, close).includes('\n') ? '' : lineEnd + outer;
  const added = splice(text, end, end, lineEnd + inner + label + render(text, value, inner) + closing);
  return last ? splice(added, endOf(last), endOf(last), ',') : added;
}

export function replace(text: string, node: Node, value: unknown): string {
  return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)));
}

/** Takes a value out of its array or object, with its key and its comma. Comments around it stay. */
export function remove(text: string, node: Node): string {
  const item = node.parent?.type === 'property' ? node.parent : node;
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const before = text.slice(0, item.offset);
  // A line comment before it needs its line end, unless another follows.
  const isLineShared = !/^,?[ \t]*\r?\n/.test(text.slice(endOf(item)));
  const start = isLineShared ? before.replace(/(?<![ \t])[ \t]+$/, '').length : before.trimEnd().length;
  if (previous) return dropCommaAfter(splice(text, start, endOf(item), ''), endOf(previous));
  return splice(siblings.length > 1 ? dropCommaAfter(text, endOf(item)) : text, start, endOf(item), '');
}

function dropCommaAfter(text: string, offset: number): string {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return splice(text, scanner.getTokenOffset(), scanner.getPosition(), '');
}

function render(text: string, value: unknown, indent: string): string {
  const { lineEnd, step } = layoutOf(text);
  return JSON.stringify(value, null, step).replaceAll('\n', lineEnd + indent);
}

function layoutOf(text: string) {
  return { lineEnd: text.includes('\r\n') ? '\r\n' : '\n', step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ' };
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
