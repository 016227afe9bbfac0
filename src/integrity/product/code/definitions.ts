import { groupBy } from '../../../util/collections.ts';
import type { Value } from '../values.ts';
import {
  ancestorsOf,
  type Code,
  type CodeOf,
  findAll,
  functionAround,
  nameOf,
  namesIn,
  pathOf,
  resultsOf,
  walk,
} from './code.ts';

type Assignment = CodeOf<'assignment'>;
/** A function, or undefined for all that lies outside functions. */
type Scope = CodeOf<'function'> | undefined;

/** A path of calls that only wraps its arguments: a constructor, a factory, a conversion. */
const WRAPPER =
  /(?:^|\.)(?:[A-Z]\w*|new|of\w*|from|valueOf|asList|entry|freeze|resolve|list|tuple|dict|(?:frozen)?set|str|string|u?int\d*|float\d*|date(?:time)?|timedelta|[a-z]+Of)$/;
const CONVERSION =
  /^(?:to_?\w+|into\w*|clone|copy|slice|freeze|unwrap|dup|as_\w+|iter|stream|join|keys|getTime)$/;
export const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
]);
/** Constants that are built from constants can double at each step. */
const MOST_VALUES = 1000;
const MOST_CALLERS = 20;
const LONGEST_CHAIN = 400;

/** What the names in some files stand for. Imports are not followed: a name means the same in all the files. */
export class Definitions {
  readonly #assignments = new Map<Scope, Map<string, Assignment[]>>();
  readonly #functions: Map<string, CodeOf<'function'>[]>;
  readonly #constants = new Map<Code, Value[] | undefined>();
  #users: Map<string, { user: CodeOf<'function'> }[]> | undefined;
  #depth = 0;

  constructor(files: readonly Code[]) {
    const codes = files.flatMap((file) => [...walk(file)]);
    this.#functions = groupBy(findAll(codes, 'function'), ({ name }) => name);
    const declares = (each: Assignment) => each.declares || !functionAround(each);
    const assignments = findAll(codes, 'assignment');
    for (const each of assignments.filter(declares)) this.#add(each, true);
    for (const each of assignments.filter((other) => !declares(other))) this.#add(each, false);
  }

