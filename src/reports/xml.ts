import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';

export type { XmlElement };

const DEEPEST_NESTING = 100;
const TOO_DEEP = `it is nested past the limit of ${DEEPEST_NESTING} levels. Flatten it`;
/** A parsed element takes about half a kilobyte, so many more than this would exhaust Node's heap. */
const MOST_ELEMENTS = 2_000_000;

// XML forbids these characters, but runners copy them from a test's output, raw or as references.
const CONTROL_REFERENCE = /&#(?:x0*(?:1?[0-8bcef]|1[9ad])|0*(?:[0-8]|1[124-9]|2\d|3[01]));/gi;
const FORBIDDEN_CHARACTER = /(?![\t\n])[\p{Cc}\ufffe\uffff]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with ESC
const COLOUR = /(?:\x1b|&#27;|&#x0*1b;|#x1b)\[[\d;]*m/gi;

/** The root element. The parser loads no DTD, and leaves an entity that one declares as it is written. */
export function parseXmlRoot(text: string): XmlElement {
  refuseTooManyElements(text);
  const root = parse(text);
  // The readers are recursive, so the depth is capped.
  let level = [root];
  for (let depth = 0; depth < DEEPEST_NESTING; depth++) level = level.flatMap(childElements);
  if (level.length > 0) throw new Error(TOO_DEEP);
  return root;
}

export function childElements(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement);
}

export function childrenNamed(parent: XmlElement, name: string): XmlElement[] {
  return childElements(parent).filter((child) => child.name === name);
}

function refuseTooManyElements(text: string): void {
  const opening = /<[^/]/g;
  for (let count = 1; opening.test(text); count++) {
    if (count > MOST_ELEMENTS) {
      throw new Error(`it is over the limit of ${MOST_ELEMENTS / 1e6} million elements. Split it`);
    }
  }
}

function parse(text: string): XmlElement {
  // The parser would unify line ends too, but in quadratic time.
  const legal = text
    .replace(/\r\n?/g, '\n')
    .replace(COLOUR, '')
    .replace(CONTROL_REFERENCE, '')
    .replace(FORBIDDEN_CHARACTER, '');
  try {
    return parseXml(legal, { ignoreUndefinedEntities: true, preserveComments: true }).root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) throw new Error(TOO_DEEP);
    if (!(error instanceof XmlError)) throw error;
    throw new Error(
      `it is truncated, or not well-formed XML: ${error.message.split('\n', 1)[0]}. Write it again`,
    );
  }
}
