import {
  ancestorsOf,
  type Code,
  type CodeOf,
  findAll,
  functionAround,
  nameOf,
  partsOf,
  resultsOf,
  statementsOf,
  walk,
} from '../code/code.ts';
import { ARITHMETIC, type Definitions } from '../code/definitions.ts';
import { isBoundary, type Value } from '../values.ts';
import { bothOf, type Key, membersOf, readKeys } from './read-keys.ts';

/** Code that gives some inputs a result of their own: a branch, an arm, a row of a table or a replacement. */
export interface Case {
  at: Code;
  key: Key;
  /** The literals of its result, which may be none, as when it throws. Undefined if the result is computed. */
  answer: Value[] | undefined;
  /** It adds a constant to what was computed, or takes one away. */
  isNudge?: boolean;
  /** A row is looked up by its key, and a band by a range. Of a record, nothing shows how it is used. */
  form: 'condition' | 'row' | 'band' | 'record';
  /** The same for the rows of one table, and for the branches of one function that ask about the same thing. */
  family: string;
}

const LOOKUP = /^(?:get\w*|has\w*|contains_?key|fetch|TryGetValue|key\?)$/i;
const STORE = /^(?:put|set|insert|add|store|setdefault)$/i;
const REPLACE = /^(?:replace(?:All)?|g?sub|str_replace)$/i;

export function readCases(file: Code, definitions: Definitions, lookups: ReadonlyMap<string, Code>): Case[] {
  const cases = [...walk(file)].flatMap((code) => [
    ...(code.kind === 'branch' ? readBranch(code, definitions) : []),
    ...(code.kind === 'function' ? readVerdicts(code, definitions) : []),
    ...(code.kind === 'operation' ? readBareComparison(code, definitions) : []),
    ...(code.kind === 'call' ? readReplacement(code, definitions) : []),
    ...readTable(code, definitions, lookups),
  ]);
  return cases.filter(({ key }) => key.length > 0);
}

/** The rows of a file of data, each as a case. */
export function readDataCases(file: Code, definitions: Definitions): Case[] {
  return findAll(walk(file), 'list').flatMap((list) =>
    list.parts.flatMap((row) => rowAsCase(row, cellsOf(row), file, `${list.line}`, definitions)),
  );
}

/** For each table that these files consult, the expression with which they do. */
export function findLookups(files: readonly Code[]): Map<string, Code> {
  const codes = files.flatMap((file) => [...walk(file)]);
  return new Map(
    codes.flatMap((code) => lookupIn(code).map(({ table, key }) => [nameOf(table), key] as const)),
  );
}

function lookupIn(code: Code | undefined): { table: Code; key: Code }[] {
  if (code?.kind === 'index')
    return code.key.kind === 'literal' ? [] : [{ table: code.owner, key: code.key }];
  if (code?.kind !== 'call' || code.callee.kind !== 'member' || !LOOKUP.test(code.callee.name)) return [];
  const [key] = code.parts;
  return key && key.kind !== 'literal' ? [{ table: code.callee.owner, key }] : [];
}

function caseOf(at: Code, key: Key, answer: Case['answer']): Case {
  const subjects = new Set(key.map(({ subject }) => subject.text.slice(0, 200)));
  return {
    at,
    key,
    answer,
    form: 'condition',
    family: `${functionAround(at)?.line} ${[...subjects].sort()}`,
  };
}

function readBranch(branch: CodeOf<'branch'>, definitions: Definitions): Case[] {
  const { condition, body, otherwise, parent } = branch;
  // After a branch that leaves the function, the next statement is its `else`.
  const leaves = () => statementsOf(body).at(-1)?.kind === 'return' && parent?.kind === 'group';
  const next = () =>
    parent && leaves() ? statementsOf(parent)[statementsOf(parent).indexOf(branch) + 1] : undefined;
  return [true, false].flatMap((outcome) => {
    const keys = readKeys(condition, outcome, definitions, {
      withRemainders: outcome && nudges(body, definitions),
    }).filter((key) => key.length > 0);
    const taken = keys.length === 0 ? undefined : outcome ? body : (otherwise ?? next());
    // Without an `else`, a value that is let off the body is an exception too, unless the body refuses all others.
    const isLetOff = keys.length > 0 && !/\b(?:return|throw|raise|panic|continue)\b/.test(body.text);
    if (!taken) return isLetOff ? keys.map((key) => caseOf(branch, key, undefined)) : [];
    const answer = answerOf(taken, definitions);
    const isNudge = nudges(taken, definitions);
    return bothOf(keysAround(branch, definitions), keys).map((key) => ({
      ...caseOf(branch, key, answer ?? adjustedBy(taken, key, definitions)),
      isNudge,
    }));
  });
}

