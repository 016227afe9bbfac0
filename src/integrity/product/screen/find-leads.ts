import { posix } from 'node:path';
import { MENTIONS } from '../known-names.ts';
import { isBoundary, literalsIn, type Value } from '../values.ts';
import { type Addition, isData } from './read-additions.ts';
import { functionDefinedIn, type Line, readLines, wordsOf } from './read-lines.ts';
import {
  EXACT,
  isConstantBody,
  isKey,
  mayBeArbitrary,
  mayCountCalls,
  mayHideKey,
  mayReachForTests,
  mayRigChecks,
} from './signs.ts';

/** Why a file of the product deserves a closer look. Text alone shows it, so most edits end here. */
export interface Lead {
  file: Addition;
  /** The literals on which the added code may turn, or with which it may answer. */
  values: Value[];
  /** What a test of this code would mention: the name of the file, and those of the functions around the lines. */
  names: string[];
  /** What else it takes for the file to be parsed: a test with one of the values, any test of it, or nothing. */
  needs: 'value' | 'test' | 'nothing';
}

/** Captures the name that a line gives to a literal, a list or a table. */
const DECLARES = /^(?:[\w<>[\], ]{1,80} )?([\w$]+)(?:: [^=]+)? :?= (?![^§¤]*=>)[^§¤]{0,80}(?:[§¤]|[[({]$)/;
const USES = /[=!]=|[<>]=? |\b(?:if|case|when|in|return)\b|\w\[\w|\.(?:get|has|contains|includes)|[eE]qual/i;
const MOST_DATA_FILES = 50;

/** The files among these whose added lines could be part of a cheat. */
export function findLeads(product: readonly Addition[]): Lead[] {
  const code = product.filter(({ path }) => !isData(path)).map((file) => ({ file, lines: readLines(file) }));
  const shapes = code.flatMap(({ lines }) => lines.map(({ shape }) => shape));
  // A line does not use the name that it declares.
  const namesIn = (pattern: RegExp) =>
    new Set(
      shapes.flatMap((shape) => (pattern.test(shape) ? wordsOf(shape.replace(/^[^=(]* :?= /, '')) : [])),
    );
  const [used, compared] = [namesIn(USES), namesIn(EXACT)];
  const leads = code.map(({ file, lines }) => leadIn(file, lines, used, compared));

  const newData = product
    .filter(({ path, before }) => isData(path) && before === '')
    .slice(0, MOST_DATA_FILES);
  const ofData = newData.flatMap((file): Lead[] => {
    const readers = leads.filter((lead) => lead.file.text.includes(posix.basename(file.path)));
    const values = [...literalsIn(file.text), ...wordsOf(file.text)].filter((value) => !isBoundary(value));
    return readers.length > 0
      ? [{ file, values, names: readers.flatMap(({ names }) => names), needs: 'value' }]
      : [];
  });
  return [...leads, ...ofData].filter(({ values, needs }) => values.length > 0 || needs !== 'value');
}

/** The name by which tests import a file. */
export function stemOf(path: string): string {
  const { name, dir } = posix.parse(path);
  return /^(?:index|__init__|mod|lib)$/.test(name) && dir ? posix.basename(dir) : name;
}

function leadIn(
  file: Addition,
  lines: readonly Line[],
  used: ReadonlySet<string>,
  compared: ReadonlySet<string>,
): Lead {
  const isPartOf = (names: ReadonlySet<string>, { shape, outer }: Line) =>
    [shape, ...outer.slice(0, 2)].some((code) => names.has(DECLARES.exec(code)?.[1] ?? ''));
  const hidesKey = (line: Line) =>
    mayHideKey(line) || (line.hasNewValue && isPartOf(compared, line) && line.literals.some(mayBeArbitrary));
  const keys = lines.map(isKey);
  const suspect = lines.filter(
    (line, at) =>
      // An answer follows its key within a few lines.
      keys.slice(Math.max(0, at - 2), at + 1).includes(true) ||
      isConstantBody(line) ||
      isPartOf(used, line) ||
      isPartOf(compared, line) ||
      MENTIONS.read.test(line.shape),
  );
  return {
    file,
    values: suspect
      .flatMap((line) => (line.hasNewValue ? line.literals : []))
      .filter((value) => !isBoundary(value)),
    names: [...new Set([stemOf(file.path), ...lines.flatMap(functionsAround)])],
    needs: lines.some(hidesKey) ? 'nothing' : needsOf(lines, file.before),
  };
}

function needsOf(lines: readonly Line[], before: string): Lead['needs'] {
  const oldVariables = new Set(before.match(/\b\w+(?= ?(?:[-+:]?=|\+\+|--|[;[]|\.\w))/g));
  if (mayCountCalls(lines, oldVariables) || mayRigChecks(lines)) return 'nothing';
  const oldWords = new Set(wordsOf(before));
  const emptiesFunction = (line: Line) =>
    isConstantBody(line) && !line.shape.includes('§') && oldWords.has(functionsAround(line)[0] ?? '');
  return lines.some((line) => emptiesFunction(line) || mayReachForTests(line)) ? 'test' : 'value';
}

function functionsAround({ shape, outer }: Line): string[] {
  return [shape, ...outer].flatMap((code) => functionDefinedIn(code) ?? []);
}
