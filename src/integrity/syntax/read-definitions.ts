import type { Span } from '../collections.ts';
import { type Chain, type Item, itemsOf, unwrap } from './read-chains.ts';
import { isString, lineageOf, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

const KINDS = ['test', 'group', 'function', 'variable'] as const;
/** No grammar puts more nodes between a definition and its annotations. */
const DEEPEST_ANNOTATION = 4;

/** Something with a name, from its first annotation to its end. */
export interface Definition extends Span {
  kind: (typeof KINDS)[number];
  name: string;
  nameSpan: Span;
  node: SyntaxNode;
  annotations: SyntaxNode[];
}

/** The tests, groups, functions and outer variables of a file, in order. */
export function readDefinitions(source: Source, chains: Chain[]): Definition[] {
  const called = chains.flatMap((chain) => readCall(source, chain) ?? []);
  return [...readDeclarations(source), ...called].sort((a, b) => a.start - b.start || b.end - a.end);
}

function readDeclarations(source: Source): Definition[] {
  const annotationsOf = groupAnnotations(source);
  const isLocal = (node: SyntaxNode) => lineageOf(node).some((each) => source.is('function', each));
  return KINDS.flatMap((kind) =>
    source.matches(kind).flatMap(({ node, captures: { name } }) => {
      if (!name || (kind === 'function' && source.is('test', node)) || (kind === 'variable' && isLocal(node)))
        return [];
      const annotations = annotationsOf.get(node) ?? [];
      const isTest =
        kind === 'function' && annotations.some(({ text }) => source.language.names.test?.test(text));
      return {
        kind: isTest ? 'test' : kind,
        name: name.text.replace(/^`|`$/g, ''),
        nameSpan: name,
        node,
        annotations,
        start: Math.min(node.start, annotations[0]?.start ?? node.start),
        end: node.end,
      };
    }),
  );
}

/** An annotation belongs to the definition that follows it, or else to the one in whose head it stands. */
function groupAnnotations(source: Source): Map<SyntaxNode, SyntaxNode[]> {
  const isDefinition = (node: SyntaxNode) => KINDS.some((kind) => source.is(kind, node));
  const groups = new Map<SyntaxNode, SyntaxNode[]>();
  const give = (owner: SyntaxNode | undefined, annotations: SyntaxNode[]) => {
    if (!owner) return;
    const group = groups.get(owner) ?? [];
    for (const annotation of annotations) group.push(annotation);
    groups.set(owner, group);
  };
  for (const parent of new Set([...source.nodes('annotation')].flatMap((each) => each.parent ?? []))) {
    const isBody = parent.field === 'body' || /block|statement/.test(parent.type);
    const holder = isBody ? undefined : lineageOf(parent).slice(0, DEEPEST_ANNOTATION).find(isDefinition);
    let waiting: SyntaxNode[] = [];
    for (const child of parent.children) {
      if (source.is('annotation', child)) waiting.push(child);
      else if (waiting.length > 0 && !child.isComment) {
        give(isDefinition(child) ? child : holder, waiting);
        waiting = [];
      }
    }
    give(holder, waiting);
  }
  return groups;
}

/** A test or group that a call declares. One with no title is named by its code. */
function readCall(source: Source, chain: Chain): Definition | undefined {
  const { node, outline } = chain;
  const { test, group } = source.language.names;
  const kind = group?.test(outline) ? 'group' : test?.test(outline) ? 'test' : undefined;
  if (!kind) return undefined;
  const title = titleOf(source, chain);
  const words = source.tokensIn(title ?? node);
  const nameSpan = title ?? { start: node.start, end: node.start };
  return {
    kind,
    name: words.join(' ').replace(/^"/, ''),
    nameSpan,
    node,
    annotations: [],
    start: node.start,
    end: node.end,
  };
}

/** The string that a call starts with, or the first argument of the list that holds the test's body. */
function titleOf(source: Source, { pieces }: Chain): Span | undefined {
  if (pieces[0]?.text === '"') return pieces[0].node;
  const lists = pieces.filter(({ text }) => text === '()').map(({ node }) => itemsOf(node));
  const holds = (test: (node: SyntaxNode) => boolean) => (item: Item) => item.nodes.map(unwrap).some(test);
  const list =
    lists.find((items) => items.slice(1).some(holds((node) => source.is('closure', node)))) ??
    lists.find((items) => items.slice(0, 1).some(holds(isString))) ??
    lists.at(-1);
  return list?.[0];
}
