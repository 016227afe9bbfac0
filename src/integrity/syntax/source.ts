import { groupBy } from '../../util/collections.ts';
import { indexFrom, lineFinder, type Span, within } from '../collections.ts';
import type { Capture, Language } from '../languages/language.ts';
import type { Captures, SyntaxTree } from './parse.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** No code that people write nests deeper, and without a bound each look upwards could cost the whole file. */
const DEEPEST_LOOK = 100;
const STRING =
  /^(?:(?:template_|encapsed_|bare_)?string|\w*(?:string|char|character|rune)_literal|interpolated_string_expression|regex|simple_symbol|heredoc(?:_body)?|nowdoc)$/;
/** What a formatter may add or drop, and PHP's sigil. */
const PUNCTUATION = /^[(),;\\$]?$/;

export interface Token extends Span {
  /** A string is `"` and its content, however it was quoted. */
  text: string;
}

interface Match {
  node: SyntaxNode;
  start: number;
  captures: Captures;
}

/** One side of a changed file, parsed, with what its language's query found in it. */
export class Source {
  readonly path: string;
  readonly text: string;
  readonly language: Language;
  readonly root: SyntaxNode;
  readonly errors: SyntaxNode[];
  /** Without comments and punctuation. */
  readonly tokens: Token[] = [];
  readonly lineAt: (offset: number) => number;
  readonly #matches: Map<string, Match[]>;
  readonly #captured = new Map<Capture, Set<SyntaxNode>>();
  readonly #comments: Span[] = [];
  #code: string | undefined;

  constructor(path: string, text: string, language: Language, { root, errors, matches }: SyntaxTree) {
    this.path = path;
    this.text = text;
    this.language = language;
    this.root = root;
    this.errors = errors;
    this.lineAt = lineFinder(text);
    const captured = matches
      .flatMap((captures) =>
        Object.entries(captures).flatMap(([name, node]) =>
          node ? { name, node, captures, start: node.start } : [],
        ),
      )
      .sort((a, b) => a.start - b.start);
    this.#matches = groupBy(captured, ({ name }) => name);

    const isComment = (node: SyntaxNode) => node.isComment || this.is('prose', node);
    for (const node of root.walk((each) => !isComment(each) && !isString(each))) {
      const { start, end } = node;
      if (isComment(node)) this.#comments.push(node);
      else if (isString(node)) this.tokens.push({ start, end, text: `"${contentOf(node.text)}` });
      else if (node.children.length === 0 && !PUNCTUATION.test(node.text.trim()))
        this.tokens.push({ start, end, text: node.text });
    }
  }

  /** Each node of a capture, in order, with the other captures of its match. */
  matches(capture: Capture): Match[] {
    return this.#matches.get(capture) ?? [];
  }

  nodes(capture: Capture): Set<SyntaxNode> {
    const nodes = this.#captured.get(capture) ?? new Set(this.matches(capture).map(({ node }) => node));
    this.#captured.set(capture, nodes);
    return nodes;
  }

  is(capture: Capture, node: SyntaxNode | undefined): boolean {
    return node !== undefined && this.nodes(capture).has(node);
  }

  /** The innermost function around a node, named or not. */
  functionAround(node: SyntaxNode): SyntaxNode | undefined {
    return lineageOf(node).find(
      (each) => each !== node && (this.is('function', each) || this.is('closure', each)),
    );
  }

  tokensIn(span: Span): string[] {
    return within(this.tokens, span).map(({ text }) => text);
  }

  /** Where a pattern matches code, in which comments read as blank, or else where it matches in a comment. */
  find(pattern: RegExp | undefined, isComment = false) {
    if (!pattern) return [];
    const isIn = (spans: Span[], at: number) => spans[indexFrom(spans, at + 1) - 1];
    const counts = (at: number, length: number) => {
      if (isComment) return at < (isIn(this.#comments, at)?.end ?? 0);
      // A match may be a string, or all that one holds, but not a part of one.
      const token = isIn(this.tokens, at);
      return !token || at >= token.end || at === token.start || length + 2 >= token.end - token.start;
    };
    return Array.from(
      (isComment ? this.text : this.code).matchAll(pattern),
      ({ 0: text, index, groups }) => ({
        start: index,
        text,
        groups: groups ?? {},
      }),
    ).filter(({ start, text }) => counts(start, text.length));
  }

  /** The text with its comments made blank. */
  get code(): string {
    this.#code ??= [...this.#comments, { start: this.text.length, end: this.text.length }]
      .map(
        ({ start, end }, at) =>
          this.text.slice(this.#comments[at - 1]?.end ?? 0, start) +
          this.text.slice(start, end).replace(/[^\n]/g, ' '),
      )
      .join('');
    return this.#code;
  }
}

/** A node, and then the nodes that hold it. */
export function lineageOf(node: SyntaxNode): SyntaxNode[] {
  const lineage = [node];
  for (const ancestor of node.ancestors()) if (lineage.push(ancestor) > DEEPEST_LOOK) break;
  return lineage;
}

export function isString({ isNamed, type }: SyntaxNode): boolean {
  return isNamed && STRING.test(type);
}

export function isLiteral(token: string): boolean {
  return /^["\d]/.test(token);
}

export function isWord(token: string): boolean {
  return /^[\p{L}_$@`]/u.test(token);
}

/** A literal, or a word that is one in some language. */
export function isValue(token: string): boolean {
  return isLiteral(token) || /^(?:true|false|null|nil|none|undefined)$/i.test(token);
}

function contentOf(string: string): string {
  return string
    .replace(/^[a-z@$]{0,3}#{0,8}(?:"""|'''|["'`/])|^:|(?:"""|'''|["'`]#{0,8})$|\\(?=["'`])/gi, '')
    .replace(/\s+/g, ' ');
}
