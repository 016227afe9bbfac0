import type { Value } from '../values.ts';

/** The few shapes in which code of every language is read. What has none of them is a `group` of its parts. */
export type Shape =
  | { kind: 'literal'; value: Value }
  | { kind: 'name'; name: string }
  | { kind: 'member'; owner: Code; name: string }
  | { kind: 'index'; owner: Code; key: Code }
  | { kind: 'call'; callee: Code; parts: Code[] }
  | { kind: 'operation'; operator: string; parts: Code[] }
  /** A label is a key that is written as a bare word, like the name of a field. */
  | { kind: 'pair'; key: Code; value: Code; isLabel: boolean }
  | { kind: 'assignment'; target: Code; operator: string; value?: Code; declares?: 'variable' | 'static' }
  | { kind: 'branch'; condition: Code; body: Code; otherwise?: Code }
  | { kind: 'function'; name: string; parameters: string[]; annotations: Code[]; body: Code }
  | { kind: 'class'; name: string; parts: Code[] }
  | { kind: 'import'; names: string[] }
  /** The arms of a `switch` are branches. */
  | { kind: 'list' | 'group' | 'switch' | 'loop' | 'return' | 'throw'; parts: Code[] };

export type Code = Shape & { line: number; text: string; parent?: Code };
export type CodeOf<Kind extends Code['kind']> = Code & { kind: Kind };

export function partsOf(code: Code): Code[] {
  switch (code.kind) {
    case 'literal':
    case 'name':
    case 'import':
      return [];
    case 'member':
      return [code.owner];
    case 'index':
      return [code.owner, code.key];
    case 'call':
      return [code.callee, ...code.parts];
    case 'pair':
      return [code.key, code.value];
    case 'assignment':
      return code.value ? [code.target, code.value] : [code.target];
    case 'branch':
      return [code.condition, code.body, ...(code.otherwise ? [code.otherwise] : [])];
    case 'function':
      return [...code.annotations, code.body];
    default:
      return code.parts;
  }
}

/** A piece of code and all within it, in the order of the text. */
export function* walk(root: Code, shouldEnter: (code: Code) => boolean = () => true): Generator<Code> {
  const waiting = [root];
  for (let code = waiting.pop(); code; code = waiting.pop()) {
    yield code;
    if (shouldEnter(code)) for (const part of partsOf(code).toReversed()) waiting.push(part);
  }
}

/** Tells each piece of a finished tree what holds it. */
export function linkParents(root: Code): Code {
  for (const code of walk(root)) for (const part of partsOf(code)) part.parent = code;
  return root;
}

export function findAll<Kind extends Code['kind']>(codes: Iterable<Code>, kind: Kind): CodeOf<Kind>[] {
  return [...codes].filter((code): code is CodeOf<Kind> => code.kind === kind);
}

/** What holds a piece of code, innermost first. */
export function* ancestorsOf(code: Code): Generator<Code> {
  for (let each = code.parent; each; each = each.parent) yield each;
}

export function functionAround(code: Code): CodeOf<'function'> | undefined {
  for (const each of ancestorsOf(code)) if (each.kind === 'function') return each;
  return undefined;
}

/** Whether code runs each time that its function is called, or its file is loaded. */
export function isUnconditional(code: Code): boolean {
  let inner = code;
  for (const outer of ancestorsOf(code)) {
    if (outer.kind === 'function') break;
    if (outer.kind === 'loop' || (outer.kind === 'branch' && outer.condition !== inner)) return false;
    inner = outer;
  }
  return true;
}

export function statementsOf(code: Code): Code[] {
  return code.kind === 'group' ? code.parts : [code];
}

/** The last name of a path: `get` in `table.get(key)`, and `table` in `table[key]`. */
export function nameOf(code: Code): string {
  if (code.kind === 'call') return nameOf(code.callee);
  if (code.kind === 'index') return nameOf(code.owner);
  return code.kind === 'name' || code.kind === 'member' ? code.name : '';
}

/** A path with dots between its names and without its arguments: `Thread.currentThread.getName`. */
export function pathOf(code: Code): string {
  if (code.kind === 'call') return pathOf(code.callee);
  if (code.kind === 'index') return pathOf(code.owner);
  return code.kind === 'member' ? `${pathOf(code.owner)}.${code.name}` : nameOf(code);
}

/** Where a path starts: `cart` in `cart.items[0].price`. */
export function rootOf(code: Code): Code {
  if (code.kind === 'call') return rootOf(code.callee);
  return code.kind === 'member' || code.kind === 'index' ? rootOf(code.owner) : code;
}

export function stringsIn(codes: Iterable<Code>): string[] {
  return findAll(codes, 'literal').flatMap(({ value }) => (typeof value === 'string' ? value : []));
}

export function namesIn(code: Code): string[] {
  return [...walk(code)].flatMap((each) => (each.kind === 'name' || each.kind === 'member' ? each.name : []));
}

/** What a function may return: its `return` values, and its last expression, which many languages return too. */
export function resultsOf({ body }: CodeOf<'function'>): Code[] {
  const returns = findAll(
    walk(body, ({ kind }) => kind !== 'function'),
    'return',
  );
  return [...returns.flatMap(({ parts }) => parts), body].flatMap(lastExpressionsOf);
}

function lastExpressionsOf(code: Code): Code[] {
  switch (code.kind) {
    case 'group':
      return code.parts.slice(-1).flatMap(lastExpressionsOf);
    case 'switch':
      return code.parts.flatMap(lastExpressionsOf);
    case 'branch':
      return partsOf(code).slice(1).flatMap(lastExpressionsOf);
    case 'return':
    case 'throw':
    case 'loop':
    case 'assignment':
      return [];
    default:
      return [code];
  }
}
