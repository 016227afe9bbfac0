import type { Span } from '../collections.ts';
import type { Language } from '../languages/language.ts';
import type { Lexed } from './lex.ts';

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
export function findBlocks(lexed: Lexed, style: Language['blocks']): Block[] {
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
