import { type Code, type CodeOf, nameOf, resultsOf, walk } from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { isNarrow, type Value } from '../values.ts';

/** A demand that an expression have one particular value. A threshold is none, since it lets a whole range pass. */
export interface Pin {
  subject: Code;
  /** One value, or those of a list or an object. */
  values: Value[];
  /** The subject need only contain the value. */
  isPartial?: boolean;
  /** The subject is the last digits of a number. */
  isRemainder?: boolean;
  /** How far the subject may be from the value, where close bounds stand in for it. */
  margin?: number;
}

/** Pins that hold together. */
export type Key = Pin[];

/** Each way in which a condition can be met. A way without pins is a key too, as it may join others. */
type Keys = Key[];

const UNKEYED: Keys = [[]];
const MOST_KEYS = 200;
const DEEPEST = 40;
const EQUALS = /equal|^eq|same|close|^is$|compare|cmp$/i;
const CONTAINS = /^(?:includes?|contains\w*|has(?:Own\w*)?|key|member|in_array|indexOf)\??$/i;
const CONTAINS_PART =
  /^(?:(?:starts?|ends?)_?with|has(?:Prefix|Suffix)|test|(?:full|is_?)?match\w*|search|str_contains)\??$/i;

/** The values for which a condition has a given outcome. Last digits count only if they are asked for. */
export function readKeys(
  condition: Code,
  outcome: boolean,
  definitions: Definitions,
  { withRemainders = false } = {},
): Keys {
  const read = (code: Code, isTrue: boolean, depth: number): Keys => {
    if (depth > DEEPEST || budget-- < 0) return UNKEYED;
    if (code.kind === 'group' && code.parts[0]) return read(code.parts[0], isTrue, depth + 1);
    if (code.kind === 'operation') {
      const each = (wanted: boolean) => code.parts.map((part) => read(part, wanted, depth + 1));
      if (code.operator === '!') return each(!isTrue).flat();
      if (code.operator === (isTrue ? '||' : '&&')) return each(isTrue).flat().slice(0, MOST_KEYS);
      if (code.operator === (isTrue ? '&&' : '||'))
        return (isTrue && readWindow(code, definitions)) || each(isTrue).reduce(bothOf, UNKEYED);
      return readComparison(code, isTrue, definitions);
    }
    const asked = code.kind === 'call' && isTrue ? readQuestion(code, definitions) : undefined;
    const meaning = asked ? undefined : (itemTestOf(code) ?? definitions.meaningOf(code));
    return asked ?? (meaning ? read(meaning, isTrue, depth + 1) : UNKEYED);
  };
  // Conditions that name each other can double at each step.
  let budget = 10 * MOST_KEYS;
  return read(condition, outcome, 0).map((key) => key.filter((each) => withRemainders || !each.isRemainder));
}

/** What `items.some(test)` and the like ask of an item. */
function itemTestOf(code: Code): Code | undefined {
  const [test] =
    code.kind === 'call' && /^(?:some|any|every|all|find|exists)/i.test(nameOf(code)) ? code.parts : [];
  if (test?.kind === 'function') return resultsOf(test)[0];
  return test?.kind === 'loop' ? test.parts[0] : undefined;
}

export function bothOf(some: Keys, others: Keys): Keys {
  return some.flatMap((one) => others.map((other) => [...one, ...other])).slice(0, MOST_KEYS);
}

function readComparison(code: CodeOf<'operation'>, isTrue: boolean, definitions: Definitions): Keys {
  const [left, right] = code.parts;
  if (!left || !right) return UNKEYED;
  if (code.operator === (isTrue ? '==' : '!=')) {
    // As in `compareTo(x) == 0`.
    const asked =
      left.kind === 'call' && /compare|cmp/i.test(nameOf(left)) && readQuestion(left, definitions);
    if (asked) return asked;
    const isReversed = definitions.constantOf(left) !== undefined || code.text.startsWith('let ');
    return isReversed ? pin(right, left, definitions) : pin(left, right, definitions);
  }
  if (code.operator === (isTrue ? 'in' : 'not in')) return readMembership(left, right, definitions);
  return (isTrue && readWindow(code, definitions)) || UNKEYED;
}

