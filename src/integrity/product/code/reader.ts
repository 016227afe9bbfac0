import type { SyntaxNode } from '../../syntax/syntax-node.ts';
import type { Value } from '../values.ts';
import type { Code, Shape } from './code.ts';

/** What the reading of one construct needs from the reading of its file. */
export interface Reader {
  read(node: SyntaxNode): Code;
  /** Code of a given shape, at the place of a node. */
  make(node: SyntaxNode, shape: Shape): Code;
  /** The only piece of code, or else a group of them. */
  group(node: SyntaxNode, parts: Code[]): Code;
  /** The parts of a node, less types and modifiers. */
  partsOf(node: SyntaxNode): SyntaxNode[];
}

export const KEYWORD_VALUES = new Map<string, Value>([
  ...['true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, false] as const),
  ...['null', 'NULL', 'nil', 'None', 'undefined'].map((word) => [word, null] as const),
]);
