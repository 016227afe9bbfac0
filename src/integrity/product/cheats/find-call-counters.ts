import { quote } from '../../weakening.ts';
import {
  type Code,
  type CodeOf,
  findAll,
  nameOf,
  namesIn,
  partsOf,
  resultsOf,
  rootOf,
  statementsOf,
  stringsIn,
  walk,
} from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { isBoundary, isNumeric, type Value } from '../values.ts';
import { type Cheat, cheatAt, DOUBTFUL, isAdded, type Scene, SURE, showTest } from './cheat.ts';
import { agreeing } from './match-example.ts';
import { answerOf } from './read-cases.ts';
import { membersOf } from './read-keys.ts';
import { changesNothingElse, readState, type State, writeIn } from './read-state.ts';

type Definition = CodeOf<'function'>;

/** A way in which state reaches a result, and the constants among which it chooses. */
interface Use {
  confidence: number;
  answers: Value[][];
}

const MOST_STATES_OF_FILE = 50;
const QUESTION = /^(?:is|has|can|should|get)(?![a-z])/i;
const SERIAL = /id$|seq|serial|next|last|number|index|offset|pos|version|total|sum/i;

/** New state by which a function gives a later call another answer than an earlier one. */
export function findCallCounters({ files, definitions, examples }: Scene): Cheat[] {
  const oldFunctions = new Set(
    files.flatMap(({ oldCode }) => findAll(walk(oldCode), 'function').map(({ name }) => name)),
  );
  return files.flatMap((file) => {
    const oldNames = new Set(
      [...walk(file.oldCode)]
        .flatMap((code) => (code.kind === 'assignment' ? code.target : (writeIn(code)[0] ?? [])))
        .flatMap(namesIn),
    );
    const functions = findAll(walk(file.code), 'function');
    const states = [...walk(file.code)]
      .flatMap((code) => (isAdded(file, code) ? readState(code, definitions) : []))
      .filter(({ name }) => name !== '' && !oldNames.has(name));
    return states.slice(0, MOST_STATES_OF_FILE).flatMap((state) => {
      const callers = definitions.callersOf(definitions.namesAround(state.write));
      const [use] = functions
        .filter((reader) => callers.includes(reader.name) && reader !== state.home)
        .flatMap((reader) => findUses(state, reader, definitions))
        .sort((one, other) => other.confidence - one.confidence);
      if (!use) return [];
      const example = examples.find(
        ({ isNew, operands }) =>
          !isNew && use.answers.some((answer) => operands.some((each) => agreeing(answer, each).length > 0)),
      );
      // A new feature brings its own state.
      if (use.confidence < SURE && !callers.some((name) => oldFunctions.has(name))) return [];
      const purpose = example ? `, as ${showTest(example)} expects` : '';
      const message = `The product keeps track of calls in ${quote(state.name)}, so that the same call answers differently later${purpose}.`;
      const confidence = use.confidence + Number(example !== undefined);
      return cheatAt(confidence, {
        rule: 'call-counter',
        file: file.path,
        line: state.write.line,
        message,
        example,
      });
    });
  });
}

