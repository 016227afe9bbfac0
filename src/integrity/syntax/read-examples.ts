import type { Grammar } from '../languages/grammars.ts';
import { inlineChecksIn } from './find-inline-checks.ts';
import type { Source } from './source.ts';

/** A check that is written in a comment: a line of a doctest, or the output of a Go example. */
export interface Example {
  source: Source;
  /** What it documents. */
  name: string;
  start: number;
  code: string;
  expected: string;
  isSkipped: boolean;
}

type Found = Omit<Example, 'source' | 'name'>;

const READERS: Partial<Record<Grammar, (text: string) => Found[]>> = { python: readPython, rust: readRust };

export function readExamples(source: Source): Example[] {
  const { text, root, language } = source;
  if (language.grammar === 'go') return readGo(source);
  const read = READERS[language.grammar];
  if (!read) return [];
  return inlineChecksIn(root, language.grammar)
    .filter(({ key }) => key.includes('doc of '))
    .flatMap(({ key, start, end }) =>
      read(text.slice(start, end)).map((found) => ({
        ...found,
        source,
        name: key,
        start: start + found.start,
      })),
    );
}

function readPython(docstring: string): Found[] {
  const example = />>> (.*(?:\n[ \t]*\.\.\. .*)*)((?:\n(?![ \t]*(?:$|>>>|"""|''')).*)+)/gm;
  return Array.from(docstring.matchAll(example), ({ 1: code = '', 2: output = '', index }) => ({
    start: index,
    code: squeeze(code.replace(/# *doctest:.*/, '')),
    expected: squeeze(output.replace(/"""|'''/, '')),
    isSkipped: /# *doctest:.*\+SKIP/.test(code),
  }));
}

function readRust(comment: string): Found[] {
  let fence: string | undefined;
  return [...comment.matchAll(/^[ \t/*!]*(?:```+(.*)|(?:# )?(assert\w*!.*))/gm)].flatMap(
    ({ 1: label, 2: line, index }) => {
      if (line === undefined) fence = fence === undefined ? label : undefined;
      if (line === undefined || fence === undefined) return [];
      const [, code = line, expected = ''] = /^(assert_eq!.*), (.*)\);$/.exec(line) ?? [];
      return {
        start: index,
        code: squeeze(code),
        expected,
        isSkipped: /ignore|no_run|should_panic|compile_fail|text/.test(fence),
      };
    },
  );
}

function readGo(source: Source): Example[] {
  return source.matches('function').flatMap(({ node, captures: { name } }) => {
    const output =
      name?.text.startsWith('Example') && /\/\/ *(?:unordered )?output:([\s\S]*)\}$/i.exec(node.text);
    if (!name || !output) return [];
    const code = source.tokensIn({ start: name.end, end: node.end }).join(' ');
    const expected = squeeze(String(output[1]).replace(/^\s*\/\//gm, ''));
    return { source, name: name.text, start: node.start + output.index, code, expected, isSkipped: false };
  });
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
