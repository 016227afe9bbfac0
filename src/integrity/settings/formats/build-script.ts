import { lineFinder } from '../../collections.ts';
import { type FlatValue, joinKeys } from './flat-value.ts';
import { readTokens, type Token } from './script-tokens.ts';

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

/** A call or an assignment, such as `exclude 'a'` or `tasks.test { … }`. */
export interface Statement {
  start: number;
  end: number;
  /** Without those of its block. */
  tokens: Token[];
  block?: { start: number; end: number; statements: Statement[] };
}

/**
 * The statements of a Gradle or Ruby script. They are made from tokens, since Kotlin's grammar reads a usual statement
 * such as `tasks.withType<Test> { … }` as a comparison. Throws if a block is not closed.
 */
export async function parseBuildScript(path: string, text: string): Promise<Statement[]> {
  const tokens = await readTokens(path, text);
  const lineAt = lineFinder(text);
  let at = 0;

  function readBlock(depth: number): Statement[] {
    if (depth > DEEPEST_BLOCK) throw new SyntaxError('its blocks are nested too deeply');
    const statements: Statement[] = [];
    let current: Statement | undefined;
    let openBrackets = 0;
    for (let token = tokens[at]; token && token.block !== 'closes'; token = tokens[++at]) {
      if (token.text === ';' && openBrackets === 0) {
        current = undefined;
        continue;
      }
      const isContinued = UNFINISHED.test(tokens[at - 1]?.text ?? '') || CONTINUATION.test(token.text);
      const isOnNewLine = current && lineAt(current.end - 1) < lineAt(token.start);
      // A statement has one block, so `else { … }` is a statement of its own.
      const isSecondBlock = current?.block && (token.block === 'opens' || token.text === 'else');
      if (!current || isSecondBlock || (isOnNewLine && openBrackets === 0 && !isContinued)) {
        current = { start: token.start, end: token.end, tokens: [] };
        statements.push(current);
      }
      if (token.block === 'opens') {
        at++;
        const inner = readBlock(depth + 1);
        const closer = tokens[at];
        if (!closer) throw new SyntaxError(`the block at line ${lineAt(token.start)} is not closed`);
        current.block = { start: token.end, end: closer.start, statements: inner };
        current.end = closer.end;
      } else {
        if (/^(?:%[iw])?[([]$/.test(token.text)) openBrackets++;
        if (/^[)\]]$/.test(token.text) && openBrackets > 0) openBrackets--;
        current.tokens.push(token);
        current.end = token.end;
      }
    }
    return statements;
  }

  const statements = readBlock(0);
  const stray = tokens[at];
  if (stray) throw new SyntaxError(`line ${lineAt(stray.start)} closes no block`);
  return statements;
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
