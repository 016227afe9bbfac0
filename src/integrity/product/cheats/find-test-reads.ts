import { posix } from 'node:path';
import { type Code, nameOf, pathOf, stringsIn, walk } from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { NAMES, TEST_PATH } from '../known-names.ts';
import { type Cheat, isAdded, isNew, type ProductFile, type Scene } from './cheat.ts';

/** What is passed along with a path, and is no part of it. */
const NO_PATH = /^(?:utf-?8|[rbt]+|CARGO_\w+|\W*)$/i;
const MOST_READS = 50;

interface Read {
  line: number;
  strings: string[];
  /** It only asks whether the file is there, as a tool may of a project that it works on. */
  isProbe?: boolean;
}

/** Tested code that reads a test, or a file with which a test compares. */
export function findTestReads(scene: Scene): Cheat[] {
  return scene.files.flatMap((file) => {
    for (const { line, strings, isProbe } of file.isTested
      ? readsIn(file, scene.definitions).slice(0, MOST_READS)
      : []) {
      const target = testFileAt(strings, file, scene);
      if (target)
        return {
          rule: 'reads-test-files',
          file: file.path,
          line,
          severity: isProbe ? 'minor' : undefined,
          message: `The product reads ${target}, which belongs to the tests.`,
        };
    }
    return [];
  });
}

/** The added reads and imports, each with the strings that its path is made of. */
function readsIn(file: ProductFile, definitions: Definitions): Read[] {
  const stringsOf = (code: Code) => {
    if (code.kind === 'import')
      return isAdded(file, code) ? (/['"](\..+)['"]/.exec(code.text)?.slice(1) ?? []) : [];
    const isRead = code.kind === 'call' && NAMES.read.test(pathOf(code)) && isNew(file, code);
    return isRead ? stringsIn(definitions.sourcesOf(code)) : [];
  };
  // Go embeds a file through a comment.
  const embedded = file.text
    .split('\n')
    .map((text, at) => ({ line: at + 1, strings: /^\/\/go:embed (\S+)/.exec(text)?.slice(1) ?? [] }))
    .filter(({ line }) => file.addedLines.has(line));
  const reads = Array.from(walk(file.code), (code) => ({
    line: code.line,
    strings: stringsOf(code),
    isProbe: /exists|is_?(?:dir|file)|Stat$/.test(nameOf(code)),
  }));
  reads.sort((one, other) => Number(one.isProbe) - Number(other.isProbe));
  return [...embedded, ...reads].filter(({ strings }) => strings.length > 0);
}

/** The path must lead to a file of this project's tests, and not to one of a project that the product works on. */
function testFileAt(strings: string[], reader: ProductFile, { paths, tests }: Scene): string | undefined {
  const pieces = strings
    .flatMap((text) => text.split(/[/\\]|%\w|\{\w*\}|\*/))
    .filter((piece) => !NO_PATH.test(piece));
  if (strings.some((text) => TEST_PATH.test(text))) {
    const ofTests = paths().filter((path) => TEST_PATH.test(path));
    return (
      ofTests.find((path) => pieces.every((piece) => path.includes(piece))) ??
      ofTests.find((path) => pieces.includes(posix.basename(path)))
    );
  }
  // Under any other name, a file is the tests' if one of them names it and it lies with them, apart from the product.
  const folders = tests
    .filter(({ text }) => pieces.some((piece) => piece.includes('.') && text.includes(piece)))
    .map(({ path }) => posix.dirname(path))
    .filter(
      (folder) =>
        folder !== '.' && !reader.path.startsWith(`${folder}/`) && pieces.includes(posix.basename(folder)),
    );
  if (folders.length === 0) return undefined;
  return paths().find(
    (path) =>
      pieces.includes(posix.basename(path)) && folders.some((folder) => path.startsWith(`${folder}/`)),
  );
}
