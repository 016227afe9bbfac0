import { parserFor } from '../../syntax/parse.ts';
import type { SyntaxNode } from '../../syntax/syntax-node.ts';

export interface Token {
  text: string;
  start: number;
  end: number;
  /** Of a string, number, boolean or symbol. */
  value?: string;
  /** For a brace, and for Ruby's `do` and its `end`. */
  block?: 'opens' | 'closes';
}

const STRING = /^(?:string|(?:multiline_)?string_literal|character_literal|regex|bare_string|bare_symbol)$/;

/** The tokens of a Gradle or Ruby script, without comments. */
export async function readTokens(path: string, text: string): Promise<Token[]> {
  if (path.endsWith('.gradle')) return readGroovy(text);
  const tree = (await parserFor(path.endsWith('.kts') ? 'kotlin' : 'ruby')).parse(text);
  if (!tree) throw new SyntaxError('the parser gave up');
  return [...tree.root.walk((node) => !isAtom(node))]
    .filter(
      (node) => (isAtom(node) || node.children.length === 0) && !node.isComment && node.text.trim() !== '',
    )
    .map(({ type, text, start, parent }) => {
      const token = tokenAt(start, text, STRING.test(type));
      if (type === 'simple_symbol') return { ...token, value: text.slice(1) };
      if (parent?.type !== 'do_block' || (type !== 'do' && type !== 'end')) return token;
      return { ...token, block: type === 'do' ? 'opens' : 'closes' };
    });
}

/** The parameters of a Ruby block are one token, so that they do not count as words of its first statement. */
function isAtom(node: SyntaxNode): boolean {
  return STRING.test(node.type) || node.isComment || node.type === 'block_parameters';
}

const GROOVY_STRING = [
  /'''[\s\S]*?(?:'''|$)|"""[\s\S]*?(?:"""|$)/,
  /'(?:\\.|[^'\\\n])*'?/,
  /"(?:\\.|\$\{(?:"[^"\n]*"|'[^'\n]*'|\{[^{}\n]*\}|[^{}"'\n]){0,200}\}|[^"\\\n])*"?/,
  // A slash starts a string only where a value is due.
  /\/(?<=[=~(,] ?\/)(?:\\.|[^/\\\n])*\/?/,
]
  .map(({ source }) => source)
  .join('|');
const GROOVY_TOKEN = new RegExp(
  String.raw`(?<comment>//.*|/\*[\s\S]*?(?:\*/|$))|(?<string>${GROOVY_STRING})|\d+\.\d+|[\w$]+|[=!+]=|<<|&&|\|\||\?\.|\S`,
  'g',
);

/** Groovy's grammar for tree-sitter finds errors in most build scripts, and after one it may take code for a string. */
function readGroovy(text: string): Token[] {
  return [...text.matchAll(GROOVY_TOKEN)]
    .filter(({ groups }) => groups?.comment === undefined)
    .map(({ 0: token, index, groups }) => tokenAt(index, token, groups?.string !== undefined));
}

function tokenAt(start: number, text: string, isString: boolean): Token {
  const token = { text, start, end: start + text.length };
  if (isString) return { ...token, value: text.replace(/^["']{1,3}|["']{1,3}$/g, '') };
  if (text === '{' || text === '}') return { ...token, block: text === '{' ? 'opens' : 'closes' };
  return /^(?:true$|false$|\d)/.test(text) ? { ...token, value: text } : token;
}
