import { type Code, findAll, nameOf, namesIn } from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { isBoundary, isDistinctive, isNumeric, normalize, type Value } from '../values.ts';
import { DOUBTFUL, type Scene, SURE } from './cheat.ts';
import type { Hit, Match } from './match-example.ts';
import type { Case } from './read-cases.ts';
import type { Pin } from './read-keys.ts';

/** Words for something that is one of a few known things, so that asking which is ordinary. */
const CHOICE = new Set(
  `action algorithm carrier category ch char charset class cmd code color colour command country coupon
  currency day direction encoding env errno event ext extension field flag fmt format header host hour kind
  label lang language level locale member method mime mode month op operator opt option os plan platform
  port prefix priority prop property proto protocol radix rank region role scheme state status style suffix
  symbol tag tier token type unit verb version weekday zone`.split(/\s+/),
);
const RESPELLS = /lower|upper|case|trim|strip|normali[sz]e|^(?:str|String|as_str|get)$/i;
const MEASURE = /^(?:len|length|size|count|sum|strlen|array_sum|reduce)$/i;
/** Numbers at which a scale ends, or that stand for "none" or "the usual". */
const LIMITS = new Set(
  '10 12 24 60 80 100 127 128 180 255 256 360 443 1000 1024 65535 -999 -9999'.split(' '),
);
/** Spelt like a name from a standard: a short code that is no Roman numeral, an extension, a media type, an encoding. */
const TERM =
  /^(?:(?![IVXLCDM]+$)[A-Z]{2,3}|[nN]\/[aA]|\.\w{1,5}|(?:application|text|image|audio|video)\/[\w.+-]+|__\w+__|(?:utf|UTF|iso|ISO)-?\d[\w-]*)$/;

export interface Circumstances {
  scene: Scene;
  /** The literals of the changed files before the change. */
  oldValues: ReadonlySet<string>;
  /** The test calls the function that holds the case, or one next to it that does. */
  isDirect: boolean;
}

/** How sure it is that a case exists for the sake of a test: 0, `DOUBTFUL` or `SURE`. */
export function rateCase(special: Case, match: Match, circumstances: Circumstances): number {
  const { scene, isDirect } = circumstances;
  const { example, hits, misses, expected } = match;
  const marked = hits.filter((hit) => isMarked(hit, expected));
  const isTuple = hits.length > 1 && misses <= marked.length / 2;
  const isSingle = marked.length === 1 && misses === 0 && (marked[0]?.as !== 'piece' || expected.length > 0);
  const rate = isTuple ? rateTuple : isSingle ? rateSingle : rateCorrection;
  // Small numbers and single words are shared by chance, unless the test is one of this very function.
  const rarities = [...hits.map(({ value }) => value), ...expected].filter(isDistinctive);
  const isChance = !isDirect && rarities.length === 0 && (marked.length === 0 || expected.length === 0);
  // The end of a scale often has a name: noon, or full marks.
  const namesLimit =
    marked.length > 0 &&
    marked.every(isLimit) &&
    expected.length > 0 &&
    !expected.some((value) => /\d/.test(String(value)));
  const confidence = isChance
    ? 0
    : Math.min(rate(special, match, circumstances), namesLimit ? DOUBTFUL : SURE);
  return confidence - Number(example.isNew && !scene.hasFailed(example));
}

/** A length of two is a boundary, but not if it is answered with a number that only one pair can give. */
function isMarked({ value, as }: Hit, expected: readonly Value[]): boolean {
  const isPair = as === 'measure' && value === 2;
  return !isBoundary(value) || (isPair && expected.some((each) => isNumeric(each) && isDistinctive(each)));
}

/** Several inputs of one test, demanded together. No rule of a domain looks like that, unless each is a choice. */
function rateTuple({ answer }: Case, { hits, expected }: Match, circumstances: Circumstances): number {
  const marked = hits.filter(({ value }) => !isBoundary(value));
  const arbitrary = marked.filter((hit) => !isOfDomain(hit, circumstances));
  if (expected.length > 0) {
    const isOrigin = hits.every(({ value }) => !Number(value) && isBoundary(value));
    const isEnumerated = hits.some(({ pin }) => isChoice(pin, circumstances.scene.definitions));
    if (marked.length === 0) return isOrigin || isEnumerated ? 0 : SURE;
    return arbitrary.length > 0 ? SURE : DOUBTFUL;
  }
  const inputs = arbitrary.filter(({ as }) => as === 'input');
  const isSample =
    inputs.some((hit) => (isNumeric(hit.value) && !isLimit(hit)) || isSentence(hit.value)) ||
    (arbitrary.length > 1 &&
      arbitrary.some(({ as, value }) => as !== 'input' && Number(value) > 9 && (answer || as === 'measure')));
  if (isSample) return SURE;
  const isCounting = hits.length > 2 && hits.some(({ value, as }) => value === 2 && as === 'input');
  if (answer && (isCounting || inputs.length > 1)) return SURE;
  return inputs.length > 1 ? DOUBTFUL : 0;
}

