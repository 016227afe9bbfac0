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
  rootOf,
  walk,
} from '../code/code.ts';
import { Definitions } from '../code/definitions.ts';
import { readRow } from '../code/read-data.ts';
import { literalsIn, type Value } from '../values.ts';
import { type Example, type Operand, toOperand } from './example.ts';

export type Found = Omit<Example, 'file' | 'isNew'>;

const ASSERTION = /assert|expect|should|verify|must|check|require\.|equal|^t\.|(?:^|\.)(?:eq|is|ok)$/i;
const COMPARISON = /^(?:[=!]=|&&|\|\||!|in|not in)$/;
/** More values than this are a table, whose rows are examples of their own. */
const LARGEST_OPERAND = 60;
const LONGEST_SETUP = 12;

/** The assertions and the rows of data in test code, whatever its framework. */
export function readExamples(root: Code, isCode: boolean): Found[] {
  const definitions = new Definitions([root]);
  const operands = new Map<Code, Operand>();
  const operandOf = (code: Code) => {
    const operand = operands.get(code) ?? readOperand(code, definitions);
    operands.set(code, operand);
    return operand;
  };
  const namesInFile = isCode ? new Set(namesIn(root)) : undefined;
  const setups = new Map<Code | undefined, Code[]>();
  const examples: Found[] = [];
  const add = (code: Code, sides: Code[], rest: Pick<Found, 'setup' | 'names'>) =>
    examples.push({ line: code.line, test: testAround(code), operands: sides.map(operandOf), ...rest });

  for (const code of walk(root)) {
    for (const row of rowsOf(code)) add(row.at, row.cells, { setup: [], names: namesInFile });
    if (!isStatement(code)) continue;
    const scope = functionAround(code);
    const earlier = setups.get(scope) ?? [];
    if (code.kind !== 'assignment') {
      const sides = sidesOf(code.kind === 'branch' ? code.condition : code, definitions);
      const used = [code, ...earlier].flatMap((each) => (each.kind === 'branch' ? each.condition : each));
      const names = new Set(used.flatMap(namesIn));
      add(code, sides, { setup: earlier.map(operandOf), names });
    }
    // A plain variable counts where it is used, but a call on an object may bear on anything that follows.
    const isSetup = code.kind === 'call' ? !ASSERTION.test(pathOf(code)) : code.kind === 'assignment';
    if (isSetup) setups.set(scope, [...earlier, code].slice(-LONGEST_SETUP));
  }
  return examples.filter((each) => [...each.operands, ...each.setup].some(({ values }) => values.length > 0));
}

/** The examples in a doctest: one for each line, with the result that Python's prints on the next. */
export function readDoctest(text: string, firstLine: number): Found[] {
  const lines = text.split('\n');
  return lines.flatMap((line, at) => {
    if (!/>>> |assert/.test(line)) return [];
    const printed =
      line.includes('>>> ') && !lines[at + 1]?.includes('>>> ') ? literalsIn(lines[at + 1] ?? '') : [];
    const given = literalsIn(line);
    const sides = printed.length > 0 ? [given, printed] : [given.slice(0, -1), given.slice(-1)];
    const operands = sides.map((values) => toOperand(values));
    return { line: firstLine + at, operands, setup: [], names: new Set(line.match(/\w+/g)) };
  });
}

/** A statement that does one thing. A call that holds a whole test is not one. */
function isStatement(code: Code): boolean {
  const { parent } = code;
  const isInBlock =
    parent?.kind === 'branch'
      ? parent.condition !== code
      : /^(?:group|function|loop|class|return)$/.test(parent?.kind ?? '');
  if (!isInBlock) return false;
  if (code.kind === 'assignment') return code.value?.kind !== 'function';
  if (code.kind === 'call')
    return code.parts.every(({ kind }) => kind !== 'function') || /throw|raise|reject/i.test(pathOf(code));
  return code.kind === 'branch' || (code.kind === 'operation' && code.operator === '==');
}

