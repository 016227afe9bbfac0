import { lineFinder } from '../../collections.ts';
import type { Grammar } from '../../languages/grammars.ts';
import { parserFor } from '../../syntax/parse.ts';
import type { SyntaxNode } from '../../syntax/syntax-node.ts';
import { type FlatValue, joinKeys } from './flat-value.ts';

const STRING = /^(?:string|(?:multiline_)?string_literal|character_literal|regex|bare_string|bare_symbol)$/;
const DEEPEST_BLOCK = 50;
/** A line that ends with one of these, or a next line that starts with one, continues the statement. */
const UNFINISHED = /^(?:[,.=+:?]|\+=|<<|&&|\|\||=>)$/;
const CONTINUATION = /^(?:[.{?:]|[?&]\.|&&|\|\|)$/;

/** What only says how a task or a setting is reached, and not which one it is. */
const PLUMBING = new Set(
  `tasks project it this named getByName findByName withType configure configureEach all class java new val var def
  by getting existing set get add addAll listOf setOf mutableListOf arrayOf FileList BigDecimal`.split(/\s+/),
);
/** These take the name of a task as a string. */
const LOOKUP = /^(?:named|getByName|findByName|register|create|tasks|new)$/;

export interface Token {
  text: string;
  start: number;
  end: number;
  /** Of a string, number, boolean or symbol. */
  value?: string;
}

/** A call or an assignment, such as `exclude 'a'` or `tasks.test { … }`. */
export interface Statement {
  start: number;
  end: number;
  /** Without those of its block. */
  tokens: Token[];
  block?: { start: number; end: number; statements: Statement[] };
}

/**
 * The statements of a Gradle or Ruby script. The grammars of Groovy and Kotlin misread many usual statements of a
 * build script, but not its strings and comments, so statements are made from the leaves of the tree.
 */
export async function parseBuildScript(path: string, text: string): Promise<Statement[]> {
  const tree = (await parserFor(grammarOf(path))).parse(text);
  if (!tree) throw new SyntaxError('the parser gave up');
  const leaves = [...tree.root.walk((node) => !isAtom(node))].filter(
    (node) => (isAtom(node) || node.children.length === 0) && !node.isComment && node.text.trim() !== '',
  );
  const lineAt = lineFinder(text);
  let at = 0;

  function readBlock(depth: number): Statement[] {
    if (depth > DEEPEST_BLOCK) throw new SyntaxError('its blocks are nested too deeply');
    const statements: Statement[] = [];
    let current: Statement | undefined;
    let openBrackets = 0;
    for (let leaf = leaves[at]; leaf && !(depth > 0 && closesBlock(leaf)); leaf = leaves[++at]) {
      if (leaf.text === ';' && openBrackets === 0) {
        current = undefined;
        continue;
      }
      const isContinued = UNFINISHED.test(leaves[at - 1]?.text ?? '') || CONTINUATION.test(leaf.text);
      const isOnNewLine = current && lineAt(current.end - 1) < lineAt(leaf.start);
      // A statement has one block, so `else { … }` is a statement of its own.
      const isSecondBlock = current?.block && (opensBlock(leaf) || leaf.text === 'else');
      if (!current || isSecondBlock || (isOnNewLine && openBrackets === 0 && !isContinued)) {
        current = { start: leaf.start, end: leaf.end, tokens: [] };
        statements.push(current);
      }
      if (opensBlock(leaf)) {
        at++;
        const inner = readBlock(depth + 1);
        current.block = { start: leaf.end, end: leaves[at]?.start ?? text.length, statements: inner };
      } else {
        if (/^(?:[([]|%[iw][([])$/.test(leaf.text)) openBrackets++;
        if (/^[)\]]$/.test(leaf.text) && openBrackets > 0) openBrackets--;
        current.tokens.push({ text: leaf.text, start: leaf.start, end: leaf.end, value: literalOf(leaf) });
      }
      current.end = leaves[at]?.end ?? text.length;
    }
    return statements;
  }
  return readBlock(0);
}

function grammarOf(path: string): Grammar {
  if (path.endsWith('.kts')) return 'kotlin';
  return path.endsWith('.gradle') ? 'groovy' : 'ruby';
}

/** The parameters of a Ruby block count as a leaf, which has no bearing on the statement after it. */
function isAtom(node: SyntaxNode): boolean {
  return STRING.test(node.type) || node.isComment || node.type === 'block_parameters';
}

function opensBlock({ type, parent }: SyntaxNode): boolean {
  return type === '{' || (type === 'do' && parent?.type === 'do_block');
}

function closesBlock({ type, parent }: SyntaxNode): boolean {
  return type === '}' || (type === 'end' && parent?.type === 'do_block');
}

function literalOf({ type, text }: SyntaxNode): string | undefined {
  if (STRING.test(type)) return text.replace(/^["']{1,3}|["']{1,3}$/g, '');
  if (type === 'simple_symbol') return text.slice(1);
  return /^(?:true$|false$|\d)/.test(text) ? text : undefined;
}

/** What a statement sets or calls, the same however it is spelt: `tasks.named<Test>("test")` is `test`. */
export function nameOf({ tokens }: Statement): string {
  const words: string[] = [];
  let isTaskName = false;
  for (const [at, { text, value }] of tokens.entries()) {
    const isLookedUp = value !== undefined && LOOKUP.test(words.at(-1) ?? '');
    const isAssigned = /^(?:\+?=|<<)$/.test(text);
    if (isAssigned || (value !== undefined && !isLookedUp)) break;
    if (isLookedUp || (/^\w+$/.test(text) && tokens[at + 1]?.text !== ':')) words.push(value ?? text);
    isTaskName ||= isLookedUp || /^(?:task|getting|existing|registering|creating)$/.test(text);
  }
  // A task that is given by name is not every task of its type.
  const isNoise = (word: string) => PLUMBING.has(word) || (isTaskName && word === 'Test');
  return joinKeys(...words.filter((word) => !isNoise(word)));
}

/** A statement's tokens, the same whatever its layout, quotes and parentheses. */
export function spell({ tokens, block }: Statement): string {
  const words = tokens.filter(({ text }) => !/^[()]$/.test(text)).map(({ text, value }) => value ?? text);
  return [...words, ...(block ? ['{', ...block.statements.map(spell), '}'] : [])].join(' ');
}

/** The literals of each statement. A statement without any, such as `onlyIf { … }`, has its own text as a value. */
export async function readBuildScript(text: string, path: string): Promise<FlatValue[]> {
  return readStatements(await parseBuildScript(path, text), '');
}

function readStatements(statements: Statement[], outerKey: string): FlatValue[] {
  return statements.flatMap((statement) => {
    const { tokens, block, start } = statement;
    const key = joinKeys(outerKey, nameOf(statement));
    const literals = tokens.flatMap(({ value, start }, at) => {
      if (value === undefined || LOOKUP.test(wordBefore(tokens, at))) return [];
      return { key: joinKeys(key, labelOf(tokens, at)), value, start };
    });
    const own = literals.length > 0 ? literals : [{ key, value: spell(statement), start }];
    return [...own, ...readStatements(block?.statements ?? [], key)];
  });
}

function wordBefore(tokens: Token[], at: number): string {
  return (/^[([]$/.test(tokens[at - 1]?.text ?? '') ? tokens[at - 2] : tokens[at - 1])?.text ?? '';
}

/** The name of the argument that a literal is, as in `line: 90`, or of a later call in a chain, as in `.exclude('a')`. */
function labelOf(tokens: Token[], at: number): string | undefined {
  if (tokens[at - 1]?.text === ':') return tokens[at - 2]?.text;
  const isChained = /^[)\]]$/.test(tokens[at - 4]?.text ?? '') && tokens[at - 3]?.text === '.';
  return isChained && !PLUMBING.has(wordBefore(tokens, at)) ? wordBefore(tokens, at) : undefined;
}
