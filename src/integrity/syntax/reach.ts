import { groupBy } from '../../util/collections.ts';
import { type Span, within } from '../collections.ts';
import { lineageOf, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** Whether an assertion gets its say. `dead` if it never runs, or its failure is swallowed. */
export type Reach = 'always' | 'conditional' | 'dead';

const NEVER =
  /^(?:false|0|nil|null|none|! true|not true|1 ===? [02]|cfg ! any)(?:$| && | and )|(?:&&|and) false$/i;
const PASSES_ON = /^(?:throw|raise|reject|done|rethrow|addError)$/;

type Placed = Span & { node: SyntaxNode; form: string };

/** Tells the reach of a file's assertions. It is given those that can fail, in order. */
export function reachFinder(source: Source, sites: Placed[]): (site: Placed) => Reach {
  const conditions = new Map([...source.nodes('condition')].map((node) => [node.parent, node]));
  const isSilent = (handler: SyntaxNode) =>
    within(sites, handler).length === 0 && !source.tokensIn(handler).some((token) => PASSES_ON.test(token));
  const silentHandlers = groupBy([...source.nodes('handler')].filter(isSilent), ({ parent }) => parent);
  const catchesAll = ({ text }: SyntaxNode) => source.language.names.catchAll?.test(text.slice(0, 200));
  const isNever = (condition: SyntaxNode) =>
    condition.end - condition.start < 400 && NEVER.test(source.tokensIn(condition).join(' '));
  const uncalled = findUncalled(source);

  const reachWithin = (node: SyntaxNode, guard: SyntaxNode | undefined): Reach => {
    if (source.is('muffled', node) || uncalled.has(node)) return 'dead';
    const handlers = source.is('handler', node) ? [] : (silentHandlers.get(node.parent) ?? []);
    const catching = handlers.filter(({ start }) => start >= node.end);
    if (catching.some(catchesAll)) return 'dead';
    const condition = conditions.get(node.parent);
    if (!condition || node === condition || node.field === 'initializer')
      return catching.length > 0 ? 'conditional' : 'always';
    const isOtherBranch = node.field === 'alternative' || node.parent?.type.startsWith('unless');
    if (isNever(condition) && !isOtherBranch) return 'dead';
    return condition === guard ? 'always' : 'conditional';
  };
  return ({ node, form }) => {
    const guard = form === 'guard' ? guardOf(source, node) : undefined;
    const reaches = lineageOf(node).map((each) => reachWithin(each, guard));
    return reaches.includes('dead') ? 'dead' : reaches.includes('conditional') ? 'conditional' : 'always';
  };
}

/** The condition of the branch that a statement stands in directly. */
export function guardOf(source: Source, statement: SyntaxNode): SyntaxNode | undefined {
  for (const node of lineageOf(statement).slice(0, 5)) {
    if (node.field === 'alternative' || source.is('closure', node) || source.is('handler', node)) break;
    const condition = node.parent?.children.slice(0, 8).find((each) => source.is('condition', each));
    if (condition) return condition;
  }
  return undefined;
}

/** Functions inside other functions that nothing names. */
function findUncalled(source: Source): Set<SyntaxNode> {
  const uses = groupBy(source.tokens, ({ text }) => text);
  const isOnlyDefined = (name?: SyntaxNode) => uses.get(String(name?.text))?.length === 1;
  const closures = source.matches('variable').filter(({ captures }) => source.is('closure', captures.value));
  const functions = source
    .matches('function')
    .filter(
      ({ node }) =>
        !/method|decorated|class/.test(`${node.type} ${node.parent?.type} ${node.parent?.parent?.type}`),
    );
  return new Set(
    [...closures, ...functions]
      .filter(({ node, captures }) => isOnlyDefined(captures.name) && source.functionAround(node))
      .map(({ node }) => node),
  );
}
