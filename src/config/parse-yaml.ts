import {
  CST,
  type Document,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  type Node,
  Parser,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { ConfigError, messageOf } from '../errors.ts';
import type { ConfigSource } from './read-source.ts';

const DEEPEST_NESTING = 100;
const NO_BREAK_SPACE = 'This line has a no-break space, as text copied from a web page can. Retype it.';

export interface YamlFile extends ConfigSource {
  document: Document;
  /** The content, with every mapping as a `Map` from strings, in the order of the file. */
  value: unknown;
}

/** Parses YAML, or JSON, and refuses what would otherwise be read as something that its author did not mean. */
export function parseYaml({ path, text }: ConfigSource): YamlFile {
  // In YAML a lone CR ends a line, but the library would let a comment run on over it.
  const source = { path, text: text.replace(/\r(?!\n)/g, '\n') };
  if (source.text.includes('\0')) {
    throw errorAt(source, 0, 'This file is UTF-16 or binary. Save it as UTF-8.');
  }
  refuseDeepNesting(source);
  // The library's own search for repeated keys takes quadratic time.
  const options = { merge: true, stringKeys: true, uniqueKeys: false, prettyErrors: false };
  const document = parseDocument(source.text, options);
  const [fault] = document.errors;
  if (fault) throw errorAt(source, fault.pos[0], explainFault(fault, source.text));
  refuseTraps(source, document);

  try {
    return { ...source, document, value: document.toJS({ mapAsMap: true }) };
  } catch (cause) {
    throw new ConfigError(`${source.path}: This is not valid YAML: ${messageOf(cause)}.`, { cause });
  }
}

/** An error that starts with `file:line:`. */
export function errorAt({ path, text }: ConfigSource, offset: number, message: string): ConfigError {
  return new ConfigError(`${path}:${text.slice(0, offset).split('\n').length}: ${message}`);
}

function explainFault({ code, message, pos }: YAMLError, text: string): string {
  if (code === 'MULTIPLE_DOCS') return 'A second YAML document starts here. Remove the "---".';
  return text.slice(...pos).includes('\u00A0') ? NO_BREAK_SPACE : `This is not valid YAML: ${message}.`;
}

/** The library would work for seconds, and then overflow the stack. */
function refuseDeepNesting(source: ConfigSource): void {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source.text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.filter(CST.isCollection).length > DEEPEST_NESTING) {
      throw errorAt(
        source,
        parser.offset,
        `This is nested past the limit of ${DEEPEST_NESTING} levels. Flatten it.`,
      );
    }
  }
}

function refuseTraps(source: ConfigSource, document: Document): void {
  const anchors = new Set<string | undefined>();
  const refuse = (node: Node, message: string) => {
    throw errorAt(source, node.range?.[0] ?? 0, message);
  };
  visit(document, {
    Node(_, node) {
      anchors.add(node.anchor);
      // `cmd: ! grep TODO .` would run as `grep TODO .`, and be green exactly when it should be red.
      if (node.tag?.startsWith('!')) refuse(node, 'YAML drops a leading "!". Put the value in quotes.');
      if (isAlias(node) && !anchors.has(node.source)) {
        refuse(node, 'A leading "*" refers to an anchor, and there is no such anchor. Put a glob in quotes.');
      }
      if (isScalar(node) && node.source?.includes('\uFFFD')) {
        refuse(node, 'This line is not UTF-8. Save the file as UTF-8.');
      }
      if (isScalar(node) && node.type === 'PLAIN' && node.source?.includes('\u00A0'))
        refuse(node, NO_BREAK_SPACE);
      const keys = new Set<unknown>();
      for (const { key } of isMap(node) ? node.items : []) {
        if (!isScalar(key) || key.value === '<<') continue;
        if (keys.has(key.value))
          refuse(key, `${JSON.stringify(key.value)} appears twice. Remove or rename one.`);
        keys.add(key.value);
      }
    },
  });
}