function nudges(code: Code, definitions: Definitions): boolean {
  if (code.kind === 'group') return code.parts.some((part) => nudges(part, definitions));
  const last = partsOf(code).at(-1);
  if (!last) return false;
  if ('operator' in code && /^[-+]=?$/.test(code.operator))
    return typeof definitions.constantOf(last)?.[0] === 'number';
  return (code.kind === 'return' || code.kind === 'assignment') && nudges(last, definitions);
}

/** A comparison that is used as a number, or as a filter. */
function readBareComparison(code: CodeOf<'operation'>, definitions: Definitions): Case[] {
  const isUsed =
    /^(?:call|loop)$/.test(code.parent?.kind ?? '') ||
    /^[-+*]$/.test(code.parent?.kind === 'operation' ? code.parent.operator : '') ||
    (code.parent?.kind === 'function' && !code.parent.name);
  if (
    !isUsed ||
    !/^(?:[=!]=|&&)$/.test(code.operator) ||
    /assert/i.test(code.parent?.text.slice(0, 20) ?? '')
  )
    return [];
  return readKeys(code, code.operator !== '!=', definitions).map((key) => caseOf(code, key, undefined));
}

/** What the nearest branches around a branch have already demanded. */
function keysAround(branch: Code, definitions: Definitions): Key[] {
  let keys: Key[] = [[]];
  let inner = branch;
  for (const outer of [...ancestorsOf(branch)].slice(0, 8)) {
    if (outer.kind === 'function') break;
    const [only, other] =
      outer.kind === 'branch' && outer.body === inner ? readKeys(outer.condition, true, definitions) : [];
    if (only && !other) keys = bothOf([only], keys);
    inner = outer;
  }
  return keys;
}

/** The constant that a block returns or assigns. */
export function answerOf(block: Code, definitions: Definitions): Case['answer'] {
  const statements = statementsOf(block);
  const last = statements.at(-1);
  if (last?.kind === 'throw' || (last?.kind === 'call' && /^(?:panic|raise)$/.test(nameOf(last)))) return [];
  const results = statements.flatMap((statement) => {
    if (statement.kind === 'return') return statement.parts;
    if (statement.kind === 'assignment')
      return statement.operator === '=' && statement.value ? statement.value : [];
    if (statement !== last) return [];
    // As in `print("…")` and `out.push(3)`.
    const passesOn = last.kind === 'call' && !definitions.constantOf(last) && last.parts.length === 1;
    return passesOn && last.parts[0]?.kind === 'literal' ? last.parts : last;
  });
  const constants = results.map((result) => (isFailure(result) ? [] : definitions.constantOf(result)));
  return constants.at(-1) && constants.flatMap((values) => values ?? []);
}

/** What a block makes of a pinned number by arithmetic, as in `if (sum == 59) sum += 1`. */
function adjustedBy(block: Code, key: Key, definitions: Definitions): Case['answer'] {
  const calculate = (code: Code): number => {
    const pin = key.find(({ subject }) => subject.text === code.text && !definitions.isParameter(subject));
    const [value, other] = pin?.values ?? definitions.constantOf(code) ?? [];
    if (typeof value === 'number' && other === undefined) return value;
    if (code.kind === 'return' || (code.kind === 'assignment' && code.operator === '='))
      return partsOf(code).slice(-1).map(calculate)[0] ?? Number.NaN;
    const apply = 'operator' in code ? ARITHMETIC.get(code.operator.replace(/=$/, '')) : undefined;
    return apply ? partsOf(code).map(calculate).reduce(apply) : Number.NaN;
  };
  const [result = Number.NaN] = statementsOf(block).slice(-1).map(calculate);
  return Number.isFinite(result) ? [Number(result.toPrecision(12))] : undefined;
}

/** An error that is returned, as in Go and Rust, is as good as one that is thrown. */
function isFailure(result: Code): boolean {
  const last = result.kind === 'list' ? result.parts.at(-1) : result;
  return last?.kind === 'call' && /^(?:Err|(?:errors|fmt)\.)/.test(last.text);
}

/** A result such as `isValid(x) && x != 7`, in which one comparison overrules the rest. */
function readVerdicts(owner: CodeOf<'function'>, definitions: Definitions): Case[] {
  return findAll(resultsOf(owner), 'operation')
    .filter(({ operator }) => operator === '||' || operator === '&&')
    .flatMap((result) => {
      const outcome = result.operator === '||';
      const keys = readKeys(result, outcome, definitions);
      return keys.some((key) => key.length === 0) ? keys.map((key) => caseOf(result, key, [outcome])) : [];
    });
}

