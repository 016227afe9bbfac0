import {
  ancestorsOf,
  type Code,
  type CodeOf,
  findAll,
  functionAround,
  nameOf,
  namesIn,
  pathOf,
  rootOf,
  statementsOf,
  walk,
} from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { NAMES } from '../known-names.ts';

type Definition = CodeOf<'function'>;

/** A variable that outlasts a call, and that each call writes, whatever it is given. */
export interface State {
  write: Code;
  owner: Definition;
  name: string;
  /** The function whose variable it is, if a closure writes it. It does not outlast a call of that one. */
  home?: Definition;
  /** It belongs to a module or a class. The methods of one object are expected to change that object. */
  isShared: boolean;
}

/** The state that some code writes, if it does. */
export function readState(write: Code, definitions: Definitions): State[] {
  const [written, value] = writeIn(write);
  const owner = written && findAll(ancestorsOf(write), 'function').find(({ name }) => name);
  if (!written || !owner || written.text.startsWith('new ')) return [];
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
  // A count of a module may be kept for only some inputs.
  const isCount = isShared && (value ? write.text.includes('+') : /^(?:next|fetch_add)$/.test(nameOf(write)));
  const isGuard = (outer: Code) =>
    outer.kind === 'branch' && !isOwn(outer.condition) && ![...walk(outer.condition)].includes(write);
  const isGuarded = around
    .slice(0, around.indexOf(owner))
    .some((outer) => outer.kind === 'loop' || (!isCount && isGuard(outer)));
  const declaration = isShared ? undefined : definitions.assignmentsTo(root)[0];
  return isGuarded
    ? []
    : [{ write, owner, name, isShared, home: declaration && functionAround(declaration) }];
}

/** What some code changes, and to what, unless it only adds an item or takes one. */
export function writeIn(code: Code): [variable?: Code, value?: Code] {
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

/** A function that changes nothing but this state was a question, and has no reason to know how often it is asked. */
export function changesNothingElse({ write, owner, name }: State, definitions: Definitions): boolean {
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
