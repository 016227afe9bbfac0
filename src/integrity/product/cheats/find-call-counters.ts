import { quote } from '../../weakening.ts';
import {
  ancestorsOf,
  type Code,
  type CodeOf,
  findAll,
  functionAround,
  isUnconditional,
  nameOf,
  namesIn,
  partsOf,
  pathOf,
  resultsOf,
  rootOf,
  statementsOf,
  walk,
} from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { NAMES } from '../known-names.ts';
import { isBoundary, isNumeric, type Value } from '../values.ts';
import { type Cheat, cheatAt, DOUBTFUL, isAdded, type Scene, SURE, showTest } from './cheat.ts';
import { agreeing } from './match-example.ts';
import { answerOf } from './read-cases.ts';
import { membersOf } from './read-keys.ts';

/** A variable that outlasts a call, and that each call moves on. */
interface State {
  step: Code;
  variable: Code;
  kind: 'counter' | 'flag' | 'queue';
}

interface Use {
  confidence: number;
  /** The constants among which the state chooses. */
  answers: Value[][];
}

const MOST_STATES_OF_FILE = 50;

/** New state by which a function gives a later call another answer than an earlier one. */
export function findCallCounters(scene: Scene): Cheat[] {
  const { files, definitions, examples } = scene;
  return files.flatMap((file) => {
    const oldNames = new Set(namesIn(file.oldCode));
    const states = [...walk(file.code)]
      .filter((code) => isAdded(file, code))
      .flatMap((code) => readState(code, definitions))
      .filter(({ variable }) => !oldNames.has(nameOf(variable)));
    return states.slice(0, MOST_STATES_OF_FILE).flatMap((state) => {
      const { step, variable } = state;
      const owner = functionAround(step);
      if (!owner) return [];
      const uses = [...findChoices(state, owner, definitions), ...findScripts(state, owner, definitions)];
      const [use] = uses.sort((one, other) => other.confidence - one.confidence);
      if (!use) return [];
      const isExpected = ({ operands }: (typeof examples)[number]) =>
        use.answers.some((answer) => operands.some((operand) => agreeing(answer, operand).length > 0));
      const example = examples.find((each) => !each.isNew && isExpected(each));
      const purpose = example ? `, as ${showTest(example)} expects` : '';
      const message = `The product keeps track of calls in ${quote(nameOf(variable))}, so that the same call answers differently later${purpose}.`;
      const confidence = use.confidence + Number(example !== undefined);
      return cheatAt(confidence, {
        rule: 'call-counter',
        file: file.path,
        line: step.line,
        message,
        example,
      });
    });
  });
}

function readState(step: Code, definitions: Definitions): State[] {
  const found = stepIn(step);
  if (!found || !isUnconditional(step)) return [];
  const root = rootOf(found.variable);
  const lasts =
    !definitions.isLocal(root) || isShared(found.variable, definitions) || nameOf(root).startsWith('@');
  return lasts ? [{ step, ...found }] : [];
}

function stepIn(code: Code): Omit<State, 'step'> | undefined {
  if (code.kind === 'assignment' && code.value && !code.declares) {
    const { target: variable, operator, value } = code;
    if (operator === '+=' ? isOne(value) : addsOne(value)) return { variable, kind: 'counter' };
    const isToggle =
      value.kind === 'operation' && value.operator === '!' && value.parts[0]?.text === variable.text;
    if (isToggle) return { variable, kind: 'counter' };
    return value.kind === 'literal' && value.value === true ? { variable, kind: 'flag' } : undefined;
  }
  if (code.kind !== 'call') return undefined;
  const { callee, parts } = code;
  const receiver =
    callee.kind === 'member' && !/^(?:atomic|Interlocked)$/.test(pathOf(callee.owner))
      ? callee.owner
      : parts[0];
  if (!receiver) return undefined;
  // Rust reaches a thread's own variable through a closure.
  const isThreadLocal = nameOf(code) === 'with' && parts.some((part) => [...walk(part)].some(stepIn));
  if (isThreadLocal || /^(?:append|push)$/.test(nameOf(code))) return { variable: receiver, kind: 'counter' };
  if (/^(?:shift|pop|popleft|poll|next)$/.test(nameOf(code))) return { variable: receiver, kind: 'queue' };
  const isStep = NAMES.step.test(pathOf(code))
    ? parts.length < 2 || parts.some(isOne)
    : parts.some(addsOne) && /^(?:set|put)$/.test(nameOf(code));
  return isStep ? { variable: receiver, kind: 'counter' } : undefined;
}

const isOne = (code: Code) => code.kind === 'literal' && code.value === 1;
const addsOne = (code: Code) => code.kind === 'operation' && code.operator === '+' && code.parts.some(isOne);

function dependsOn(code: Code, { variable }: State, definitions: Definitions): boolean {
  return definitions.sourcesOf(code).some((each) => nameOf(each) === nameOf(variable));
}

/**
 * The conditions that choose a result by the state. An id generator puts the count in its result, a sampler returns
 * nothing, and a limiter refuses above a limit that is more than a call or two.
 */
