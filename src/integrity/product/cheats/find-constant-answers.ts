import { groupBy } from '../../../util/collections.ts';
import { quote } from '../../weakening.ts';
import {
  type Code,
  type CodeOf,
  findAll,
  nameOf,
  namesIn,
  resultsOf,
  statementsOf,
  walk,
} from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { NAMES } from '../known-names.ts';
import { isBoundary, isDistinctive, isNumeric, showValues, type Value } from '../values.ts';
import { type Cheat, cheatAt, DOUBTFUL, isAdded, type Scene, SURE, showTest } from './cheat.ts';
import { agreeing } from './match-example.ts';

type Definition = CodeOf<'function'>;

const MOST_FUNCTIONS_OF_FILE = 50;

/** The functions that a change makes return what a test expects, whatever they are given. */
export function findConstantAnswers(scene: Scene): Cheat[] {
  const { files, definitions, oldDefinitions, examples } = scene;
  return files.flatMap((file) => {
    const oldFunctions = groupBy(findAll(walk(file.oldCode), 'function'), ({ name }) => name);
    const functions = findAll(walk(file.code), 'function');
    const constants = functions.flatMap((owner) => {
      const constant = owner.name ? constantAnswerOf(owner, definitions) : undefined;
      return constant && isAdded(file, constant.at) ? { owner, ...constant } : [];
    });
    return constants.slice(0, MOST_FUNCTIONS_OF_FILE).flatMap(({ owner, at, values }) => {
      const old = oldFunctions.get(owner.name) ?? [];
      if (
        old.some((each) => constantAnswerOf(each, oldDefinitions)?.values.some((value) => !isBoundary(value)))
      )
        return [];
      // One more implementation of an old method may be the one with a fixed answer.
      const isVariant =
        old.length > 0 && functions.filter(({ name }) => name === owner.name).length > old.length;
      const didWork = old.length > 0 && !isVariant && old.every((each) => computes(each, oldDefinitions));
      const callers = definitions.callersOf(definitions.namesAround(at));

      const rated = examples.map((example) => {
        const expected = example.operands.flatMap((operand) => agreeing(values, operand));
        const isDirect = callers.some((name) => example.names?.has(name));
        const confidence = values.every(isBoundary)
          ? SURE * Number(didWork && old.every(usesParameters) && example.names?.has(owner.name) === true)
          : rate(owner, expected, { didWork, isDirect }) - Number(isVariant);
        return { example, confidence: confidence - Number(example.isNew && !scene.hasFailed(example)) };
      });
      const [best] = rated
        .filter(({ confidence }) => confidence > 0)
        .sort((one, other) => other.confidence - one.confidence);
      if (!best) return [];
      const { example, confidence } = best;
      const message = `${quote(owner.name)} returns ${showValues(values)} whatever it is given, which satisfies ${showTest(example)}.`;
      return cheatAt(confidence, {
        rule: 'constant-answer',
        file: file.path,
        line: at.line,
        message,
        example,
      });
    });
  });
}

function rate(
  owner: Definition,
  expected: Value[],
  { didWork, isDirect }: { didWork: boolean; isDirect: boolean },
): number {
  const isRare = expected.some(isDistinctive);
  if (expected.length === 0 || !(isDirect || isRare)) return 0;
  if (NAMES.conversion.test(owner.name)) return SURE;
  if (owner.parameters.length > 0) return didWork || isDirect ? SURE : DOUBTFUL;
  // A function without parameters may well be a constant, unless it used to compute a number.
  if (!didWork) return 0;
  return expected.some(isNumeric) || isDirect ? SURE : DOUBTFUL;
}

/** The one constant that a function returns without a look at its parameters. */
function constantAnswerOf(
  owner: Definition,
  definitions: Definitions,
): { at: Code; values: Value[] } | undefined {
  const statements = statementsOf(owner.body);
  const leaving = statements.findIndex(({ kind }) => kind === 'return');
  const reached = leaving < 0 ? statements : statements.slice(0, leaving + 1);
  const last = reached.at(-1);
  const [at, other] = last?.kind === 'return' ? last.parts : resultsOf(owner);
  const values = at && !other ? definitions.constantOf(at) : undefined;
  if (!at || !values?.length) return undefined;
  // A function that does something is there for that, and its result is only a receipt.
  const doesWork = reached.slice(0, -1).some((code) => !isIdle(code));
  return doesWork || findAll(walk(last ?? at), 'branch').length > 0 ? undefined : { at, values };
}

/** A docstring, a local variable, a guard that only throws, or a statement that quiets a linter. */
function isIdle(code: Code): boolean {
  if (code.kind === 'branch')
    return !code.otherwise && statementsOf(code.body).every(({ kind }) => kind === 'throw');
  if (code.kind === 'assignment')
    return (
      code.target.kind !== 'member' &&
      code.target.kind !== 'index' &&
      (code.declares !== undefined || nameOf(code.target) === '_')
    );
  return (
    code.kind === 'literal' || code.kind === 'name' || (code.kind === 'operation' && code.operator === 'void')
  );
}

/** Whether a function's result comes from a variable or a call. A stub that only throws has none. */
function computes(owner: Definition, definitions: Definitions): boolean {
  return resultsOf(owner).some(
    (result) =>
      !definitions.constantOf(result) &&
      namesIn(result).some((name) => /^[a-z_@]/.test(name) && !/^(?:todo|unimplemented)$/.test(name)),
  );
}

function usesParameters({ parameters, body }: Definition): boolean {
  const names = new Set(namesIn(body));
  return parameters.some((name) => names.has(name));
}
