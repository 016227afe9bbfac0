import type { SyntaxNode } from '../../syntax/syntax-node.ts';
import { readNumber, readString, resolveEscapes, type Value } from '../values.ts';
import { type Code, linkParents, nameOf, type Shape } from './code.ts';
import { OPERATORS, ROLES, type Role } from './node-roles.ts';
import { readBranch, readSwitch } from './read-branches.ts';
import { readMacro } from './read-macro.ts';
import { KEYWORD_VALUES, type Reader } from './reader.ts';

/** What lies deeper is left unread, so that no later step can run out of stack. */
const DEEPEST = 150;
const TYPE_FIELDS = new Set(['type', 'return_type', 'returns', 'result']);

/** Reads a syntax tree of any language as `Code`. */
export function readCode(
  root: SyntaxNode,
  lineAt: (offset: number) => number,
  isLeftOut: (node: SyntaxNode) => boolean,
): Code {
  let depth = 0;
  const reader: Reader = {
    make: (node, shape) => Object.assign(shape, { line: lineAt(node.start), text: node.text }),
    partsOf: (node) =>
      node.parts.filter(
        (part) => !TYPE_FIELDS.has(part.field ?? '') && roleOf(part) !== 'ignored' && !isLeftOut(part),
      ),
    group: (node, parts) =>
      parts.length === 1 && parts[0] ? parts[0] : reader.make(node, { kind: 'group', parts }),
    read(node) {
      if (depth >= DEEPEST) return reader.make(node, { kind: 'name', name: '' });
      depth++;
      const code = readByRole(node, reader) ?? readPlain(node, reader);
      depth--;
      return code;
    },
  };
  return linkParents(reader.make(root, { kind: 'group', parts: reader.partsOf(root).map(reader.read) }));
}

/** Tells apart the few nodes that share a type with something else in another grammar. */
function roleOf(node: SyntaxNode): Role | undefined {
  if (node.type === 'block' && node.field === 'block') return 'function';
  if (node.type === 'attribute' && node.child('object')) return 'member';
  if (node.type === 'attribute' && node.child('arguments')?.type === 'token_tree') return 'macro';
  if (node.type === 'expression_list' && node.parts.length === 1) return undefined;
  if (node.type === 'module' && node.parent) return 'class';
  if (node.type === 'assignment_expression' && node.parent?.type === 'initializer_expression') return 'pair';
  return ROLES.get(node.type);
}