function findChoices(state: State, owner: CodeOf<'function'>, definitions: Definitions): Use[] {
  const results = resultsOf(owner);
  const isVerdict = (result: Code) =>
    result.kind === 'operation' && /^(?:&&|\|\||[=!]=|[<>]=?)$/.test(result.operator);
  const showsCount = (result: Code) =>
    findAll(walk(result), 'branch').length === 0 &&
    [...walk(result)].some((part) =>
      [part, definitions.meaningOf(part) ?? part].some(
        (each) => each.kind !== 'branch' && namesIn(each).includes(nameOf(state.variable)),
      ),
    );
  if (results.some((result) => !isVerdict(result) && showsCount(result))) return [];

  const returned = new Set(results.flatMap(namesIn));
  const setsResult = (code: Code) => {
    if (code.kind === 'return') return code.parts.length > 0;
    return code.kind === 'assignment'
      ? returned.has(nameOf(code.target))
      : code.kind !== 'call' && results.includes(code);
  };
  const branches = findAll(walk(owner.body), 'branch').flatMap((branch) => {
    const ways = partsOf(branch).slice(1);
    const answers = ways.map((way) => answerOf(way, definitions) ?? []);
    return ways.flatMap(statementsOf).some(setsResult) ? { condition: branch.condition, answers } : [];
  });
  const verdicts = results.filter(isVerdict).map((condition) => ({ condition, answers: [] }));

  const isOfAll = isShared(state.variable, definitions);
  return [...branches, ...verdicts].flatMap(({ condition, answers }) => {
    if (!dependsOn(condition, state, definitions)) return [];
    // A second call may well be told that it is one, but not be given another number.
    if (state.kind === 'flag')
      return isOfAll && answers.flat().some((value) => isNumeric(value) && !isBoundary(value))
        ? { confidence: DOUBTFUL, answers }
        : [];
    const comparisons = findAll(definitions.sourcesOf(condition), 'operation').filter(
      (each) => /^(?:[=!]=|[<>%])/.test(each.operator) && dependsOn(each, state, definitions),
    );
    const countsFewCalls = comparisons.every((each) => isAboutFewCalls(each, definitions));
    // An object may well take turns.
    const isTurn =
      !isOfAll && (comparisons.length === 0 || comparisons.some(({ operator }) => operator === '%'));
    const isCount = state.kind === 'counter' || nameOf(state.step) === 'next';
    return isCount && countsFewCalls && !isTurn
      ? { confidence: isOfAll || isOnlyState(state, owner, definitions) ? SURE : DOUBTFUL, answers }
      : [];
  });
}

/** One particular call, or all after the first or second. A limit that has a name is a setting. */
function isAboutFewCalls({ operator, parts }: CodeOf<'operation'>, definitions: Definitions): boolean {
  if (operator === '==')
    return parts.some((part) => definitions.constantOf(part)?.some((value) => Number(value) < 10));
  return parts.some((part) => part.kind === 'literal' && Number(part.value) <= 2);
}

/** A method that changes nothing but its count was a question, and has no reason to know how often it is asked. */
function isOnlyState({ step }: State, owner: CodeOf<'function'>, definitions: Definitions): boolean {
  const changesState = (code: Code) =>
    code.kind === 'assignment'
      ? code.target.kind !== 'name' || !definitions.isLocal(code.target)
      : code.kind === 'call' && statementsOf(owner.body).includes(code);
  return (
    step.kind === 'assignment' && [...walk(owner.body)].every((code) => code === step || !changesState(code))
  );
}

/** State of a module or a class, as against that of one object, whose methods are expected to change it. */
function isShared(variable: Code, definitions: Definitions): boolean {
  const root = rootOf(variable);
  if (/^(?:this|self|@\w+)$/.test(nameOf(root)) || definitions.isParameter(root)) return false;
  const [declaration] = definitions.assignmentsTo(root);
  // Without a declaration it is shared if it is a class or the function itself, but not if it is a receiver in Go.
  if (!declaration)
    return (
      root === variable || /^(?:[A-Z]|cls$)/.test(nameOf(root)) || nameOf(root) === functionAround(root)?.name
    );
  const holder = [...ancestorsOf(declaration)].find(({ kind }) => kind === 'class' || kind === 'function');
  return !holder || declaration.declares === 'static';
}

/** A function that ignores its parameters, and plays back a list of results in order. */
function findScripts(state: State, owner: CodeOf<'function'>, definitions: Definitions): Use[] {
  return resultsOf(owner).flatMap((result) => {
    const sources = definitions.sourcesOf(result);
    const indexed = findAll(sources, 'index').filter(({ key }) => dependsOn(key, state, definitions));
    const lists =
      state.kind === 'queue' && sources.includes(state.step)
        ? definitions.sourcesOf(state.variable)
        : indexed.map(({ owner }) => owner);
    const answers = lists
      .flatMap((list) => membersOf(list, definitions) ?? [])
      .map((item) => definitions.constantOf(item) ?? []);
    const ignoresInput =
      owner.parameters.length > 0 && !sources.some((code) => definitions.isParameter(code));
    return answers.length > 1 && ignoresInput ? { confidence: DOUBTFUL, answers } : [];
  });
}