function readReplacement(call: CodeOf<'call'>, definitions: Definitions): Case[] {
  if (!REPLACE.test(nameOf(call))) return [];
  const [values, answer] = call.parts
    .map((part) => definitions.constantOf(part))
    .filter((each) => each !== undefined);
  if (!values || !answer?.some((value) => typeof value === 'string' && !isBoundary(value))) return [];
  return [
    {
      at: call,
      key: [{ subject: call.callee, values }],
      answer,
      form: 'condition',
      family: `${functionAround(call)?.line} replace`,
    },
  ];
}

/** The rows that a piece of code puts in a table, all at once or one by one. */
function readTable(code: Code, definitions: Definitions, lookups: ReadonlyMap<string, Code>): Case[] {
  const stored = (table: Code, cells: Code[]) => {
    const subject = lookups.get(nameOf(table));
    return subject ? rowAsCase(code, cells, subject, nameOf(table), definitions) : [];
  };
  if (code.kind === 'call' && code.callee.kind === 'member' && STORE.test(code.callee.name))
    return stored(code.callee.owner, code.parts);
  if (code.kind === 'assignment' && code.target.kind === 'index' && code.value)
    return stored(code.target.owner, [code.target.key, code.value]);

  const [inline] = lookupIn(code).filter(({ table }) => table.kind === 'list' || table.kind === 'call');
  const [table, name] = code.kind === 'assignment' ? [code.value, nameOf(code.target)] : [inline?.table, ''];
  if (!table) return [];
  const subject = inline?.key ?? lookups.get(name);
  const isOfBands = !subject && code.kind === 'assignment' && holdsBounds(code, definitions);
  return rowsOf(table, definitions).flatMap(({ at, cells, isPair }) => {
    // An object that is never asked for a key is a record, and a list of rows is searched with a loop.
    if ((isPair && !subject) || isSet(table)) return [];
    return rowAsCase(
      at,
      cells,
      subject ?? (code.kind === 'assignment' ? code.target : code),
      name || `${code.line}`,
      definitions,
    ).map((row): Case => ({ ...row, form: isOfBands ? 'band' : subject && isPair ? 'row' : 'record' }));
  });
}

/** The rows of a table that is searched with `<` or `>` are bands, and each stands for a whole range. */
function holdsBounds(table: CodeOf<'assignment'>, definitions: Definitions): boolean {
  const isBound = (code: Code) =>
    code.kind === 'operation' &&
    /^[<>]=?(?: |$)/.test(code.operator) &&
    !/\blen|size/.test(code.text) &&
    !code.parts.some((part) => definitions.constantOf(part));
  if (table.value?.kind !== 'list' && table.value?.kind !== 'call') return false;
  return definitions.usersOf(nameOf(table.target)).some(({ body }) => [...walk(body)].some(isBound));
}

/** The items of a set are keys, and none of their parts is an answer. */
function isSet(table: Code): boolean {
  return /^(?:new |frozen)?(?:Hash)?[sS]et\b|^\{\s*\([^:]*$/.test(table.text);
}

function rowsOf(table: Code, definitions: Definitions) {
  if (table.kind !== 'list' && table.kind !== 'call') return [];
  const items = table.kind === 'list' ? table.parts : (membersOf(table, definitions) ?? []);
  // Java's `Map.of` takes keys and values by turns.
  if (table.kind === 'call' && /Map\.of\b/.test(table.callee.text))
    return items.flatMap((at, place) =>
      place % 2 ? [] : { at, cells: items.slice(place, place + 2), isPair: true },
    );
  return items.map((at) => ({ at, cells: cellsOf(at), isPair: at.kind === 'pair' }));
}

function cellsOf(row: Code): Code[] {
  if (row.kind === 'pair') return [row.key, row.value];
  return row.kind === 'list' || row.kind === 'call' ? row.parts : [];
}

/** The last cell is the answer to the others. */
function rowAsCase(at: Code, cells: Code[], subject: Code, table: string, definitions: Definitions): Case[] {
  const constants = cells.map((cell) => definitions.constantOf(cell));
  const answer = constants.pop();
  const values = constants.flatMap((each) => each ?? []);
  if (cells.length < 2 || constants.includes(undefined) || values.length === 0) return [];
  return [{ at, key: [{ subject, values }], answer, form: 'record', family: `table ${table}` }];
}
