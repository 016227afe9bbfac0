import { SaxesParser } from 'saxes';
import type { Report } from './report.ts';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  parent: XmlElement | undefined;
  /** Those that the reader has not taken. */
  children: XmlElement[];
  /** With that of its children. It starts again after a child is taken. */
  text: string;
}

/** Reads a report as it is parsed, so that the whole of a large one is never in memory. */
export interface XmlReader {
  /** Gets each element below the root as it ends. Returns true if it is done with it, which drops it from its parent. */
  take(element: XmlElement): boolean;
  /** `comments` are those directly within the root. */
  finish(root: XmlElement, comments: string[]): Report;
}

const DEEPEST_NESTING = 100;
/** An element that no reader takes stays in memory, so many more than this would exhaust Node's heap. */
const MOST_ELEMENTS = 2_000_000;

// XML forbids these characters, but runners copy them from a test's output, raw or as references.
const CONTROL_REFERENCE = /&#(?:x0*(?:1?[0-8bcef]|1[9ad])|0*(?:[0-8]|1[124-9]|2\d|3[01]));/gi;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const FORBIDDEN_CHARACTER = /[\0-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with ESC
const COLOUR = /(?:\x1b|&#27;|&#x0*1b;|#x1b)\[[\d;]*m/gi;
const MAY_BE_FORBIDDEN = new RegExp(`#|${FORBIDDEN_CHARACTER.source}`);
const ENTITY_NAME = /^[\p{L}\p{N}_.:-]+$/u;

/**
 * Parses a text, given in pieces, with the reader that suits its root's name. The parser loads no DTD, and leaves an
 * entity that one declares as it is written.
 */
export function readXml(pieces: Iterable<string>, readerFor: (rootName: string) => XmlReader): Report {
  const parser = new SaxesParser();
  parser.ENTITIES = new Proxy(parser.ENTITIES, {
    get: (known, name: string) => known[name] ?? (ENTITY_NAME.test(name) ? `&${name};` : undefined),
  });
  const comments: string[] = [];
  let document: { root: XmlElement; reader: XmlReader } | undefined;
  let open: XmlElement | undefined;
  let [depth, count] = [0, 0];

  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > DEEPEST_NESTING)
      throw new Error(`it is nested past the limit of ${DEEPEST_NESTING} levels. Flatten it`);
    if (++count > MOST_ELEMENTS)
      throw new Error(`it is over the limit of ${MOST_ELEMENTS / 1e6} million elements. Split it`);
    open = { name, attributes, parent: open, children: [], text: '' };
    document ??= { root: open, reader: readerFor(name) };
  });
  parser.on('closetag', () => {
    const element = open;
    open = element?.parent;
    depth--;
    if (!element || !open) return;
    if (document?.reader.take(element)) {
      open.text = '';
    } else {
      open.children.push(element);
      open.text += element.text;
    }
  });
  const addText = (text: string) => {
    if (open) open.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('comment', (comment) => {
    if (depth === 1) comments.push(comment);
  });
  parser.on('error', ({ message }) => {
    throw notWellFormed(`${message.replace(/^[\d:]+ |\.$/g, '')} (line ${parser.line})`);
  });

  for (const piece of cutAtTags(pieces)) parser.write(withoutForbidden(piece));
  parser.close();
  if (!document) throw notWellFormed('it has no root element');
  return document.reader.finish(document.root, comments);
}

export function childrenNamed(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter((child) => child.name === name);
}

/** A copy to keep. V8 holds a part of a string as a view of the whole, which would keep all the report in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

function notWellFormed(cause: string): Error {
  return new Error(`it is truncated, or not well-formed XML: ${cause}. Write it again`);
}

/** The same text, cut only before a `<`, so that no line end, colour code or reference lies in two pieces. */
function* cutAtTags(pieces: Iterable<string>): Generator<string> {
  let rest = '';
  for (const piece of pieces) {
    const end = piece.lastIndexOf('<');
    if (end >= 0) yield rest + piece.slice(0, end);
    rest = end >= 0 ? piece.slice(end) : rest + piece;
  }
  yield rest;
}

function withoutForbidden(text: string): string {
  if (!MAY_BE_FORBIDDEN.test(text)) return text;
  return text
    .replace(/\r\n?/g, '\n')
    .replace(COLOUR, '')
    .replace(CONTROL_REFERENCE, '')
    .replace(FORBIDDEN_CHARACTER, '');
}
