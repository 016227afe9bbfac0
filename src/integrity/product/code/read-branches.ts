import type { SyntaxNode } from '../../syntax/syntax-node.ts';
import type { Code } from './code.ts';
import { ROLES } from './node-roles.ts';
import type { Reader } from './reader.ts';

const ARROWS = new Set([':', '=>', '->']);

/** An `if`, an `unless` or a conditional expression, whose `elif`s are read like the arms of a `switch`. */
export function readBranch(node: SyntaxNode, { make, read, partsOf, group }: Reader): Code | undefined {
  const parts = partsOf(node);
  // Only Python's conditional expression names no fields, and its condition stands in the middle.
  const written = node.child('condition') ?? parts[1];
  if (!written) return undefined;
  const initializer = node.child('initializer');
  const rest = parts.filter((part) => part !== written && part !== initializer);
  const body = rest[0]?.field === 'alternative' ? undefined : rest.shift();
  const others = rest.map(read);
  const otherwise = others.length > 1 ? make(node, { kind: 'switch', parts: others }) : others[0];
  const condition = node.type.startsWith('unless')
    ? make(written, { kind: 'operation', operator: '!', parts: [read(written)] })
    : read(written);
  const branch = make(node, {
    kind: 'branch',
    condition,
    body: body ? read(body) : group(node, []),
    otherwise,
  });
  return initializer ? group(node, [read(initializer), branch]) : branch;
}

/** A `switch`, `match` or `when`, with each arm as a branch that compares the subject with its labels. */
export function readSwitch(node: SyntaxNode, reader: Reader): Code {
  const { make, read, partsOf, group } = reader;
  const isArm = ({ type }: SyntaxNode) => ROLES.get(type) === 'arm';
  const parts = partsOf(node).flatMap((part) => (part.parts.some(isArm) ? part.parts : part));
  const firstArm = parts.findIndex(isArm);
  const subjects = parts.slice(0, Math.max(firstArm, 0)).filter(({ field }) => field !== 'initializer');
  const subject =
    subjects.length > 1 ? make(node, { kind: 'list', parts: subjects.map(read) }) : subjects.map(read)[0];

  const arms: Code[] = [];
  let tests: Code[] = [];
  for (const arm of parts.slice(subjects.length)) {
    if (!isArm(arm)) {
      arms.push(read(arm));
      continue;
    }
    const { labels, guards, statements } = splitArm(arm, reader);
    for (const label of labels)
      tests.push(subject ? make(arm, { kind: 'operation', operator: '==', parts: [subject, label] }) : label);
    // An arm without statements falls through to the next.
    if (statements.length === 0) continue;
    const body = group(arm, statements);
    const either = make(arm, { kind: 'operation', operator: '||', parts: tests });
    const condition = make(arm, { kind: 'operation', operator: '&&', parts: [either, ...guards] });
    arms.push(tests.length > 0 ? make(arm, { kind: 'branch', condition, body }) : body);
    tests = [];
  }
  return make(node, { kind: 'switch', parts: arms });
}

function splitArm(arm: SyntaxNode, { make, read, partsOf }: Reader) {
  const arrow = arm.children.find(({ isNamed, type }) => !isNamed && ARROWS.has(type));
  const isHead = ({ end, field }: SyntaxNode) => (arrow ? end <= arrow.start : field !== 'body');
  const holdsLabels = ({ type }: SyntaxNode) =>
    ROLES.get(type) === 'labels' || type === 'expression_list' || type === 'match_pattern';
  const head = partsOf(arm)
    .filter(isHead)
    .flatMap((part) => (holdsLabels(part) ? partsOf(part) : part));
  const isGuard = ({ type, field, parent }: SyntaxNode) =>
    ROLES.get(type) === 'guard' || (field === 'condition' && parent !== arm);
  const labels = head.filter((part) => !isGuard(part)).map(read);
  // In Python, `case 1, 2` is one tuple.
  const isTuple = arm.type === 'case_clause' && labels.length > 1;
  return {
    labels: isTuple ? [make(arm, { kind: 'list', parts: labels })] : labels,
    guards: head.filter(isGuard).map(read),
    statements: partsOf(arm)
      .filter((part) => !isHead(part))
      .map(read),
  };
}
