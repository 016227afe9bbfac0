import type { Span } from '../collections.ts';
import type { View } from '../languages/language.ts';

export interface Token {
  start: number;
  /** A string is `"` and its content, however it was quoted. */
  text: string;
}

/** A file in several views of equal length, so that an offset means the same in each. */
export interface Lexed extends Record<View, string> {
  tokens: Token[];
  /** For an opening bracket, the offset after its partner. */
  closers: Map<number, number>;
}

const TOKEN = /"~*"?|\d[\w.]*(?:(?<=e)-\d+)?|[\p{L}_$][\p{L}\p{N}_$]*|[=!<>]==?|\S/gu;

export function lex(text: string, lexemes: RegExp): Lexed {
  const views = { bare: '', plain: '', comments: '' };
  let reached = 0;
  for (const { 0: lexeme, index, groups } of text.matchAll(lexemes)) {
    const code = text.slice(reached, index);
    const mask = groups?.comment
      ? lexeme.replace(/[^\n]/g, ' ')
      : `${'"'.padEnd(lexeme.length - 1, '~')}"`.slice(0, lexeme.length);
    views.bare += code + mask;
    views.plain += code + (groups?.comment ? mask : lexeme);
    views.comments += code + (groups?.comment ? lexeme : mask);
    reached = index + lexeme.length;
  }
  const rest = text.slice(reached);
  const bare = views.bare + rest;
  const tokens = Array.from(bare.matchAll(TOKEN), ({ 0: token, index }) => ({
    start: index,
    text: token.startsWith('"') ? `"${contentOf(text.slice(index, index + token.length))}` : token,
  }));
  return {
    text,
    bare,
    plain: views.plain + rest,
    comments: views.comments + rest,
    tokens,
    closers: pairBrackets(bare),
  };
}

export function isLiteral(token: string): boolean {
  return /^["\d]/.test(token);
}

export function isWord(token: string): boolean {
  return /^[\p{L}_$]/u.test(token);
}

/** The comma-separated parts of a span, without the space around them. */
export function splitAtCommas({ bare, closers }: Lexed, { start, end }: Span): Span[] {
  const parts: Span[] = [];
  let part: Span | undefined;
  for (let at = start; at < end; ) {
    const next = closers.get(at) ?? at + 1;
    if (bare[at] === ',') part = undefined;
    else if (bare.charAt(at) > ' ') {
      if (part) part.end = next;
      else {
        part = { start: at, end: next };
        parts.push(part);
      }
    }
    at = next;
  }
  return parts;
}

/** What stands between an opening bracket and its partner. */
export function itemsAt(lexed: Lexed, opener: number): Span[] {
  return splitAtCommas(lexed, { start: opener + 1, end: (lexed.closers.get(opener) ?? 0) - 1 });
}

/** Follows `(a).b.c(d)` from an offset: where it ends, and where its brackets open. */
export function followCalls({ bare, closers }: Lexed, from: number): { end: number; openers: number[] } {
  const link = /\s{0,200}\.\w+|"~*"| ?(?=[([{])(?<=!\s?)|(?=\()/y;
  const openers: number[] = [];
  let end = from;
  for (link.lastIndex = end; link.test(bare); link.lastIndex = end) {
    const closer = closers.get(link.lastIndex);
    if (closer !== undefined) openers.push(link.lastIndex);
    else if (link.lastIndex === end) break;
    end = closer ?? link.lastIndex;
  }
  return { end, openers };
}

function contentOf(string: string): string {
  return string
    .replace(/^(?:b?r#*)?(?:"""|'''|.)|(?:"""|'''|["'`]#{0,8})$|\\(?=["'`])/g, '')
    .replace(/\s+/g, ' ');
}

function pairBrackets(bare: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of bare.matchAll(/[()[\]{}]/g)) {
    if ('([{'.includes(bracket)) open.push(index);
    else closers.set(open.pop() ?? -1, index + 1);
  }
  return closers;
}
