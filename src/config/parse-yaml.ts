import type { Node, YAMLError } from 'yaml';
import {
  Composer,
  CST,
  Document,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  Parser,
  visit,
  YAMLParseError,
} from 'yaml';
import { ConfigError, messageOf } from '../errors.ts';
import { findStrayLine, lineAt, NO_BREAK_SPACE } from './find-slip.ts';
import type { ConfigSource } from './read-source.ts';

/** The YAML library searches the whole file for each alias, so their number is capped. */
const MOST_ALIASES = 1000;
/** A zero-width space, or the wide one of Chinese and Japanese keyboards where it is meant as indentation. */
const INVISIBLE_IN_KEY = /^\u3000|\u200B/;

export interface YamlFile extends ConfigSource {
  document: Document;
  /** The content, with every mapping as a `Map` from strings, in the order of the file. */
  value: unknown;
}

/** Parses YAML, or JSON, and refuses what would otherwise be read as something that its author did not mean. */
export function parseYaml(written: ConfigSource): YamlFile {
  if (written.text.includes('\0'))
    throw errorAt(written, 0, 'This file is UTF-16 or binary. Save it as UTF-8.');
  const { text, document } = composeYaml(written.text);
  const source = { path: written.path, text };
  const [fault] = document.errors;
  const stray = fault && findStrayLine(text);
  if (stray) throw new ConfigError(`${source.path}:${stray.line}: This line ${stray.problem}.`);
  if (fault) throw errorAt(source, fault.pos[0], explainFault(fault, text));
  refuseTraps(source, document);

  try {
    return { ...source, document, value: document.toJS({ mapAsMap: true }) };
  } catch (cause) {
    const problem =
      cause instanceof ReferenceError
        ? 'An anchor is repeated 100 times or more, or within itself. Write some of its uses out'
        : `This is not valid YAML: ${messageOf(cause)}`;
    throw new ConfigError(`${source.path}: ${problem}.`, { cause });
  }
}

/** An error that starts with `file:line:`. */
export function errorAt({ path, text }: ConfigSource, offset: number, message: string): ConfigError {
  return new ConfigError(`${path}:${lineAt(text, offset)}: ${message}`);
}

function explainFault({ code, message, pos }: YAMLError, text: string): string {
  if (code === 'MULTIPLE_DOCS') return 'A second YAML document starts here. Remove the "---".';
  if (code === 'RESOURCE_EXHAUSTION')
    return `This is nested past the limit of ${DEEPEST_NESTING} levels. Flatten it.`;
  if (text.slice(...pos).includes('\u00A0')) return `This line ${NO_BREAK_SPACE}.`;
  const line = text.slice(text.lastIndexOf('\n', pos[0]) + 1);
  if (/^ *\t/.test(line)) return 'This line is indented with a tab, which YAML does not allow. Use spaces.';
  if (/^ *\/\//.test(line)) return 'A comment starts with "#" in YAML. Replace the "//".';
  return `This is not valid YAML: ${message}. Check the indentation here, and put a value in quotes if it holds ": " or starts with a bracket or a quote.`;
}

function refuseTraps(source: ConfigSource, document: Document): void {
  const anchors = new Set<string | undefined>();
  let aliases = 0;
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
      if (isAlias(node) && ++aliases > MOST_ALIASES) {
        refuse(node, `This is past the limit of ${MOST_ALIASES} aliases. Write some of them out.`);
      }
      if (isScalar(node) && node.source?.includes('\uFFFD')) {
        refuse(node, 'This line is not UTF-8. Save the file as UTF-8.');
      }
      if (isScalar(node) && node.type === 'PLAIN' && node.source?.includes('\u00A0'))
        refuse(node, `This line ${NO_BREAK_SPACE}.`);
      const keys = new Set<unknown>();
      for (const { key } of isMap(node) ? node.items : []) {
        if (!isScalar(key) || key.value === '<<') continue;
        if (key.type === 'PLAIN' && INVISIBLE_IN_KEY.test(String(key.value)))
          refuse(key, 'This line has a wide or a zero-width space. Retype it with plain spaces.');
        if (keys.has(key.value))
          refuse(key, `${JSON.stringify(key.value)} appears twice. Remove or rename one.`);
        keys.add(key.value);
      }
    },
  });
}

export const DEEPEST_NESTING = 100;

/** The first document of a text, read as far as its `errors` allow. It never throws. */
export function composeYaml(written: string): { text: string; document: Document } {
  // In YAML a lone CR ends a line, but the library would let a comment run on over it.
  const text = written.replace(/\r(?!\n)/g, '\n');
  const tooDeep: YAMLParseError[] = [];

  // Left to itself, the library would work on deep nesting for seconds, and then overflow the stack.
  function* tokens() {
    const parser = new Parser();
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      const { stack, offset } = parser;
      if (stack.length > DEEPEST_NESTING && stack.filter(CST.isCollection).length > DEEPEST_NESTING) {
        tooDeep.push(new YAMLParseError([offset, offset], 'RESOURCE_EXHAUSTION', 'Nested too deeply'));
        break;
      }
    }
    yield* parser.end();
  }

  // The library's own search for repeated keys takes quadratic time.
  const composer = new Composer({ merge: true, stringKeys: true, uniqueKeys: false });
  const [document = new Document(), second] = composer.compose(tokens(), true, text.length);
  document.errors.unshift(...tooDeep);
  if (second) {
    const [start, end] = second.range;
    document.errors.push(new YAMLParseError([start, end], 'MULTIPLE_DOCS', 'A second document'));
  }
  return { text, document };
}
