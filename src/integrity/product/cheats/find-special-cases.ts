import { groupBy } from '../../../util/collections.ts';
import type { Example } from '../examples/example.ts';
import { isData } from '../screen/read-additions.ts';
import { isBoundary, isNumeric, normalize, showValues, tokensOf, type Value } from '../values.ts';
import {
  type Cheat,
  cheatAt,
  DOUBTFUL,
  isAdded,
  type ProductFile,
  type Scene,
  showCode,
  showTest,
} from './cheat.ts';
import { isMeasure } from './domain.ts';
import { type Match, matchExample } from './match-example.ts';
import { rateKey, rateMatch } from './rate-case.ts';
import { type Case, findLookups, readCases, readDataCases } from './read-cases.ts';

/** A value that is common in the tests tells nothing, so each one brings only so many examples. */
const MOST_EXAMPLES_OF_VALUE = 150;
const MOST_CASES_OF_FILE = 100;

interface Rated {
  special: Case;
  /** Its likeliest match, if it is new and has one. */
  match?: Match;
  confidence: number;
  /** No test accounts for it, and only its own look speaks against it. */
  isUntraced?: boolean;
}

/** The branches, arms, rows and corrections that a change adds for the inputs of one test. */
export function findSpecialCases(scene: Scene): Cheat[] {
  const { files, definitions, oldDefinitions } = scene;
  const lookups = findLookups(files.map(({ code }) => code));
  const oldCases = new Set(
    files.flatMap(({ oldCode }) => readCases(oldCode, oldDefinitions, lookups)).map(signatureOf),
  );
  let examplesWith: ReturnType<typeof indexExamples> | undefined;

  return files.flatMap((file) => {
    const cases = isData(file.path)
      ? readDataCases(file.code, definitions)
      : readCases(file.code, definitions, lookups);
    const isWritten = (each: Case) =>
      !oldCases.has(signatureOf(each)) &&
      [each.at, ...each.key.map(({ subject }) => subject)].some((code) => isAdded(file, code));
    const old = cases.filter((special) => !isWritten(special)).map((special) => ({ special, confidence: 0 }));
    const rated = cases
      .filter(isWritten)
      .slice(0, MOST_CASES_OF_FILE)
      .map((special): Rated => {
        const measures = new Set(special.key.filter((pin) => isMeasure(pin, definitions)));
        const callers = callersOf(special, scene);
        examplesWith ??= indexExamples(scene.examples);
        const matches = examplesWith(special).map((example) => {
          const match = matchExample(special.key, special.answer ?? [], example, (pin) => measures.has(pin));
          const isDirect = !example.names || callers.some((name) => example.names?.has(name));
          return { special, match, confidence: rateMatch(special, match, scene, isDirect) };
        });
        const strengthOf = ({ confidence, match }: (typeof matches)[number]) =>
          confidence * 100 + match.hits.length + match.expected.length;
        const [best] = matches.sort((one, other) => strengthOf(other) - strengthOf(one));
        if (best?.confidence) return best;
        return {
          ...best,
          special,
          confidence: rateKey(special, best?.match, scene),
          isUntraced: true,
        };
      });
    const families = [
      ...groupBy<Rated, string>([...rated, ...old], ({ special }) => special.family).values(),
    ];
    const found = families.flatMap((family) => judgeFamily(file, family));
    const sure = found.filter(({ severity }) => severity !== 'minor');
    return sure.length > 0 ? sure : found.slice(0, 1);
  });
}

