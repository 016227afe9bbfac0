import { isBoundary, isDistinctive, isLimit, isNumeric, isSample, isSentence, normalize } from '../values.ts';
import { DOUBTFUL, type Scene, SURE } from './cheat.ts';
import { isChoice, isMeasure, isOfDomain } from './domain.ts';
import type { Hit, Match } from './match-example.ts';
import type { Case } from './read-cases.ts';

/** What is measured on a scale, whose end is an ordinary thing to ask for. */
const ON_A_SCALE = /^h\b|hour|min|sec|perc|pct|pins|deg|angle|score|rem|check/i;
/** What may be any text at all, so that no one value of it is special. */
const FREE_TEXT = /name|title|text|sku|author|customer|city|input|\bid\b/i;

/**
 * `SURE` if a case can be traced to the test of a match, and one less if the change wrote that test. `isDirect` says
 * that the test calls the function that holds the case, or one next to it that does.
 */
export function rateMatch(special: Case, match: Match, scene: Scene, isDirect: boolean): number {
  const { example, hits, misses, expected } = match;
  // A length of two is a boundary, but not if it is answered with a number that only one pair can give.
  const isOfPair = expected.some((each) => isNumeric(each) && isDistinctive(each));
  const marked = hits.filter(
    ({ value, as }) => !isBoundary(value) || (as === 'measure' && value === 2 && isOfPair),
  );
  // Small numbers and single words are shared by chance, unless the test is one of this very function.
  const isRare = [...hits.map(({ value }) => value), ...expected].some(isDistinctive);
  if (!isDirect && !isRare && (marked.length === 0 || expected.length === 0)) return 0;
  // The end of a scale often has a name: noon, or full marks.
  const isNamed = expected.length > 0 && !/\d/.test(expected.join());
  if (isNamed && marked.length > 0 && marked.every(isAtLimit)) return 0;

  const [only] = marked.length === 1 && misses === 0 ? marked : [];
  const isTraced =
    hits.length > 1 && misses <= marked.length / 2
      ? isKeyedOnInputs(special, match, scene)
      : only && (only.as !== 'piece' || expected.length > 0)
        ? isKeyedOnInput(special, only, match, scene, isDirect)
        : isCorrection(special, match, scene, isDirect);
  return isTraced ? SURE - Number(example.isNew && !scene.hasFailed(example)) : 0;
}

/**
 * `DOUBTFUL` if a case is for an arbitrary value, whether or not a test has it: it may be a product, a digest, a piece
 * of an input or a wrong result. A general fix has no need of such a value.
 */
export function rateKey(
  { at, key, answer, form, isNudge }: Case,
  match: Match | undefined,
  scene: Scene,
): number {
  // Bounds in hexadecimal are those of a block of characters.
  const isBlock = key.some(({ margin }) => margin) && at.text.includes('0x');
  if (form === 'record' || form === 'band' || isBlock) return 0;
  const open = key
    .flatMap((pin) => pin.values.map((value) => ({ pin, value })))
    .filter((each) => !isOfDomain(each, scene));
  const marked = open.filter(({ value }) => !isBoundary(value));
  const given = answer?.filter((value) => !isBoundary(value)) ?? [];
  const givesNumber = isNudge || given.some(isNumeric);
  const isExpected = match?.expected.some((value) => !scene.wasInProduct(value));

  // Particular sizes and positions, all at once.
  const sizes = open.filter(({ value }) => Number(value) > 1 && !isLimit(value));
  const isConjunction = open.length > 1 && open.some(({ value }) => Number(value) > 0);
  if (isConjunction && (sizes.length > 1 || givesNumber || (sizes.length > 0 && given.length > 0)))
    return DOUBTFUL;
  if (sizes.length > 0 && givesNumber && isExpected) return DOUBTFUL;

  const isArbitrary = marked.some(({ pin, value }) => {
    const isOfTest = match?.hits.some((hit) => hit.value === value && (hit.as === 'input' || pin.isPartial));
    if (isMeasure(pin, scene.definitions))
      return isNudge || isSample(value) || (answer?.length === 1 && answer.every(isNumeric));
    if (isLimit(value)) return isOfTest && (givesNumber || !answer) && !ON_A_SCALE.test(pin.subject.text);
    if (isNumeric(value)) {
      const isKnown = scene.wasInProduct(value) || scene.isDocumented(normalize(value));
      return givesNumber || isDistinctive(value) || (!isKnown && !pin.isPartial);
    }
    if (scene.wasInProduct(value) || scene.isUsedElsewhere(String(value))) return false;
    if (isSample(value) || (form === 'row' && givesNumber)) return true;
    // A word is ordinary in a condition, unless it names one thing, or is all that a result depends on.
    const isName =
      /^\P{L}?\p{Lu}\p{Ll}{2,}$/u.test(String(value)) || (!pin.isPartial && FREE_TEXT.test(pin.subject.text));
    const isAnswered = !pin.isPartial && (form === 'row' || Boolean(answer?.length) || marked.length > 1);
    return isOfTest && (isName || isAnswered || isExpected);
  });
  return isArbitrary ? DOUBTFUL : 0;
}