function readPlain(node: SyntaxNode, { make, group, partsOf, read }: Reader): Code {
  if (node.parts.length > 0) return group(node, partsOf(node).map(read));
  const value = KEYWORD_VALUES.get(node.text);
  if (value !== undefined) return make(node, { kind: 'literal', value });
  return /^[\p{L}_$#]/u.test(node.text) ? make(node, { kind: 'name', name: node.text }) : group(node, []);
}

function readByRole(node: SyntaxNode, reader: Reader): Code | undefined {
  const { read, partsOf } = reader;
  const make = (shape: Shape) => reader.make(node, shape);
  const role = roleOf(node);
  if (!role) return undefined;
  const parts = partsOf(node);
  const [first, last] = [parts[0], parts.length > 1 ? parts.at(-1) : undefined];
  switch (role) {
    case 'string':
      return readText(node, reader);
    case 'number':
      return make({ kind: 'literal', value: readNumber(node.text) });
    case 'regex': {
      const pattern = make({ kind: 'literal', value: node.text.replace(/^\/\^?|\$?\/\w*$|\\(?=\W)/g, '') });
      return make({ kind: 'call', callee: make({ kind: 'name', name: 'RegExp' }), parts: [pattern] });
    }
    case 'name':
      return make({ kind: 'name', name: node.text.replace(/^\$/, '') });
    case 'list':
    case 'loop':
    case 'return':
    case 'throw':
      return make({ kind: role, parts: parts.map(read) });
    case 'pair':
      return first && last && readPair(node, first, last, reader);
    case 'member':
      return first && last && make({ kind: 'member', owner: read(first), name: bareName(last) });
    case 'index':
      return first && last && make({ kind: 'index', owner: read(first), key: read(last) });
    case 'call':
      return readCall(node, reader);
    case 'macro':
      return readMacro(node, reader);
    case 'assert':
      return make({ kind: 'call', callee: make({ kind: 'name', name: 'assert' }), parts: parts.map(read) });
    case 'binary':
    case 'unary':
      return readOperation(node, reader);
    case 'declaration':
    case 'assignment':
      return readAssignment(node, role === 'declaration', reader);
    case 'branch':
      return readBranch(node, reader);
    case 'switch':
      return readSwitch(node, reader);
    case 'function':
      return readFunction(node, reader);
    case 'class': {
      const name = node.child('name') ?? node.child('type');
      return make({ kind: 'class', name: name?.text ?? '', parts: parts.map(read) });
    }
    case 'import':
      return make({ kind: 'import', names: node.text.replace(/(['"]).*?\1/g, '').match(/[\w$]+/g) ?? [] });
    default:
      return undefined;
  }
}

function bareName({ text }: SyntaxNode): string {
  return text.replace(/^[.$]|<.*/gs, '');
}

/** A string with interpolations is read as the sum of its pieces. */
function readText(node: SyntaxNode, { make, read }: Reader): Code {
  const isFilledIn = ({ type }: SyntaxNode) =>
    ROLES.get(type) === 'interpolation' || type === 'variable_name';
  const literal = (value: Value) => make(node, { kind: 'literal', value });
  if (!node.parts.some(isFilledIn)) return literal(readString(node.text));
  const parts = node.parts.flatMap((part) => {
    if (isFilledIn(part)) return read(part);
    return /content|fragment/.test(part.type) ? literal(resolveEscapes(part.text)) : [];
  });
  return make(node, { kind: 'operation', operator: '+', parts });
}

function readPair(node: SyntaxNode, left: SyntaxNode, right: SyntaxNode, { make, read }: Reader): Code {
  const [written, value] = [read(left), read(right)];
  const isLabel =
    written.kind === 'name' && left.type !== 'computed_property_name' && node.parent?.type !== 'dictionary';
  const key = isLabel ? make(left, { kind: 'literal', value: written.name }) : written;
  return make(node, { kind: 'pair', key, value: named(value, key), isLabel });
}

/** A function without a name goes by that of its variable or key. */
function named(value: Code, holder: Code): Code {
  if (value.kind === 'function')
    value.name ||= holder.kind === 'literal' ? `${holder.value}` : nameOf(holder);
  return value;
}

function readCall(node: SyntaxNode, { make, read, partsOf }: Reader): Code | undefined {
  const parts = node.parts.filter(({ type }) => !/^type_argument/.test(type));
  const isArgument = (part: SyntaxNode, at: number) =>
    roleOf(part) === 'arguments' ||
    part.field === 'arguments' ||
    (at > 0 &&
      (['function', 'list', 'string'].includes(roleOf(part) ?? '') || /lambda|body/.test(part.type)));
  const [owner, method] = parts.filter((part, at) => !isArgument(part, at));
  const callee = !owner
    ? make(node, { kind: 'name', name: 'new' })
    : method
      ? make(node, { kind: 'member', owner: read(owner), name: bareName(method) })
      : /type$/.test(owner.type)
        ? make(owner, { kind: 'name', name: bareName(owner) })
        : read(owner);
  const given = parts
    .filter(isArgument)
    .flatMap((part) => (roleOf(part) === 'arguments' ? partsOf(part) : part));
  return make(node, { kind: 'call', callee, parts: given.map(read) });
}

function readOperation(node: SyntaxNode, { make, read, partsOf }: Reader): Code | undefined {
  const parts = partsOf(node).map(read);
  const infix = node.type === 'infix_expression' ? parts.splice(1, 1) : undefined;
  const written = (infix ?? node.children.filter(({ isNamed }) => !isNamed))
    .map(({ text }) => text)
    .join(' ');
  const operator = OPERATORS.get(written) ?? written;
  const [first, second] = parts;
  if (!first) return undefined;
  if (second && operator === 'to')
    return make(node, { kind: 'pair', key: first, value: second, isLabel: false });
  if (!second && (operator === '++' || operator === '--')) {
    const value = make(node, { kind: 'literal', value: 1 });
    return make(node, {
      kind: 'assignment',
      target: first,
      operator: `${operator[0]}=`,
      value,
    });
  }
  if (!second && operator === '-' && first.kind === 'literal')
    return make(node, { kind: 'literal', value: -Number(first.value) });
  if (!second && ['&', '*', '+', '!!'].includes(operator)) return first;
  return make(node, { kind: 'operation', operator, parts });
}

function readAssignment(node: SyntaxNode, isDeclaration: boolean, reader: Reader): Code | undefined {
  const { make, read, partsOf, group } = reader;
  const sign = node.children.find(({ isNamed, type }) => !isNamed && type.endsWith('='));
  const parts = partsOf(node);
  const [left, right] = [parts[0], sign && parts.find(({ start }) => start >= sign.end)];
  if (!left || (!sign && (parts.length > 1 || roleOf(left) === 'declaration'))) return undefined;
  const operator = sign?.type.replace(':=', '=') ?? '=';
  const declares = isDeclaration ? (isStatic(node) ? 'static' : 'variable') : undefined;
  const assign = (target: Code, value: Code | undefined) =>
    make(node, { kind: 'assignment', target, operator, value: value && named(value, target), declares });
  const [target, value] = [read(left), right && read(right)];
  const isParallel = target.kind === 'list' && value?.kind === 'list';
  return isParallel
    ? group(
        node,
        target.parts.map((each, at) => assign(each, value.parts[at])),
      )
    : assign(target, value);
}

function isStatic({ type, parent }: SyntaxNode): boolean {
  const statement = parent?.type === 'variable_declaration' ? parent.parent : parent;
  const isField = /^(?:field|property)_declaration$/.test(statement?.type ?? '');
  return type.startsWith('static') || (isField && /^[^=]*\bstatic\b/.test(statement?.text ?? ''));
}

function readFunction(node: SyntaxNode, { make, read, partsOf, group }: Reader): Code {
  const name = node.child('name') ?? node.child('operator');
  const list =
    node.child('parameters') ??
    node.child('parameter') ??
    node.parts.find(({ type }) => /parameters$/.test(type));
  const isAnnotated = ({ type }: SyntaxNode) => type === 'modifiers' || type === 'attribute_list';
  const body = node.child('body');
  const rest = body
    ? [body]
    : partsOf(node).filter((part) => part !== name && part !== list && !isAnnotated(part));
  return make(node, {
    kind: 'function',
    name: node.type === 'constructor_declaration' ? 'constructor' : (name?.text ?? ''),
    parameters: list ? readParameters(list) : [],
    annotations: node.parts.filter(isAnnotated).flatMap(({ parts }) => parts.map(read)),
    body: group(node, rest.map(read)),
  });
}

function readParameters(list: SyntaxNode): string[] {
  const isAboutName = ({ field, type }: SyntaxNode) =>
    !/^(?:type|value|default_value|right)$/.test(field ?? '') &&
    !/type|modifier|attribute/.test(type.replace('typed', ''));
  return [...list.walk(isAboutName)]
    .filter((node) => node.isNamed && node.children.length === 0 && isAboutName(node))
    .map(({ text }) => text)
    .filter((name) => /^[\p{L}_$]/u.test(name) && !/^(?:self|cls|this|mut)$/.test(name));
}
