import { parserFor } from '../../syntax/parse.ts';
import type { SyntaxNode } from '../../syntax/syntax-node.ts';
import { type FlatValue, joinKeys } from './flat-value.ts';

const LITERAL = /^(?:string|template_string|number|regex|true|false)$/;

/** The literals of a configuration in JavaScript or TypeScript, each under the keys of the objects around it. */
export async function readJavaScript(text: string): Promise<FlatValue[]> {
  const tree = (await parserFor('typescript')).parse(text);
  if (!tree) throw new SyntaxError('the parser gave up');
  const keys = new Map<SyntaxNode | undefined, string>();
  const values: FlatValue[] = [];
  for (const node of tree.root.walk(({ type }) => !LITERAL.test(type))) {
    const key = joinKeys(keys.get(node.parent), keyOf(node));
    keys.set(node, key);
    if (LITERAL.test(node.type) && node.field !== 'key')
      values.push({ key, value: unquote(node), start: node.start });
  }
  return values;
}

function keyOf(node: SyntaxNode): string | undefined {
  const name = node.type === 'pair' ? node.child('key') : undefined;
  if (name) return unquote(name);
  return node.type === 'call_expression' && node.child('function')?.text === 'globalIgnores'
    ? 'ignores'
    : undefined;
}

function unquote({ type, text }: SyntaxNode): string {
  return type.endsWith('string') ? text.slice(1, -1) : text;
}