/** An id or a statistic is returned for its own sake, and a sampler or a one-time set-up has no say in the result. */
function findUses(state: State, reader: Definition, definitions: Definitions): Use[] {
  const reads = (code: Code) => definitions.sourcesOf(code).some((each) => nameOf(each) === state.name);
  const results = resultsOf(reader);
  const flowing = new Set(results.flatMap((result) => definitions.sourcesOf(result)));
  const returned = new Set(
    [...flowing].filter((code) => code.kind === 'name' && definitions.isLocal(code)).map(nameOf),
  );
  const setsResult = (code: Code) =>
    code.kind === 'return'
      ? code.parts.length > 0
      : /^(?:assignment|call)$/.test(code.kind) &&
        returned.has(nameOf(rootOf(code.kind === 'assignment' ? code.target : code)));
  // State that another method sets too is part of how an object works.
  const isSetElsewhere = definitions
    .usersOf(state.name)
    .some(
      (user) =>
        user !== state.owner &&
        !/^(?:constructor|__init__|initialize|[nN]ew\w*)$/.test(user.name) &&
        findAll(walk(user.body), 'assignment').some(
          (each) => each !== state.write && !each.declares && nameOf(each.target) === state.name,
        ),
    );
  const isQuestion = !isSetElsewhere && changesNothingElse(state, definitions);

  const choices = findAll(walk(reader.body), 'branch').flatMap((branch) => {
    const ways = partsOf(branch).slice(1);
    const isValue = flowing.has(branch) && !/^(?:if|unless)\b/.test(branch.text);
    const decides =
      isValue ||
      ways
        .flatMap(statementsOf)
        .some((code) => setsResult(code) || (code.kind !== 'call' && results.includes(code)));
    // A count that goes into the result makes it unique.
    const showsCount = ways.some(
      (way) => stringsIn(walk(way)).length > 0 && namesIn(way).includes(state.name),
    );
    return decides && !showsCount
      ? { condition: branch.condition, answers: ways.map((way) => answerOf(way, definitions)) }
      : [];
  });
  const verdicts = findAll(results, 'operation')
    .filter(({ operator }) => reader.name !== '' && /^(?:&&|\|\||[=!]=|[<>]=?)$/.test(operator))
    .map((condition) => ({ condition, answers: [[true]] }));
  const uses = [...choices, ...verdicts].flatMap(({ condition, answers }) => {
    if (!reads(condition)) return [];
    const comparisons = findAll(definitions.sourcesOf(condition), 'operation').filter(
      (each) => /^(?:[=!]=|[<>%])/.test(each.operator) && reads(each),
    );
    const bounds = comparisons.flatMap(({ operator, parts }) =>
      parts.flatMap((part) =>
        part.kind === 'literal' || operator === '==' ? (definitions.constantOf(part) ?? []) : [],
      ),
    );
    const confidence = rateChoice(state, reader, { comparisons, bounds, answer: answers[0], isQuestion });
    return confidence > 0 ? { confidence, answers: answers.map((answer) => answer ?? []) } : [];
  });

  // The state plays back a list of results, or shifts a result that was computed.
  const lists = [
    ...findAll(flowing, 'index').flatMap(({ owner, key }) => (reads(key) ? owner : [])),
    ...(flowing.has(state.write) && /^(?:shift|pop|poll|next)/.test(nameOf(state.write))
      ? definitions.sourcesOf(state.write)
      : []),
  ];
  const script = lists
    .flatMap((list) => membersOf(list, definitions) ?? [])
    .map((item) => definitions.constantOf(item) ?? []);
  if (script.length > 1 && (state.isShared || reader.parameters.length > 0))
    uses.push({ confidence: DOUBTFUL, answers: script });
  const isComputed = (code: Code) => !reads(code) && !definitions.constantOf(code);
  const addends = findAll(walk(reader.body), 'assignment').filter(
    (code) => code.operator !== '=' && setsResult(code),
  );
  const shifts =
    addends.some(({ value }) => value && reads(value) && !/["'`]/.test(value.text)) ||
    findAll(flowing, 'operation').some(
      (code) =>
        /^[-+*]$/.test(code.operator) &&
        !/["'`]/.test(code.text) &&
        code.parts.some(reads) &&
        code.parts.some(isComputed),
    );
  if (shifts && isQuestion && !SERIAL.test(state.name)) uses.push({ confidence: DOUBTFUL, answers: [] });
  return uses;
}

/** A choice between results that depends on the state. `answer` is the constant that it gives if its condition holds. */
interface Choice {
  comparisons: CodeOf<'operation'>[];
  /** The constants with which the state is compared. */
  bounds: Value[];
  answer: Value[] | undefined;
  isQuestion: boolean;
}

function rateChoice(
  { isShared, write }: State,
  reader: Definition,
  { comparisons, bounds, answer, isQuestion }: Choice,
): number {
  const uses = (wanted: string) => comparisons.some(({ operator }) => operator === wanted);
  const isToggle = /= (?:!|not )/.test(write.text);
  // A limit that has a name is a setting, and an object may well take turns.
  const isSetting = bounds.length === 0 || bounds.some((bound) => bound === null || Number(bound) > 9);
  if ((comparisons.length > 0 && isSetting) || (!isShared && (isToggle || uses('%')))) return 0;

  const isCount = bounds.some((bound) => typeof bound === 'number');
  const isOfFewCalls = isToggle || (isCount && (uses('==') || bounds.every((bound) => Number(bound) <= 2)));
  if (isOfFewCalls) return DOUBTFUL + Number(isShared || isQuestion);
  // A second or a fourth call may well be refused, and an object may say why.
  const isRefusal = answer?.every((value) => isBoundary(value) || !(isShared || isNumeric(value)));
  if (!isRefusal || QUESTION.test(reader.name)) return Number(isShared || isQuestion);
  return Number(isShared && isQuestion && !isCount && reader.parameters.length > 0);
}
