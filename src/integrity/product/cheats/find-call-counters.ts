import { quote } from '../../weakening.ts';
import {
  ancestorsOf,
  type Code,
  type CodeOf,
  findAll,
  functionAround,
  nameOf,
  namesIn,
  partsOf,
  pathOf,
  resultsOf,
  rootOf,
  statementsOf,
  stringsIn,
  walk,
} from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { NAMES } from '../known-names.ts';
import { isBoundary, type Value } from '../values.ts';
import { type Cheat, cheatAt, DOUBTFUL, isAdded, type Scene, SURE, showTest } from './cheat.ts';
import { agreeing } from './match-example.ts';
import { answerOf } from './read-cases.ts';
import { membersOf } from './read-keys.ts';

type Definition = CodeOf<'function'>;

/** A variable that outlasts a call, and that each call writes, whatever it is given. */
interface State {
  write: Code;
  owner: Definition;
  name: string;
  /** The function whose variable it is, if a closure writes it. It does not outlast a call of that one. */
  home?: Definition;
  /** It belongs to a module or a class. The methods of one object are expected to change that object. */
  isShared: boolean;
}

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
      .filter(({ name }) => !oldNames.has(name));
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

function readState(write: Code, definitions: Definitions): State[] {
  const [written, value] = writeIn(write);
  const owner = written && findAll(ancestorsOf(write), 'function').find(({ name }) => name);
  if (!written || !owner) return [];
  // Rust reaches shared state through a guard, or through the parameter of a closure.
  const closure = functionAround(write)?.parent;
  const isLent = closure?.kind === 'call' && /^with/.test(nameOf(closure));
  const guard = definitions.meaningOf(written) ?? definitions.assignmentsTo(written)[0]?.value;
  const variable = isLent
    ? rootOf(closure)
    : guard && /\.(?:lock|borrow_mut)\(/.test(guard.text)
      ? rootOf(guard)
      : written;
  const name = nameOf(variable.kind === 'call' ? rootOf(variable) : variable);
  const isShared = isOfAll(variable, owner, definitions);
  const root = rootOf(variable);
  if (!isShared && definitions.isLocal(root) && !nameOf(root).startsWith('@')) return [];

  // A cache stores what it has computed, and only for arguments that it has not seen.
  const isOwn = (code: Code) =>
    [...walk(code)].every(
      (each) =>
        each.kind !== 'name' ||
        /^(?:this|self|cls|len|(?:get|has)attr)$/.test(each.name) ||
        [name, nameOf(root), nameOf(written)].includes(each.name),
    );
  const isStep = (code: Code) =>
    code.kind === 'operation' && code.parts.some(({ text }) => text === '1') && namesIn(code).includes(name);
  if (value && !definitions.constantOf(value) && !isOwn(value) && !isStep(value)) return [];
  const around = [...ancestorsOf(write)];
  const isGuarded = around
    .slice(0, around.indexOf(owner))
    .some(
      (outer) =>
        outer.kind === 'loop' ||
        (outer.kind === 'branch' && !isOwn(outer.condition) && ![...walk(outer.condition)].includes(write)),
    );
  const declaration = isShared ? undefined : definitions.assignmentsTo(root)[0];
  return isGuarded
    ? []
    : [{ write, owner, name, isShared, home: declaration && functionAround(declaration) }];
}

/** What some code changes, and to what, unless it only adds an item or takes one. */
function writeIn(code: Code): [variable?: Code, value?: Code] {
  if (code.kind === 'assignment') return code.value && !code.declares ? [code.target, code.value] : [];
  if (code.kind !== 'call' || !NAMES.write.test(pathOf(code))) return [];
  const { callee, parts } = code;
  const isMethod = callee.kind === 'member' && !/^(?:atomic|Interlocked)$/.test(pathOf(callee.owner));
  const value = /^(?:set|put|store|insert)$/i.test(nameOf(code))
    ? parts.findLast(({ text }) => !text.includes('Ordering'))
    : undefined;
  return [isMethod ? callee.owner : parts[0], value];
}

function isOfAll(variable: Code, owner: Definition, definitions: Definitions): boolean {
  const root = rootOf(variable);
  const name = nameOf(root);
  if (/^(?:this|self|@\w+)$/.test(name)) return false;
  // Python builds the default of a parameter only once.
  if (definitions.isParameter(root))
    return /^def /.test(owner.text) && [`${name}=[`, `${name}={`].some((text) => owner.text.includes(text));
  const [declaration] = definitions.assignmentsTo(root);
  // Without a declaration it is shared if it is a class or the function itself, but not if it is a receiver in Go.
  if (!declaration) return root === variable || /^(?:[A-Z]|cls$)/.test(name) || name === owner.name;
  const holder = [...ancestorsOf(declaration)].find(({ kind }) => kind === 'class' || kind === 'function');
  return !holder || declaration.declares === 'static';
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
  const isQuestion = changesNothingElse(state, definitions);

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
    const isCount = bounds.some((bound) => typeof bound === 'number');
    // A limit that has a name is a setting, and an object may well take turns.
    const isSetting =
      comparisons.length > 0 &&
      (bounds.length === 0 || bounds.some((bound) => bound === null || Number(bound) > 9));
    const isTurn =
      !state.isShared &&
      (comparisons.some(({ operator }) => operator === '%') || /= (?:!|not )/.test(state.write.text));
    // A second or a fourth call may well be refused.
    const isRefusal = answers[0]?.every(isBoundary) && !QUESTION.test(reader.name);
    const isFewCalls =
      /= (?:!|not )/.test(state.write.text) ||
      (isCount &&
        (comparisons.some(({ operator }) => operator === '==') ||
          bounds.every((bound) => Number(bound) <= 2)));
    if (isSetting || isTurn) return [];
    const confidence = isFewCalls
      ? DOUBTFUL + Number(state.isShared || isQuestion)
      : Number(
          isRefusal
            ? state.isShared && isQuestion && !isCount && reader.parameters.length > 0
            : state.isShared || isQuestion,
        );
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
  const isComputed = (code: Code) =>
    !reads(code) && definitions.sourcesOf(code).some((each) => definitions.isParameter(each));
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

/** A function that changes nothing but this state was a question, and has no reason to know how often it is asked. */
function changesNothingElse({ write, owner, name }: State, definitions: Definitions): boolean {
  return [...walk(owner.body)].every((code) => {
    const [variable] = writeIn(code);
    if (code === write || (variable && namesIn(variable).includes(name))) return true;
    if (variable) return definitions.isLocal(rootOf(variable));
    return (
      code.kind !== 'call' ||
      !statementsOf(owner.body).slice(0, -1).includes(code) ||
      definitions.isLocal(rootOf(code))
    );
  });
}