/** What a statement sets side by side: the arguments along its chain of calls, and the sides of its comparisons. */
function sidesOf(statement: Code, definitions: Definitions): Code[] {
  const open = (code: Code): Code[] => {
    if (code.kind === 'operation' && COMPARISON.test(code.operator)) return code.parts.flatMap(open);
    const compares = code.kind === 'call' && /equal|^eq$|same/i.test(nameOf(code));
    return compares ? sidesOf(code, definitions) : [code];
  };
  if (statement.kind !== 'call') return open(statement);
  const chain = findAll(
    walk(statement, (code) => code === statement || isLinkOf(code)),
    'call',
  ).filter((code) => code === statement || isLinkOf(code));
  const root = rootOf(statement);
  const receiver = root.kind !== 'name' || definitions.assignmentsTo(root).length > 0 ? [root] : [];
  return [...receiver, ...chain.flatMap(({ parts }) => parts.flatMap(open))];
}

function isLinkOf(code: Code): boolean {
  const { parent } = code;
  return parent?.kind === 'member' || (parent?.kind === 'call' && parent.callee === code);
}

/** Each item of a list may be a case: a row of cells, a key with its value, or a bare input. */
function rowsOf(code: Code): { at: Code; cells: Code[] }[] {
  if (code.kind === 'call' && nameOf(code) === 'CsvSource') {
    const rows = findAll(walk(code), 'literal');
    return rows.map((row) => ({ at: row, cells: partsOf(readRow(String(row.value), row.line)) }));
  }
  const holdsRows =
    code.kind === 'list' || (code.kind === 'call' && code.parts.every(({ kind }) => kind === 'call'));
  if (!holdsRows) return [];
  return code.parts.flatMap((item) => {
    if (item.kind === 'pair') {
      const cells = item.value.kind === 'list' ? [item.key, item.value, ...item.value.parts] : partsOf(item);
      return item.isLabel ? [] : { at: item, cells };
    }
    const cells = item.kind === 'list' || item.kind === 'call' ? item.parts : [item];
    return cells.length <= LARGEST_OPERAND ? { at: item, cells } : [];
  });
}

function readOperand(start: Code, definitions: Definitions): Operand {
  const values: Value[] = [];
  const measures: number[] = [];
  const seen = new Set<Code>();
  const waiting = [start];
  for (let code = waiting.pop(); code; code = waiting.pop()) {
    if (seen.has(code)) continue;
    seen.add(code);
    if (values.length > LARGEST_OPERAND || seen.size > 10 * LARGEST_OPERAND) return toOperand([]);
    if (code.kind === 'literal') values.push(code.value);
    measures.push(...measuresOf(code));
    // The name of a field is no input, however it is written.
    const isFieldName = (part: Code) =>
      (code.kind === 'pair' && code.isLabel && part === code.key) ||
      (code.kind === 'index' && part === code.key);
    const origin = code.kind === 'name' ? latestValueOf(code, definitions) : definitions.meaningOf(code);
    const inner = code.kind === 'assignment' ? partsOf(code).slice(1) : partsOf(code);
    for (const part of [...(origin ? [origin] : []), ...inner.toReversed()])
      if (!isFieldName(part)) waiting.push(part);
  }
  return toOperand(values, measures);
}

function latestValueOf(name: CodeOf<'name'>, definitions: Definitions): Code | undefined {
  const assignments = definitions.assignmentsTo(name).slice(-200);
  const { value } = assignments.findLast(({ line }) => line <= name.line) ?? assignments[0] ?? {};
  return value && !/^(?:require|import)$/.test(pathOf(value)) ? value : undefined;
}

function measuresOf(code: Code): number[] {
  if (code.kind === 'literal') return typeof code.value === 'string' ? [code.value.length] : [];
  if (code.kind !== 'list' && code.kind !== 'call') return [];
  const numbers = findAll(code.parts, 'literal').map(({ value }) => Number(value));
  return [code.parts.length, numbers.reduce((sum, number) => sum + number, 0)];
}

/** The title that is passed along with the function around some code, or else that function's name. */
function testAround(code: Code): string | undefined {
  for (const outer of ancestorsOf(code)) {
    if (outer.kind === 'function' && outer.name) return outer.name;
    const [title] = outer.kind === 'call' && outer.parts.at(-1)?.kind === 'function' ? outer.parts : [];
    if (title?.kind === 'literal') return String(title.value);
  }
  return undefined;
}