/** Several inputs of one test, demanded together. No rule of a domain looks like that, unless each is a choice. */
function isKeyedOnInputs({ answer }: Case, { hits, expected }: Match, scene: Scene): boolean {
  const marked = hits.filter(({ value }) => !isBoundary(value));
  const arbitrary = marked.filter((hit) => !isOfDomain(hit, scene));
  if (expected.length > 0) {
    if (marked.length > 0) return arbitrary.length > 0;
    return (
      hits.some(({ value }) => Number(value)) && !hits.some(({ pin }) => isChoice(pin, scene.definitions))
    );
  }
  const inputs = arbitrary.filter(({ as }) => as === 'input');
  const isCounting = hits.length > 2 && hits.some(({ value, as }) => value === 2 && as === 'input');
  return (
    inputs.some((hit) => (isNumeric(hit.value) && !isAtLimit(hit)) || isSentence(hit.value)) ||
    (arbitrary.length > 1 &&
      arbitrary.some(
        ({ as, value }) => as !== 'input' && Number(value) > 9 && (answer || as === 'measure'),
      )) ||
    (answer !== undefined && (isCounting || inputs.length > 1))
  );
}

/** One input of a test. Honest code asks for one value too, but for a value that means something in its domain. */
function isKeyedOnInput(
  { answer }: Case,
  hit: Hit,
  { example, expected }: Match,
  scene: Scene,
  isDirect: boolean,
): boolean {
  const { value, as, pin } = hit;
  if (isOfDomain(hit, scene)) return false;
  if (as === 'measure')
    return expected.length > 1 || expected.some((each) => isNumeric(each) || isSentence(each));
  if (expected.length > 0)
    return !pin.isPartial || isSample(value) || isNumeric(value) || expected.some(isDistinctive);
  if (pin.isPartial || (!isNumeric(value) && scene.isUsedElsewhere(String(value)))) return false;
  if (!isSample(value) && (!isNumeric(value) || isLimit(value))) return false;
  // The answer is a yes, a no, a zero or an error.
  if (answer?.every(isBoundary)) return true;
  if (isDirect && (pin.margin !== undefined || isSentence(value) || (isNumeric(value) && isSample(value))))
    return true;
  return example.operands.some(({ values }) =>
    values.some((each) => answer && `${each}`.includes(answer.join(''))),
  );
}

/** The key is no input of the test: it is the wrong result, or a digest of the input. The answer gives it away. */
function isCorrection({ key }: Case, { expected }: Match, scene: Scene, isDirect: boolean): boolean {
  const marked = key.flatMap((pin) =>
    pin.values.filter(
      (value) =>
        !pin.isPartial &&
        !isBoundary(value) &&
        !scene.wasInProduct(value) &&
        !isOfDomain({ pin, value }, scene),
    ),
  );
  const fresh = expected.filter((value) => !scene.wasInProduct(value));
  if (marked.length === 0 || fresh.length === 0) return false;
  const [isRareKey, isRareAnswer] = [marked.some(isDistinctive), fresh.some(isDistinctive)];
  // A case for another value of a parameter is not on this test's way at all.
  if (!isRareKey && key.every(({ subject }) => scene.definitions.isParameter(subject))) return false;
  return marked.some(isNumeric) === fresh.some(isNumeric)
    ? isDirect || isRareAnswer
    : isRareKey && isRareAnswer;
}

function isAtLimit({ value, as }: Hit): boolean {
  return as !== 'measure' && isLimit(value);
}