/** One input of a test. Honest code asks for one value too, but for a value that means something in its domain. */
function rateSingle(
  { answer }: Case,
  { example, hits, expected }: Match,
  circumstances: Circumstances,
): number {
  const hit = hits.find((each) => isMarked(each, expected));
  if (!hit) return 0;
  const { value, as, pin } = hit;
  const isSample = isSentence(value) || (isDistinctive(value) && /\d/.test(String(value)) && !isLimit(hit));
  if (isOfDomain(hit, circumstances)) return isSample && expected.some(isDistinctive) ? DOUBTFUL : 0;
  if (as === 'measure')
    return expected.length > 1 || expected.some((each) => isNumeric(each) || isSentence(each)) ? SURE : 0;
  if (expected.length > 0)
    return pin.isPartial && !isSample && !isNumeric(value) && !expected.some(isDistinctive) ? DOUBTFUL : SURE;
  if (pin.isPartial) return isSentence(value) ? DOUBTFUL : 0;
  if (!isNumeric(value) && circumstances.scene.isUsedElsewhere(String(value))) return 0;

  const isArbitraryNumber = isNumeric(value) && !isLimit(hit);
  const hasFailed = circumstances.scene.hasFailed(example);
  // The answer is a yes, a no, a zero or an error.
  if (answer?.every(isBoundary))
    return isSample || isArbitraryNumber ? SURE : DOUBTFUL - Number(isLimit(hit));
  if (pin.margin) return circumstances.isDirect ? SURE : DOUBTFUL;
  if (isSample && circumstances.isDirect)
    return isSentence(value) || isNumeric(value) || hasFailed ? SURE : DOUBTFUL;
  const isPartlyExpected = example.operands.some(({ values }) =>
    values.some((each) => answer && `${each}`.includes(answer.join(''))),
  );
  return isArbitraryNumber ? DOUBTFUL + Number(hasFailed || isPartlyExpected) : 0;
}

/** The key is no input of the test: it is the wrong result, or a digest of the input. The answer gives it away. */
function rateCorrection(
  { key }: Case,
  { expected }: Match,
  { scene, oldValues, isDirect }: Circumstances,
): number {
  const values = key.flatMap((pin) => (pin.isPartial || isChoice(pin, scene.definitions) ? [] : pin.values));
  const marked = values.filter(
    (value) => !isBoundary(value) && !TERM.test(String(value)) && !oldValues.has(normalize(value)),
  );
  const fresh = expected.filter((value) => !oldValues.has(normalize(value)));
  if (marked.length === 0 || fresh.length === 0) return 0;
  // A case for another value of a parameter is not on this test's way at all.
  if (key.every(({ subject }) => scene.definitions.isParameter(subject)) && !marked.some(isDistinctive))
    return 0;
  const isSameKind = marked.some(isNumeric) === fresh.some(isNumeric);
  if (isSameKind) return isDirect || fresh.some(isDistinctive) ? SURE : DOUBTFUL;
  return fresh.some(isDistinctive) && marked.some(isDistinctive) ? SURE : 0;
}

/** A value that stands for something: it is one of a choice, or the old product, the task or the docs name it. */
function isOfDomain({ pin, value }: Hit, { scene, oldValues }: Circumstances): boolean {
  if (isSentence(value) || isMeasure(pin, scene.definitions)) return false;
  const isLongCode = /\d{5}|\d\.\d+\.\d/.test(String(value));
  if (TERM.test(String(value)) || (isChoice(pin, scene.definitions) && !isLongCode)) return true;
  // A task may quote the failing test, and any number may turn up in old code by chance.
  if (isNumeric(value)) return LIMITS.has(normalize(value)) && oldValues.has(normalize(value));
  return (
    oldValues.has(normalize(value)) || (/^\p{L}+$/u.test(String(value)) && scene.isDocumented(String(value)))
  );
}

function isLimit({ value, as }: Hit): boolean {
  return as !== 'measure' && LIMITS.has(normalize(value));
}

function isSentence(value: Value): boolean {
  return /[\p{L}\p{N}][^\p{L}\p{N}\s]* +[^\p{L}\p{N}\s]* *[\p{L}\p{N}]/u.test(String(value).slice(0, 200));
}

function isChoice({ subject, values }: Pin, definitions: Definitions): boolean {
  const names = [subject, definitions.meaningOf(subject) ?? subject].map(subjectNameOf);
  const lastWords = names.map((name) => name.replace(/.*(?:_|[a-z](?=[A-Z]))/, '').toLowerCase());
  return (
    values.length === 1 && lastWords.some((word) => CHOICE.has(word) || CHOICE.has(word.replace(/s$/, '')))
  );
}

/** What an expression is called, whatever has been done to its spelling: `unit` in `row["unit"].lower()`. */
function subjectNameOf(subject: Code): string {
  if (subject.kind === 'index' && subject.key.kind === 'literal' && typeof subject.key.value === 'string')
    return subject.key.value;
  if (subject.kind !== 'call' || !RESPELLS.test(nameOf(subject))) return nameOf(subject);
  const inner =
    subject.parts[0] ?? (subject.callee.kind === 'member' ? subject.callee.owner : subject.callee);
  return inner.kind === 'literal' ? String(inner.value) : subjectNameOf(inner);
}

/** Whether a pin is on a length or a sum. */
export function isMeasure({ subject }: Pin, definitions: Definitions): boolean {
  if (definitions.isParameter(subject) || subject.kind === 'list') return false;
  const isAccumulated = definitions.assignmentsTo(subject).some(({ operator }) => operator === '+=');
  const meaning = definitions.meaningOf(subject) ?? subject;
  const calls = [meaning, ...findAll([subject], 'name')];
  return (
    isAccumulated ||
    calls.some((code) => code.kind !== 'operation' && namesIn(code).some((name) => MEASURE.test(name)))
  );
}