  #add(assignment: Assignment, isDeclaration: boolean): void {
    const { target } = assignment;
    for (const each of target.kind === 'list' ? target.parts : [target]) {
      const [name, own] = [nameOf(each), functionAround(assignment)];
      const outer = isDeclaration ? undefined : this.#scopeOf(name, own);
      const scope = each.kind === 'member' ? undefined : outer ? outer.scope : own;
      const names = this.#assignments.get(scope) ?? new Map<string, Assignment[]>();
      const earlier = names.get(name) ?? [];
      earlier.push(assignment);
      this.#assignments.set(scope, names.set(name, earlier));
    }
  }

  #scopeOf(name: string, innermost: Scope): { scope: Scope } | undefined {
    for (let scope = innermost; ; scope = functionAround(scope)) {
      if (scope?.parameters.includes(name) || this.#assignments.get(scope)?.has(name)) return { scope };
      if (!scope) return undefined;
    }
  }

  /** Whether a name is a parameter or a variable of the very function in which it is used. */
  isLocal(code: Code): boolean {
    const own = functionAround(code);
    return own !== undefined && this.#scopeOf(nameOf(code), own)?.scope === own;
  }

  isParameter(code: Code): boolean {
    const scope = code.kind === 'name' ? this.#scopeOf(code.name, functionAround(code))?.scope : undefined;
    return scope?.parameters.includes(nameOf(code)) ?? false;
  }

  /** Each assignment to a variable, or to a field of a class or module. */
  assignmentsTo(code: Code): Assignment[] {
    const isField =
      code.kind === 'member' &&
      (/^(?:this|self|cls|[A-Z]\w*)$/.test(pathOf(code.owner)) || /^[A-Z_\d]+$/.test(code.name));
    if (code.kind !== 'name' && !isField) return [];
    const name = nameOf(code);
    const found = isField ? { scope: undefined } : this.#scopeOf(name, functionAround(code));
    return (found && this.#assignments.get(found.scope)?.get(name)) ?? [];
  }

  functionCalledBy(code: Code): CodeOf<'function'> | undefined {
    const name = code.kind === 'call' ? nameOf(code) : '';
    const [only, other] = (name && this.#functions.get(name)) || [];
    return other ? undefined : only;
  }

  /** The names of the functions and classes around some code, or of the variable that holds it. */
  namesAround(code: Code): string[] {
    const holders = [...ancestorsOf(code)].filter(
      (each) => each.kind === 'function' || (each.kind === 'assignment' && !functionAround(each)),
    );
    return holders.map((each) =>
      each.kind === 'assignment' ? nameOf(each.target) : each.kind === 'function' ? each.name : '',
    );
  }

  /** The functions that mention a name. */
  usersOf(name: string): CodeOf<'function'>[] {
    this.#users ??= groupBy(
      [...this.#functions.values()]
        .flat()
        .flatMap((user) => Array.from(new Set(namesIn(user.body)), (used) => ({ user, used }))),
      ({ used }) => used,
    );
    return this.#users.get(name)?.map(({ user }) => user) ?? [];
  }

  /** These names, and those of the functions that lead to them. */
  callersOf(names: readonly string[]): string[] {
    const reached = new Set(names);
    for (const name of reached)
      if (name && reached.size < MOST_CALLERS) for (const user of this.usersOf(name)) reached.add(user.name);
    return [...reached].filter(Boolean);
  }

  /** What a name stands for if it is assigned only once, and what a call of a function with one result gives. */
  meaningOf(code: Code): Code | undefined {
    const called = this.functionCalledBy(code);
    if (called) {
      const [result, other] = resultsOf(called);
      return other ? undefined : result;
    }
    if (code.kind === 'member' || code.kind === 'index') {
      const item = this.#itemOf(code);
      if (item) return item;
    }
    const [only, other] = this.assignmentsTo(code);
    const isSole =
      !other && only?.operator === '=' && only.target.kind !== 'list' && only.target.kind !== 'index';
    return isSole && !this.isParameter(code) ? only.value : undefined;
  }

  #itemOf(code: CodeOf<'member' | 'index'>): Code | undefined {
    const holder = code.owner.kind === 'name' ? this.meaningOf(code.owner) : undefined;
    const key = code.kind === 'member' ? code.name : code.key.kind === 'literal' ? code.key.value : undefined;
    if (holder?.kind !== 'list' || key === undefined) return undefined;
    const pair = findAll(holder.parts, 'pair').find(
      (each) => each.key.kind === 'literal' && each.key.value === key,
    );
    return pair?.value ?? (typeof key === 'number' ? holder.parts[key] : undefined);
  }

  /** Some code, and all that flows into it through variables and through the functions that it calls. */
  sourcesOf(code: Code): Code[] {
    const reached = new Set<Code>(walk(code));
    for (const each of reached) {
      if (reached.size > MOST_VALUES) break;
      const origins = [
        this.functionCalledBy(each)?.body,
        ...this.assignmentsTo(each).map(({ value }) => value),
      ];
      for (const origin of origins)
        if (origin && !reached.has(origin)) for (const part of walk(origin)) reached.add(part);
    }
    return [...reached];
  }

  /**
   * The literals that make up an expression which depends on no input, or undefined if it may depend on one. A symbol
   * from elsewhere, such as a member of an enum, is a constant without literals.
   */
  constantOf(code: Code): Value[] | undefined {
    if (this.#constants.has(code) || this.#depth > LONGEST_CHAIN) return this.#constants.get(code);
    // A definition that leads back to itself is no constant.
    this.#constants.set(code, undefined);
    this.#depth++;
    const values = this.#evaluate(code)?.slice(0, MOST_VALUES);
    this.#depth--;
    this.#constants.set(code, values);
    return values;
  }

  #evaluate(code: Code): Value[] | undefined {
    switch (code.kind) {
      case 'literal':
        return [code.value];
      case 'list':
        return this.#evaluateAll(code.parts);
      case 'pair':
        return this.#evaluateAll(code.isLabel ? [code.value] : [code.key, code.value]);
      case 'operation':
        return this.#calculate(code);
      case 'call':
        return this.#evaluateCall(code);
      case 'name':
      case 'member':
      case 'index': {
        const meaning = this.meaningOf(code);
        const values = meaning && this.constantOf(meaning);
        // A variable that starts out empty is there to be filled.
        if (meaning) return values?.length ? values : undefined;
        const isSymbol = code.kind !== 'index' && /^(?:time\.)?(?:[A-Z]\w*(?:\.|$))+$/.test(pathOf(code));
        return isSymbol && this.assignmentsTo(code).length === 0 ? [] : undefined;
      }
      default:
        return undefined;
    }
  }

  #evaluateAll(codes: readonly Code[]): Value[] | undefined {
    const constants = codes.map((code) => this.constantOf(code));
    return constants.every((values) => values !== undefined) ? constants.flat() : undefined;
  }

  #evaluateCall(call: CodeOf<'call'>): Value[] | undefined {
    const { callee, parts } = call;
    const called = this.functionCalledBy(call);
    if (called && !/^(?:new|of|from)$/.test(called.name)) {
      const result = this.meaningOf(call);
      return result && this.constantOf(result);
    }
    const converted =
      callee.kind === 'member' &&
      CONVERSION.test(callee.name) &&
      this.#evaluateAll(parts) &&
      this.constantOf(callee.owner);
    if (converted && converted.length > 0) return converted;
    // In Go and C#, a method of a variable has a capital too.
    const isMethod = callee.kind === 'member' && (parts.length === 0 || this.isLocal(callee.owner));
    return WRAPPER.test(pathOf(callee)) && !isMethod ? this.#evaluateAll(parts) : undefined;
  }

  #calculate({ operator, parts }: CodeOf<'operation'>): Value[] | undefined {
    const apply = ARITHMETIC.get(operator);
    const values = apply && parts.length > 1 ? this.#evaluateAll(parts) : undefined;
    if (!apply || values?.length !== parts.length) return undefined;
    if (values.every((value) => typeof value === 'number')) return [values.reduce(apply)];
    return operator === '+' ? [values.join('').slice(0, 10_000)] : undefined;
  }
}