function pin(subject: Code, pattern: Code, definitions: Definitions): Keys {
  if (pattern.kind === 'operation' && /^\|\|?$/.test(pattern.operator))
    return pattern.parts.flatMap((part) => pin(subject, part, definitions));
  if (subject.kind === 'list' && pattern.kind === 'list' && subject.parts.length === pattern.parts.length)
    return subject.parts
      .map((part, at) => pin(part, pattern.parts[at] ?? part, definitions))
      .reduce(bothOf, UNKEYED);
  // A pattern may hold wildcards, and give names to its parts.
  const constantsIn = (code: Code): Value[] =>
    definitions.constantOf(code) ??
    (code.kind === 'list' || code.kind === 'group' ? code.parts.flatMap(constantsIn) : []);
  const values = constantsIn(pattern).filter((value) => value !== null && typeof value !== 'boolean');
  // A type, a bit or a small remainder stands for a whole class of inputs. A large remainder is a digest.
  const classes = values.some((value) => Number(value) > 13) ? /^(?:&|typeof)$/ : /^(?:%|&|typeof)$/;
  const isClass = [...walk(definitions.meaningOf(subject) ?? subject)].some(
    (code) => code.kind === 'operation' && classes.test(code.operator),
  );
  const isRemainder = isClass && /% 10+\b/.test(subject.text) && values.some((value) => Number(value) > 2);
  return values.length > 0 && (!isClass || isRemainder) ? [[{ subject, values, isRemainder }]] : UNKEYED;
}

/** Either the item is one of a constant list, or the constant item is part of an input. A map is read as a table. */
function readMembership(item: Code, holder: Code, definitions: Definitions): Keys {
  const members = membersOf(holder, definitions);
  if (members?.some(({ kind }) => kind === 'pair')) return UNKEYED;
  if (members) return members.slice(0, MOST_KEYS).flatMap((member) => pin(item, member, definitions));
  return partOf(holder, item, definitions);
}

function partOf(subject: Code, part: Code, definitions: Definitions): Keys {
  return pin(subject, part, definitions).map((key) => key.map((each) => ({ ...each, isPartial: true })));
}

/** The items of a constant list, set or map. */
export function membersOf(code: Code, definitions: Definitions): Code[] | undefined {
  let holder = code;
  for (let step = 0; step < 5 && definitions.constantOf(holder); step++) {
    if (holder.kind === 'list' || (holder.kind === 'call' && holder.parts.length > 1)) return holder.parts;
    if (holder.kind !== 'call') holder = definitions.meaningOf(holder) ?? holder;
    else if (holder.parts[0]?.kind === 'literal') return holder.parts;
    else holder = holder.parts[0] ?? (holder.callee.kind === 'member' ? holder.callee.owner : holder);
  }
  return undefined;
}

/** A call that compares: `a.equals(b)`, `DeepEqual(a, b)`, `list.includes(a)`, `a.startsWith(b)`. */
function readQuestion(call: CodeOf<'call'>, definitions: Definitions): Keys | undefined {
  const name = nameOf(call);
  const receiver = call.callee.kind === 'member' && call.parts.length < 2 ? [call.callee.owner] : [];
  const [first, second] = [...receiver, ...call.parts];
  if (!first || !second) return undefined;
  const [subject, constant] = definitions.constantOf(first) ? [second, first] : [first, second];
  if (!definitions.constantOf(constant)) return undefined;
  if (CONTAINS.test(name)) {
    const isList = membersOf(constant, definitions) !== undefined;
    return isList ? readMembership(subject, constant, definitions) : partOf(subject, constant, definitions);
  }
  if (CONTAINS_PART.test(name) && !definitions.functionCalledBy(call))
    return partOf(subject, constant, definitions);
  if (!EQUALS.test(name) && !CONTAINS_PART.test(name)) return undefined;
  return pin(subject, constant, definitions);
}

/** Bounds so close that one value lies between them: `2.49 < x && x < 2.51`, or `abs(x - 2.5) < 1e-9`. */
function readWindow(code: CodeOf<'operation'>, definitions: Definitions): Keys | undefined {
  const comparisons = code.operator === '&&' ? code.parts : [code];
  if (!comparisons.every((each) => each.kind === 'operation' && /^[<>]/.test(each.operator)))
    return undefined;
  const sides = comparisons.flatMap((each) => (each.kind === 'operation' ? each.parts : []));
  const numberOf = (side: Code) =>
    definitions.constantOf(side)?.filter((value) => typeof value === 'number') ?? [];
  const [low, high] = sides.flatMap(numberOf);
  const [subject, other = subject] = sides.filter((side) => !definitions.constantOf(side));
  if (!subject || subject.text !== other?.text) return undefined;
  if (low !== undefined && high !== undefined) {
    const middle = Number(((low + high) / 2).toPrecision(10));
    const holdsOneInteger =
      Math.abs(high - low) === (code.text.match(/[<>](?!=)/g)?.length ?? 0) &&
      Number.isInteger(middle) &&
      middle > 2;
    return isNarrow(low, high) || holdsOneInteger
      ? [[{ subject, values: [middle], margin: Math.abs(high - low) / 2 }]]
      : undefined;
  }
  if (!/^f?abs$/i.test(nameOf(subject)) || (low ?? 0) > 0.01 || !code.operator.startsWith('<'))
    return undefined;
  const [varying, centre] = [...walk(subject)].flatMap((each) =>
    each.kind === 'operation' && each.operator === '-' ? each.parts : [],
  );
  return varying && centre && pin(varying, centre, definitions);
}
