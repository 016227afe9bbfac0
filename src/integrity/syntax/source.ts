import { indexFrom, lineFinder, type Span, within } from '../collections.ts';
import type { LanguagePatterns, View } from '../languages/language.ts';
import { type Lexed, lex } from './lex.ts';

const DEEPEST_LOOK = 24;
const LONGEST_SIGNATURE = 2000;

/** One side of a changed file, in a language that has a table. */
export class Source {
  readonly path: string;
  readonly language: LanguagePatterns;
  readonly lexed: Lexed;
  readonly blocks: Block[];
  readonly lineAt: (offset: number) => number;

  constructor(path: string, text: string, language: LanguagePatterns) {
    this.path = path;
    this.language = language;
    this.lexed = lex(text, language.lexemes);
    this.blocks = findBlocks(this.lexed, language.blocks);
    this.lineAt = lineFinder(text);
  }

  find(pattern: RegExp | undefined, view: View = 'bare') {
    return Array.from(pattern ? this.lexed[view].matchAll(pattern) : [], ({ 0: text, index, groups }) => ({
      start: index,
      end: index + text.length,
      text,
      groups: groups ?? {},
    }));
  }

  /** The tokens of a span, less the punctuation that a formatter may add or drop. */
  tokensIn(span: Span): string[] {
    return within(this.lexed.tokens, span)
      .map(({ text }) => text)
      .filter((text) => !/^[(),;\\]$/.test(text));
  }

  /** The code of a span, on one line. */
  codeIn({ start, end }: Span): string {
    return this.lexed.bare
      .slice(start, end)
      .replace(/\s+/g, ' ')
      .replace(/(?<=\() | (?=[.)])/g, '')
      .trim();
  }

  /** The blocks that hold an offset, innermost first. */
  blocksAround(offset: number): Block[] {
    const around: Block[] = [];
    let block = this.blocks[indexFrom(this.blocks, offset + 1) - 1];
    for (let depth = 0; block && depth < DEEPEST_LOOK; block = block.parent, depth++) {
      if (offset < block.end) around.push(block);
    }
    return around;
  }

  /** The block that starts first at or after an offset. */
  blockFrom(offset: number): Block | undefined {
    return this.blocks[indexFrom(this.blocks, offset)];
  }

  /** Where the definition that starts at an offset ends. */
  endOfDefinition(from: number): number {
    const { bare, closers } = this.lexed;
    if (this.language.blocks === 'indentation') return this.blockFrom(from)?.end ?? from;
    for (let at = from, steps = 0; at < bare.length && steps < LONGEST_SIGNATURE; steps++) {
      if (bare[at] === ';' || bare.startsWith('\n\n', at)) return at;
      if (bare[at] === '{') return endOfStatement(this.lexed, at);
      at = closers.get(at) ?? at + 1;
    }
    return from;
  }
}

const LONGEST_HEADER = 300;
/** Without a bound, a file on one line would be read once for each statement in it. */
const MOST_STEPS = 500;

/** A body in braces, or an indented one. */
export interface Block extends Span {
  /** The code that leads into it, such as `if x > 1`. */
  header: string;
  headerStart: number;
  parent?: Block;
}

/** A file's blocks, in the order in which they start. */
function findBlocks(lexed: Lexed, style: LanguagePatterns['blocks']): Block[] {
  const bodies = style === 'braces' ? inBraces(lexed) : indented(lexed);
  const open: Block[] = [];
  return bodies.map((body) => {
    while (body.start >= (open.at(-1)?.end ?? Number.POSITIVE_INFINITY)) open.pop();
    const block = { ...body, header: lexed.bare.slice(body.headerStart, body.start), parent: open.at(-1) };
    open.push(block);
    return block;
  });
}

/** The end of the line, or of a later one if a bracket or a backslash continues it. */
export function endOfStatement({ bare, closers }: Lexed, from: number, mostSteps = MOST_STEPS): number {
  let at = from;
  for (let steps = 0; steps < mostSteps && at < bare.length; steps++) {
    if (bare[at] === '\n' && bare[at - 1] !== '\\') break;
    at = closers.get(at) ?? at + 1;
  }
  return at;
}

export function startOfLine(bare: string, offset: number): number {
  const earliest = Math.max(0, offset - LONGEST_HEADER);
  return earliest + bare.slice(earliest, offset).lastIndexOf('\n') + 1;
}

function inBraces({ bare, closers }: Lexed) {
  return Array.from(bare.matchAll(/\{/g), ({ index }) => ({
    headerStart: startOfLine(bare, index),
    start: index,
    end: closers.get(index) ?? bare.length,
  }));
}

function indented(lexed: Lexed) {
  const bodies: (Span & { headerStart: number; indent: number })[] = [];
  const open: typeof bodies = [];
  for (let start = 0, end = 0; start < lexed.bare.length; start = end + 1) {
    end = endOfStatement(lexed, start, Number.POSITIVE_INFINITY);
    const line = lexed.bare.slice(start, end).trimEnd();
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    while (indent <= (open.at(-1)?.indent ?? -1)) open.pop();
    for (const body of open) body.end = end;
    const isCompound = /^\s*(?:async |def |class |if |elif |else\b|try\b|except\b|with |for )/.test(line);
    const colon = line.endsWith(':') ? line.length - 1 : isCompound ? line.lastIndexOf(':') : -1;
    if (colon < 0) continue;
    const body = { headerStart: start, start: start + colon + 1, end, indent };
    bodies.push(body);
    open.push(body);
  }
  return bodies;
}
