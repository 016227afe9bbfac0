import type { SyntaxNode } from '../../syntax/syntax-node.ts';
import type { Code } from './code.ts';
import type { Reader } from './reader.ts';

/** From the loosest binding to the tightest. */
const OPERATORS = [';', '=>', '||', '&&', '==', '!=', '=', '|', '<=', '>=', '<', '>', '+'];
const DEEPEST = 30;

/** Rust's grammar leaves the arguments of a macro as tokens. This finds the calls, lists and comparisons among them. */
export function readMacro(node: SyntaxNode, reader: Reader): Code | undefined {
  const [name, tokens] = [node.parts[0], node.parts.at(-1)];
  if (!name || !tokens) return undefined;
  return call(node, reader.read(name), readItems(tokens, reader, 0), reader);
}

function call(node: SyntaxNode, callee: Code, parts: Code[], { make }: Reader): Code {
  if (callee.text === 'vec') return make(node, { kind: 'list', parts });
  if (callee.text === 'matches') return make(node, { kind: 'operation', operator: '==', parts });
  return make(node, { kind: 'call', callee, parts });
}

function readItems(tree: SyntaxNode, reader: Reader, depth: number): Code[] {
  const tokens = depth < DEEPEST ? tree.children.slice(1, -1).filter(({ isComment }) => !isComment) : [];
  return split(tokens, ',').map((item) => readExpression(tree, item, reader, depth));
}

function split(tokens: SyntaxNode[], separator: string): SyntaxNode[][] {
  const pieces: SyntaxNode[][] = [[]];
  for (const token of tokens) {
    if (token.type === separator) pieces.push([]);
    else pieces.at(-1)?.push(token);
  }
  return pieces.filter((piece) => piece.length > 0);
}

function readExpression(tree: SyntaxNode, tokens: SyntaxNode[], reader: Reader, depth: number): Code {
  const { make, read, group } = reader;
  const [first = tree, second] = tokens;
  const readAll = (pieces: SyntaxNode[][]) =>
    pieces.map((piece) => readExpression(tree, piece, reader, depth));
  if (second?.type === ':') return group(tree, readAll([tokens.slice(2, 100)]));
  const operator = OPERATORS.find((each) => tokens.some(({ type }) => type === each));
  if (operator) return make(first, { kind: 'operation', operator, parts: readAll(split(tokens, operator)) });

  let code: Code | undefined;
  for (const [at, token] of tokens.slice(0, 100).entries()) {
    const previous = tokens[at - 1]?.type;
    if (token.type === 'token_tree') {
      const parts = readItems(token, reader, depth + 1);
      code = code ? call(first, code, parts, reader) : make(token, { kind: 'list', parts });
    } else if (token.isNamed && code && (previous === '.' || previous === '::')) {
      code = make(token, { kind: 'member', owner: code, name: token.text });
    } else if (token.isNamed) {
      const next = read(token);
      if (next.kind === 'literal' && previous === '-') next.value = -Number(next.value);
      code = code ? group(first, [code, next]) : next;
    }
  }
  return code ?? group(tree, []);
}
