import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { isExecutable } from '../../process/is-executable.ts';
import { GRAMMARS, type Grammar, RUNTIME, shippedName } from '../languages/grammars.ts';
import { SyntaxNode } from './syntax-node.ts';

/** A file of 1 MB takes about a second. Recovering from errors can take far longer. */
const LONGEST_PARSE_MS = 10_000;

const isBuilt = !import.meta.url.endsWith('.ts');

/** The nodes of one match of a query, by the names of its captures. */
export type Captures = Partial<Record<string, SyntaxNode>>;

/** A copy in JavaScript's own memory: the parser's tree is freed before `parse` returns. */
export interface SyntaxTree {
  root: SyntaxNode;
  /** What the grammar could not read, or found missing. A rule may be blind there. */
  errors: SyntaxNode[];
  matches: Captures[];
}

export interface Parser {
  /**
   * Undefined if the parser gave up on the text. A query takes tens of milliseconds to compile, once, so one with
   * many patterns is cheaper than many queries.
   */
  parse(text: string, query?: string): SyntaxTree | undefined;
}

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();

/**
 * Loads the runtime and one grammar on first use. That takes about as long as starting Node twice. The modules of Node
 * that it needs wait until then too, since every stop loads this file.
 */
export function parserFor(grammar: Grammar): Promise<Parser> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function loadParser(grammar: Grammar): Promise<Parser> {
  runtime ??= loadRuntime();
  const { Language, Parser, Query } = await runtime;
  const language = await Language.load(readBinary(GRAMMARS[grammar]));
  const queries = new Map<string, TreeSitter.Query>();
  const compile = (source: string) => {
    const query = queries.get(source) ?? new Query(language, source);
    queries.set(source, query);
    return query;
  };
  return {
    parse(text, source) {
      const query = source === undefined ? undefined : compile(source);
      const deadlineMs = performance.now() + LONGEST_PARSE_MS;
      const isLate = () => performance.now() > deadlineMs;
      const parser = new Parser().setLanguage(language);
      const tree = parser.parse(text, null, { progressCallback: isLate });
      parser.delete();
      if (!tree) return undefined;
      try {
        const found = query?.matches(tree.rootNode, { timeoutMicros: LONGEST_PARSE_MS * 1000 }) ?? [];
        return isLate() ? undefined : copyTree(tree, text, found);
      } finally {
        tree.delete();
      }
    },
  };
}

async function loadRuntime(): Promise<typeof TreeSitter> {
  // Optimising the WebAssembly takes longer than the few parses of one command. A host program keeps its own flags.
  if (isExecutable) process.getBuiltinModule('node:v8').setFlagsFromString('--liftoff-only');
  // The runtime calls `import()`, which the executable's precompiled chunks cannot, so it stays a file of its own.
  const loaded: typeof TreeSitter = createRequire(import.meta.url)(locate(RUNTIME.script));
  const options = { wasmBinary: readBinary(RUNTIME.binary), locateFile: (file: string) => file };
  await loaded.Parser.init(options);
  return loaded;
}

function locate(file: string): string {
  return isBuilt
    ? fileURLToPath(new URL(`../grammars/${shippedName(file)}`, import.meta.url))
    : createRequire(import.meta.url).resolve(file);
}

function readBinary(file: string): Uint8Array {
  const bytes = readFileSync(locate(file));
  return isBuilt ? process.getBuiltinModule('node:zlib').gunzipSync(bytes) : bytes;
}

function copyTree(tree: TreeSitter.Tree, text: string, found: TreeSitter.QueryMatch[]): SyntaxTree {
  const cursor = tree.walk();
  const copies = new Map<number, SyntaxNode>();
  const errors: SyntaxNode[] = [];
  const copy = (parent?: SyntaxNode) => {
    const node = new SyntaxNode(text, {
      type: cursor.nodeType,
      field: cursor.currentFieldName ?? undefined,
      isNamed: cursor.nodeIsNamed,
      start: cursor.startIndex,
      end: cursor.endIndex,
      parent,
    });
    parent?.children.push(node);
    if (found.length > 0) copies.set(cursor.nodeId, node);
    if (node.type === 'ERROR' || (node.start === node.end && cursor.nodeIsMissing)) errors.push(node);
    return node;
  };
  const root = copy();
  for (let node: SyntaxNode | undefined = root; node; ) {
    if (cursor.gotoFirstChild()) node = copy(node);
    else {
      while (node && !cursor.gotoNextSibling()) node = cursor.gotoParent() ? node.parent : undefined;
      node &&= copy(node.parent);
    }
  }
  cursor.delete();
  const matches = found.map(({ captures }) =>
    Object.fromEntries(captures.map(({ name, node }) => [name, copies.get(node.id)])),
  );
  return { root, errors, matches };
}
