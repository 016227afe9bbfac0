import { indexFrom, lineFinder, within } from '../collections.ts';
import { languageOf } from '../languages/language-of.ts';
import { mayHoldInlineChecks } from '../languages/test-files.ts';
import { inlineChecksIn } from '../syntax/find-inline-checks.ts';
import { parserFor } from '../syntax/parse.ts';
import type { SyntaxNode } from '../syntax/syntax-node.ts';
import type { Code } from './code/code.ts';
import { readCode } from './code/read-code.ts';
import { readData } from './code/read-data.ts';
import { type Example, toOperand } from './examples/example.ts';
import { type Found, readDoctest, readExamples } from './examples/read-examples.ts';
import { type Addition, holdsTests } from './screen/read-additions.ts';

/** One version of a file, split into the product's code and the examples of its tests. */
interface Contents {
  product(): Code;
  examples(isAllTests: boolean): Found[];
}

const NOTHING: Code = { kind: 'group', parts: [], line: 1, text: '' };

/** Parses each version of a file once, though it may be read both as product and for its tests. */
export class Sources {
  readonly #contents = new Map<string, Promise<Contents>>();

  async productIn(path: string, text: string): Promise<Code> {
    return (await this.#read(path, text)).product();
  }

  async examplesIn(file: Addition): Promise<Example[]> {
    const { path, text, before, addedLines } = file;
    const isAllTests = holdsTests(file);
    const examples = (await this.#read(path, text)).examples(isAllTests);
    const signatureOf = ({ operands }: Found) => JSON.stringify(operands.map(({ values }) => values));
    const old = addedLines.size > 0 ? (await this.#read(path, before)).examples(isAllTests) : examples;
    const known = new Set(old.map(signatureOf));
    // An example that is unknown to its file may have come from another, and then none of its lines is new.
    const isWritten = (line: number) => [0, 1, 2, 3].some((below) => addedLines.has(line + below));
    return examples.map((each) => ({
      ...each,
      file: path,
      isNew: !known.has(signatureOf(each)) && isWritten(each.line),
    }));
  }

  #read(path: string, text: string): Promise<Contents> {
    const key = `${path}\0${text}`;
    const contents = this.#contents.get(key) ?? readContents(path, text);
    this.#contents.set(key, contents);
    return contents;
  }
}

async function readContents(path: string, text: string): Promise<Contents> {
  const grammar = languageOf(path)?.grammar;
  if (!grammar) {
    const data = readData(text);
    // A golden file is one expected value.
    const whole = { line: 1, operands: [toOperand([text])], setup: [] };
    return { product: () => data, examples: () => [whole, ...readExamples(data, false)] };
  }
  const root = (await parserFor(grammar)).parse(text)?.root;
  if (!root) return { product: () => NOTHING, examples: () => [] };
  const lineAt = lineFinder(text);
  const read = (isLeftOut: (node: SyntaxNode) => boolean) => readCode(root, lineAt, isLeftOut);

  const checks = mayHoldInlineChecks(path, text) ? inlineChecksIn(root, grammar) : [];
  const startsCheck = (node: SyntaxNode) => within(checks, node).length > 0;
  const isCheck = ({ start, end }: SyntaxNode) => end <= (checks[indexFrom(checks, start + 1) - 1]?.end ?? 0);
  const doctests = checks.filter(({ key }) => key.includes('doc of '));
  return {
    product: () => read(isCheck),
    examples: (isAllTests) => [
      ...readExamples(
        read((node) => !isAllTests && !isCheck(node) && !startsCheck(node)),
        true,
      ),
      ...doctests.flatMap(({ start, end }) => readDoctest(text.slice(start, end), lineAt(start))),
    ],
  };
}
