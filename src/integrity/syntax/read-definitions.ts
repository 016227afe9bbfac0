import { groupBy } from '../../util/collections.ts';
import type { Span } from '../collections.ts';
import type { Capture } from '../languages/language.ts';
import { type Chain, itemsOf, unwrap } from './read-chains.ts';
import { isString, lineageOf, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** Something with a name, from its first annotation to its end. */
export interface Definition extends Span {
  kind: 'test' | 'group' | 'function' | 'variable';
  name: string;
  nameSpan: Span;
  node: SyntaxNode;
  annotations: SyntaxNode[];
}

/** The tests, groups, functions and outer variables of a file, in order. */
export function readDefinitions(source: Source, chains: Chain[]): Definition[] {
  const { test, group } = source.language.names;
  const isDefinition = (node: SyntaxNode) => KINDS.some((kind) => source.is(kind, node));
  const annotations = groupBy(annotationsWithOwners(source, isDefinition), ({ owner }) => owner);
  const declared = KINDS.flatMap((kind) =>
    source.matches(kind).flatMap(({ node, captures: { name } }): Definition[] => {
      if (!name || (kind === 'function' && source.is('test', node))) return [];
      if (kind === 'variable' && isLocal(source, node)) return [];
      const own = annotations.get(node)?.map(({ annotation }) => annotation) ?? [];
      const isTest = kind === 'function' && own.some(({ text }) => test?.test(text));
      const start = Math.min(node.start, own[0]?.start ?? node.start);
      const title = name.text.replace(/^`|`$/g, '');
      return [
        {
          kind: isTest ? 'test' : kind,
          name: title,
          nameSpan: name,
          node,
          annotations: own,
          start,
          end: node.end,
        },
      ];
    }),
  );
  const called = chains.flatMap((chain): Definition[] => {
    const kind = group?.test(chain.outline) ? 'group' : test?.test(chain.outline) ? 'test' : undefined;
    if (!kind) return [];
    const { node } = chain;
    const title = titleOf(source, chain);
    const name = source
      .tokensIn(title ?? node)
      .join(' ')
      .replace(/^"/, '');
    const nameSpan = title ?? { start: node.start, end: node.start };
    return [{ kind, name, nameSpan, node, annotations: [], start: node.start, end: node.end }];
  });
  return [...declared, ...called].sort((a, b) => a.start - b.start || b.end - a.end);
}

const KINDS = ['test', 'group', 'function', 'variable'] as const satisfies Capture[];

/** An annotation belongs to the definition that follows it, or else to the one that it is a part of. */
function annotationsWithOwners(source: Source, isDefinition: (node: SyntaxNode) => boolean) {
  const owners = new Map<SyntaxNode, SyntaxNode | undefined>();
  for (const parent of new Set([...source.nodes('annotation')].map((each) => each.parent))) {
    const holder =
      parent &&
      lineageOf(parent)
        .slice(0, 4)
        .find((each) => isDefinition(each) && !isBody(parent));
    let next: SyntaxNode | undefined;
    for (const child of parent?.children.toReversed() ?? []) {
      if (source.is('annotation', child)) owners.set(child, next ?? holder);
      else if (!child.isComment) next = isDefinition(child) ? child : undefined;
    }
  }
  return [...source.nodes('annotation')].map((annotation) => ({ annotation, owner: owners.get(annotation) }));
}

function isBody({ field, type }: SyntaxNode): boolean {
  return field === 'body' || /block|statement/.test(type);
}

function isLocal(source: Source, variable: SyntaxNode): boolean {
  return lineageOf(variable).some((each) => source.is('function', each));
}

/** The string that a call starts with, or its first argument where the test's body is another. */
function titleOf(source: Source, { pieces }: Chain): Span | undefined {
  if (pieces[0]?.text === '"') return pieces[0].node;
  const lists = pieces.filter(({ text }) => text === '()').map(({ node }) => itemsOf(node));
  const nodeOf = (item?: { nodes: SyntaxNode[] }) => item?.nodes[0] && unwrap(item.nodes[0]);
  const startsWithString = (node?: SyntaxNode) => node !== undefined && isString(node);
  const list =
    lists.find((items) => items.slice(1).some((item) => source.is('closure', nodeOf(item)))) ??
    lists.find(([first]) => startsWithString(nodeOf(first))) ??
    lists.at(-1);
  return list?.[0];
}
