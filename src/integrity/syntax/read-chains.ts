import type { Span } from '../collections.ts';
import { isString, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

const LONGEST_OUTLINE = 400;
const ARGUMENTS = /^(?:arguments|argument_list|value_arguments|token_tree)$/;
const BLOCK = /^(?:block|do_block|annotated_lambda|lambda_literal)$/;

/** Calls and member accesses that follow one another, such as `expect(a).not.toBe(b)`. */
export interface Chain {
  node: SyntaxNode;
  /** Its text, with arguments as `()`, blocks as `{}`, strings as `"` and other expressions as `_`. */
  outline: string;
  pieces: Piece[];
}

interface Piece {
  node: SyntaxNode;
  text: string;
  /** Where it starts in the outline. */
  at: number;
}

/** An argument or an element. Inside a Rust macro it is several nodes, and elsewhere one. */
export interface Item extends Span {
  nodes: SyntaxNode[];
}

/** The chains of a file, in order. */
export function readChains(source: Source): Chain[] {
  const continues = (node: SyntaxNode) => source.is('link', node) && node.parent?.children[0] === node;
  return [...source.nodes('link')]
    .filter((node) => !(continues(node) && source.is('link', node.parent)))
    .map((node) => {
      const isOnSpine = (each: SyntaxNode) => each === node || continues(each);
      const pieces: Piece[] = [];
      let outline = '';
      for (const each of node.walk(isOnSpine)) {
        if (isOnSpine(each) || each.isComment) continue;
        const text = outlineOf(each);
        if (/\w$/.test(pieces.at(-1)?.text ?? '') && /^\w/.test(text)) outline += ' ';
        pieces.push({ node: each, text, at: outline.length });
        outline += text;
      }
      return { node, pieces, outline: outline.slice(0, LONGEST_OUTLINE) };
    });
}

function outlineOf(node: SyntaxNode): string {
  if (ARGUMENTS.test(node.type)) return '()';
  if (BLOCK.test(node.type)) return '{}';
  if (isString(node)) return '"';
  if (node.type === 'type_arguments') return '';
  if (node.children.length === 0) return node.text;
  const name = node.type === 'generic_name' ? String(node.children[0]?.text) : node.text;
  return /^[\w$:\\.]{1,80}$/.test(name) ? name : '_';
}

/** What a list of arguments or elements holds. */
export function itemsOf(list: SyntaxNode): Item[] {
  if (list.type !== 'token_tree') return list.parts.map((part) => itemOf([part]));
  const groups: SyntaxNode[][] = [[]];
  for (const node of list.children.slice(1, -1)) {
    if (node.type === ',') groups.push([]);
    else if (!node.isComment) groups.at(-1)?.push(node);
  }
  return groups.filter(({ length }) => length > 0).map(itemOf);
}

export function itemOf(nodes: SyntaxNode[]): Item {
  return { nodes, start: nodes[0]?.start ?? 0, end: nodes.at(-1)?.end ?? 0 };
}

/** An expression without the brackets and the grammar's wrappers around it. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  for (let inner = node; ; ) {
    const [only, other] = inner.parts;
    const isWrapper =
      inner.type.startsWith('parenthesized') || (only?.start === inner.start && only.end === inner.end);
    if (!only || other || !isWrapper || isString(inner)) return inner;
    inner = only;
  }
}
