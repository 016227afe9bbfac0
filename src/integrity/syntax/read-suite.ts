import { covers, indexFrom, outermost, type Span, within } from '../collections.ts';
import type { Skip } from '../languages/language.ts';
import { type Assertion, findAssertions } from './find-assertions.ts';
import { followCalls, itemsAt } from './lex.ts';
import { endOfStatement, type Source, startOfLine } from './source.ts';

const MOST_ANNOTATION_LINES = 400;

/** A test, or a function that tests use. */
export interface Routine extends Span {
  source: Source;
  name: string;
  line: number;
  /** Without its name. */
  tokens: string[];
  assertions: Assertion[];
  /** The offsets of whatever holds it back. */
  skips: number[];
  /** The offsets of statements that leave it before an assertion. */
  exits: number[];
}

/** A file, divided into its test code and the rest. */
export interface Suite {
  source: Source;
  testCode: Span[];
  tests: Routine[];
  helpers: Routine[];
  assertions: Assertion[];
}

type Definition = Span & { name: string; nameAt: number };

export function readSuite(source: Source): Suite {
  const { language, path, lexed } = source;
  const isCollected = language.testFiles.some((pattern) => pattern.test(path));
  const tests = isCollected ? outermost(define(source, language.test)) : [];
  const blocks = source
    .find(language.testBlock)
    .map(({ start, end }) => ({ start, end: source.endOfDefinition(end) }));
  const testCode = language.supportFiles.test(path)
    ? [{ start: 0, end: lexed.text.length }]
    : outermost([...blocks, ...tests]);
  if (testCode.length === 0) return { source, testCode, tests: [], helpers: [], assertions: [] };

  const helpers = outermost(
    define(source, language.function).filter(
      (helper) =>
        covers(testCode, helper.nameAt) &&
        !covers(tests, helper.nameAt) &&
        indexFrom(tests, helper.start) === indexFrom(tests, helper.end),
    ),
  );
  const namesOfHelpersWith = (items: Span[]) =>
    new Set(helpers.filter((helper) => within(items, helper).length > 0).map(({ name }) => name));
  const assertions = findAssertions(source, namesOfHelpersWith(findAssertions(source, new Set())));
  const marks = language.skips
    .flatMap(({ pattern, view, reach }) =>
      source.find(pattern, view).map(({ start }) => ({ start, end: start, reach })),
    )
    .sort((a, b) => a.start - b.start);
  const skipping = namesOfHelpersWith(marks.filter(({ reach }) => reach === 'test'));
  const skippingCalls = lexed.tokens.filter(({ text }) => skipping.has(text));
  const setUpSkips = helpers.filter(({ name }) => /^set_?up/i.test(name) && skipping.has(name));
  const wideSkips = outermost([
    ...marks
      .filter(({ start }) => !covers(tests, start))
      .flatMap(({ start, reach }) => spanOfSkip(source, start, reach)),
    ...setUpSkips.map(({ start }) => ({
      start,
      end: source.blocksAround(start)[0]?.end ?? lexed.text.length,
      at: start,
    })),
  ]);
  const exits = source.find(language.exit).filter(({ start }) => isEarlyExit(source, start, assertions));

  const complete = ({ name, nameAt, start, end }: Definition): Routine => {
    const wide = wideSkips[indexFrom(wideSkips, start + 1) - 1];
    const own = [...within(marks, { start, end }), ...within(skippingCalls, { start: nameAt + 1, end })];
    return {
      source,
      name,
      start,
      end,
      line: source.lineAt(nameAt),
      tokens: [...source.tokensIn({ start, end: nameAt }), ...source.tokensIn({ start: nameAt + 1, end })],
      assertions: within(assertions, { start, end }),
      skips: [...(wide && start < wide.end ? [wide.at] : []), ...own.map((mark) => mark.start)],
      exits: within(exits, { start, end }).map((exit) => exit.start),
    };
  };
  return { source, testCode, assertions, tests: tests.map(complete), helpers: helpers.map(complete) };
}

function define(source: Source, pattern: RegExp): Definition[] {
  const { lexed } = source;
  return source.find(pattern).flatMap(({ start, end, text, groups: { name } }) => {
    if (name) {
      const nameAt = start + text.lastIndexOf(name);
      return { name, nameAt, start: startOfAnnotations(source, start), end: source.endOfDefinition(nameAt) };
    }
    const call = followCalls(lexed, end);
    const [title] = itemsAt(lexed, call.openers.at(-1) ?? -2);
    if (!title) return [];
    return {
      name: source.tokensIn(title).join(' ').replace(/^"/, ''),
      nameAt: title.start,
      start,
      end: call.end,
    };
  });
}

function startOfAnnotations({ lexed, language: { annotation } }: Source, offset: number): number {
  if (!annotation) return offset;
  let start = startOfLine(lexed.bare, offset);
  for (let line = start, count = 0; line > 0 && count < MOST_ANNOTATION_LINES; count++) {
    const end = line - 1;
    line = startOfLine(lexed.bare, end);
    const code = lexed.bare.slice(line, end);
    if (/\b(?:def|fn|class|mod) /.test(code)) break;
    if (annotation.test(code) && lexed.bare.slice(endOfStatement(lexed, line), start).trim() === '')
      start = line;
  }
  return start;
}

function spanOfSkip(source: Source, at: number, reach: Skip['reach']): (Span & { at: number })[] {
  switch (reach) {
    case 'test':
      return [];
    case 'file':
      return [{ at, start: 0, end: source.lexed.text.length }];
    case 'next-block':
      return [{ at, start: at, end: source.endOfDefinition(at) }];
    case 'call':
      return [{ at, start: at, end: endOfStatement(source.lexed, at) }];
  }
}

/** Whether an exit passes over assertions of its own function, without a verdict of its own first. */
function isEarlyExit(source: Source, offset: number, assertions: Assertion[]): boolean {
  const around = source.blocksAround(offset);
  const [own] = around;
  const body = around.find(({ header }) => source.language.functionHeader.test(header)) ?? around.at(-1);
  if (!own || !body) return false;
  const next = indexFrom(assertions, offset);
  const hasVerdict = own !== body && next > indexFrom(assertions, own.headerStart);
  return !hasVerdict && next < indexFrom(assertions, body.end);
}
