import { groupBy } from '../../util/collections.ts';
import { within } from '../collections.ts';
import type { Chain } from './read-chains.ts';
import type { Definition } from './read-definitions.ts';
import { lineageOf, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** What a runner calls or reads by itself, before the tests of a group. */
const SET_UP_NAME = /^(?:set_?up|before|pytestmark$|__test__$|TestMain$)/i;
const SET_UP_ANNOTATION = /^\W*(?:Before|(?:OneTime)?SetUp|\w+Initialize)|\bautouse\b/;

/** Without a bound, each test would list every skip of its file. */
const MOST_SKIPS = 20;

/** Tells, for each test, the offsets of whatever holds it back. */
export function skipFinder(
  source: Source,
  chains: Chain[],
  definitions: Definition[],
): (test: Definition) => number[] {
  const { skip } = source.language.names;
  const byNode = new Map(
    definitions.flatMap((each) => [each.node, ...each.annotations].map((node) => [node, each] as const)),
  );
  const ownersOf = (node: SyntaxNode) => lineageOf(node).flatMap((each) => byNode.get(each) ?? []);
  // An attribute on an import or a statement holds no test back. Rust's `#![…]` is about all that is around it.
  const annotations = [...source.nodes('annotation')].filter(
    (node) => skip.test(node.text) && (byNode.has(node) || node.text.startsWith('#!')),
  );
  const marks = [
    ...source.nodes('skip'),
    ...annotations,
    ...chains.filter(({ outline }) => skip.test(outline)).map(({ node }) => node),
  ];

  // A mark that no definition holds is filed under undefined, and is about the whole file.
  const held = groupBy(marks, (mark) => {
    const owners = ownersOf(mark);
    const [owner, parent] = owners;
    if (!owner || owner.kind === 'group') return owner;
    const test = owners.findLast(({ kind }) => kind === 'test');
    return test ?? (isSetUp(owner, parent) ? owners.find(({ kind }) => kind === 'group') : owner);
  });
  const skipping = new Set(
    [...held.keys()].flatMap((owner) =>
      owner && owner.kind !== 'test' && owner.kind !== 'group' ? owner.name : [],
    ),
  );
  const uses = source.tokens.filter(({ text }) => skipping.has(text));
  const successors = findRedefinitions(source, definitions);

  return (test) => {
    const scopes = [
      undefined,
      ...ownersOf(test.node)
        .filter((each) => each === test || each.kind === 'group')
        .reverse(),
    ];
    const own = scopes.flatMap((scope) => held.get(scope)?.slice(-MOST_SKIPS) ?? []);
    const through = within(uses, test).filter(({ start }) => start !== test.nameSpan.start);
    const lines = [...own, ...through, ...(successors.get(test) ?? [])].map(({ start }) => start);
    // A decorator is both an annotation and a call.
    return [...new Map(lines.map((start) => [source.lineAt(start), start])).values()];
  };
}

function isSetUp({ name, annotations }: Definition, parent: Definition | undefined): boolean {
  const isConstructor = name === parent?.name;
  return (
    SET_UP_NAME.test(name) || isConstructor || annotations.some(({ text }) => SET_UP_ANNOTATION.test(text))
  );
}

/** Where a test is known by its function's name, a later function of that name takes its place. */
function findRedefinitions(source: Source, definitions: Definition[]): Map<Definition, Definition[]> {
  const named = definitions.filter(
    ({ node }) => source.is('test', node) && /definition$|^method$/.test(node.type),
  );
  const namesakes = groupBy(named, ({ name, node }) => {
    const block = node.parent?.type === 'decorated_definition' ? node.parent.parent : node.parent;
    return `${block?.start} ${name}`;
  });
  return new Map(
    [...namesakes.values()].flatMap((tests) =>
      tests.slice(0, -1).map((test) => [test, tests.slice(-1)] as const),
    ),
  );
}