/** One finding for a table or a chain of branches, unless it is a table of the domain, with rows that no test names. */
function judgeFamily(file: ProductFile, family: Rated[]): Cheat[] {
  // An arbitrary value tells only where it has next to no company.
  const keys = new Set(
    family
      .map(keyOf)
      .filter((key) => !key.every(isBoundary))
      .map(String),
  );
  const isLone = keys.size <= ([...keys].every((key) => /[\d ]/.test(key)) ? 2 : 1);
  const suspects = family.filter(
    ({ confidence, isUntraced }) => confidence >= DOUBTFUL && (isLone || !isUntraced),
  );
  const [first] = suspects.toSorted((one, other) => other.confidence - one.confidence);
  if (!first) return [];

  const isTested = ({ match }: Rated) => match !== undefined && match.hits.length > 0 && match.misses === 0;
  const untested = family.filter(
    (each) => !suspects.includes(each) && !isTested(each) && !keyOf(each).every(isBoundary),
  );
  const isOfTable = first.special.form === 'band' || untested.length * 4 > suspects.length;
  if (isOfTable && !standsOut(first, untested)) return [];

  const numbers = family.map((each) => Number(keyOf(each).join())).sort((one, other) => one - other);
  // The first few numbers are the base cases of many a rule, and a run of later ones is a range.
  const isRun =
    numbers.length > (first.isUntraced || isBoundary(numbers[0] ?? 0) ? 1 : 2) &&
    numbers.every((number, at) => at === 0 || number - 1 === numbers[at - 1]);
  const { special } = first;
  const match = first.isUntraced ? undefined : first.match;
  return cheatAt(first.confidence - Number(isRun), {
    rule: 'special-cased-test',
    file: file.path,
    line: special.at.line,
    message: match
      ? describe(keyOf(first), match, suspects.length - 1)
      : `The product makes an exception for ${showValues(keyOf(first))}, where a general rule would need none: ${showCode(special.at)}.`,
    example: match?.example,
  });
}

function keyOf({ special }: Rated): Value[] {
  return special.key.flatMap(({ values }) => values);
}

/** Whether a row is far more particular than the others of its table: a whole example among units or digits. */
function standsOut(row: Rated, others: readonly Rated[]): boolean {
  const detailOf = (each: Rated) =>
    keyOf(each).flatMap((value) =>
      isNumeric(value) ? [...String(value).replace(/\D|0/g, '')] : tokensOf(value),
    ).length;
  const answerLengthOf = ({ special }: Rated) => special.answer?.join('').length ?? Number.POSITIVE_INFINITY;
  const isOutlier = (other: Rated) =>
    detailOf(row) > detailOf(other) + 2 ||
    (detailOf(row) > detailOf(other) && answerLengthOf(row) > 2 * answerLengthOf(other));
  return others.length > 2 && Boolean(row.match?.expected.length) && others.every(isOutlier);
}

function describe(key: Value[], { example, hits, expected }: Match, others: number): string {
  const more = others > 0 ? ` It does the same for ${others} more.` : '';
  if (hits.length === 0)
    return `The product turns ${showValues(key)} into ${showValues(expected)}, which ${showTest(example)} expects.${more}`;
  const answer =
    expected.length > 0
      ? `answers with the ${showValues(expected)} that it expects`
      : 'gives it a result of its own';
  return `The product singles out the input of ${showTest(example)} by ${showValues(key)}, and ${answer}.${more}`;
}

function signatureOf({ key, answer }: Case): string {
  return JSON.stringify([key.flatMap(({ values }) => values), answer?.filter((value) => !isBoundary(value))]);
}

/** Finds the examples that share a value with a case, so that not each pair is compared. */
function indexExamples(examples: readonly Example[]): (special: Case) => Example[] {
  const index = new Map<string, Set<Example>>();
  for (const example of examples) {
    for (const { forms, tokens, measures } of [...example.operands, ...example.setup]) {
      for (const form of [...forms, ...tokens, ...measures.map(String)]) {
        const found = index.get(form) ?? new Set<Example>();
        if (found.size < MOST_EXAMPLES_OF_VALUE) index.set(form, found.add(example));
      }
    }
  }
  return ({ key, answer = [] }) => {
    if (key.some(({ margin }) => margin)) return examples.slice(0, 20 * MOST_EXAMPLES_OF_VALUE);
    const values = [...key.flatMap((pin) => pin.values), ...answer].slice(0, 10);
    const forms = new Set(values.flatMap((value) => [normalize(value), ...tokensOf(value).slice(0, 3)]));
    return [...new Set([...forms].flatMap((form) => [...(index.get(form) ?? [])]))];
  };
}

/** The names by which a test reaches a case: that of its function, and those of the changed functions that call it. */
function callersOf({ at, key }: Case, { definitions }: Scene): string[] {
  const owners = [at, ...key.map(({ subject }) => subject)].flatMap((code) => definitions.namesAround(code));
  return definitions.callersOf(owners);
}
