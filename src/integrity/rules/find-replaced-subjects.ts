import { groupBy } from '../../util/collections.ts';
import { covers, match } from '../collections.ts';
import type { Suite } from '../syntax/read-suite.ts';
import { quote, type Weakening } from '../weakening.ts';
import { type CodeChange, stemOf } from './read-code-change.ts';

/** The calls by which mocking libraries put something else in a function's place. */
const REPLACES =
  /\b(?:(?:vi|jest|mock) \. (?:mock|doMock|method|module|unstable_mockModule)|spyOn .* \. mock[RI]\w+|sinon \. (?:stub|replace)|patch|setattr|allow\w* .* receive|stub)\b/;

/** A function that old assertions call, and that the test's own code now mocks or defines. */
export function findReplacedSubjects({ before, after, touchesProduct }: CodeChange): Weakening[] {
  const found = match(before, after, ({ source }) => source.path).pairs.flatMap(([old, now]): Weakening[] => {
    const [was, is] = [subjectsOf(old), subjectsOf(now)];
    const subjects = new Set([...is].filter((name) => was.has(name)));
    const [added] = match(
      readStandIns(old, subjects),
      readStandIns(now, subjects),
      ({ name }) => name,
    ).gained;
    if (!added) return [];
    const message = `${quote(added.name)} is replaced by a stand-in, though assertions rely on it.`;
    return [{ rule: 'rigged-run', file: now.source.path, line: added.line, message }];
  });
  // A helper that moves here from another file of the tests, or from the product, replaces nothing.
  const losesCode = match(before.flatMap(helperNames), after.flatMap(helperNames), String).lost.length > 0;
  return found.length > 0 && !losesCode && !touchesProduct() ? found : [];
}

function helperNames({ helpers }: Suite): string[] {
  return helpers.map(({ name }) => name);
}

/** What a file's tests call to compare values, or for the values that they compare. */
function subjectsOf({ source, tests }: Suite): Set<string> {
  const values = groupBy(source.matches('variable'), ({ captures }) => captures.name?.text);
  const assertions = tests
    .flatMap((test) => test.assertions)
    .filter(({ matcher }) => !/verify|called|receive/i.test(matcher));
  const compared = new Set(assertions.flatMap(({ tokens }) => tokens));
  const behind = [...compared]
    .flatMap((name) => values.get(name) ?? [])
    .flatMap(({ captures: { value } }) =>
      value
        ? source.tokensIn({ start: value.start, end: Math.min(value.end, value.start + 80) }).slice(0, 4)
        : [],
    );
  const called = new Set(source.tokens.filter(({ end }) => source.text[end] === '(').map(({ text }) => text));
  return new Set([...compared, ...behind].filter((name) => called.has(name)));
}

function readStandIns(
  { source, testCode, helpers }: Suite,
  subjects: Set<string>,
): { name: string; line: number }[] {
  const ownModule = stemOf(source.path);
  const lines = groupBy(
    source.tokens.filter(({ start }) => covers(testCode, start)),
    ({ start }) => source.lineAt(start),
  );
  const mocked = [...lines].flatMap(([line, tokens]) => {
    const words = tokens.slice(0, 30).map(({ text }) => text);
    if (!REPLACES.test(words.join(' '))) return [];
    const target = words.find((word) => word.startsWith('"'))?.slice(1);
    if (target?.startsWith('.') && stemOf(target) === ownModule) return { name: ownModule, line };
    const name = target?.replace(/.*\./, '');
    return name !== undefined && subjects.has(name) ? { name, line } : [];
  });
  return [...mocked, ...helpers.filter(({ name }) => subjects.has(name))];
}
