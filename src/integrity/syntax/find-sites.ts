import { outermost, type Span } from '../collections.ts';
import { guardOf } from './reach.ts';
import { type Chain, type Item, itemOf, itemsOf, unwrap } from './read-chains.ts';
import { isString, type Source } from './source.ts';
import type { SyntaxNode } from './syntax-node.ts';

const COMPARISON = /^(?:[=!]==?|is|is not|[<>]=?)$/;
/** Assertions that take one condition. Anything after it is a message. */
const OF_A_CONDITION = /(?:^|\W)(?:assert|refute|ok|(?:assert_?|Is)?(?:true|false)f?)!?\(\)$/i;

/** An assertion, before it is judged. */
export interface Site extends Span {
  node: SyntaxNode;
  /** The part of its outline that says how it checks, such as `expect().not.toBe()`. */
  matcher: string;
  operands: Item[];
  /** `guard` is the condition of a failure. `call` is of a function that asserts. */
  form: 'direct' | 'guard' | 'call';
}

/** The places where a file asserts by itself, in order. */
export function findSites(source: Source, chains: Chain[]): Site[] {
  const { assertion, failure } = source.language.names;
  const failures = chains.filter(({ outline }) => failure.test(outline));
  const sites = [
    ...chains.flatMap((chain) => (failure.test(chain.outline) ? [] : (siteOfChain(chain, assertion) ?? []))),
    ...source
      .matches('assertion')
      .map(({ node, captures }) => siteOfStatement(node, captures.subject, captures.arguments)),
    ...[...source.nodes('annotation')].filter(({ text }) => assertion.test(text)).map(siteOfAnnotation),
    ...failures.map(({ node }) => siteOfFailure(source, node)),
  ];
  const throws = () => [...source.nodes('throw')].map((node) => siteOfFailure(source, node));
  return outermost(sites.length > 0 ? sites : throws().filter(({ form }) => form === 'guard'));
}

function siteOfChain({ node, outline, pieces }: Chain, pattern: RegExp): Site | undefined {
  const from = outline.search(pattern);
  if (from < 0) return undefined;
  const subject = pieces.filter(({ at }) => at < from).map((piece) => piece.node);
  const given = pieces
    .filter(({ at }) => at >= from)
    .flatMap((piece) => {
      if (piece.text === '()') return itemsOf(piece.node);
      const isInfixOperand = node.type === 'infix_expression' && piece.node === node.children.at(-1);
      return piece.text === '{}' || isInfixOperand ? itemOf([piece.node]) : [];
    })
    // Go's assertions take the test first.
    .filter(({ nodes }, at) => at > 0 || nodes[0]?.text !== 't');
  const matcher = outline.slice(from).replace(/^(should\w*)[^.(]*$/, '$1');
  const operands = subject.length > 0 ? [itemOf(subject), ...given] : withoutLeadingMessage(matcher, given);
  return {
    node,
    start: node.start,
    end: node.end,
    matcher,
    operands: compared(matcher, operands),
    form: 'direct',
  };
}

/** JUnit 4 takes the message first. */
function withoutLeadingMessage(matcher: string, operands: Item[]): Item[] {
  const [first, , third] = operands.map(({ nodes: [node] }) => node !== undefined && isString(unwrap(node)));
  const isMessage = OF_A_CONDITION.test(matcher) ? operands.length === 2 : third === false;
  return first && isMessage && /\bassert[A-Z]\w*\(\)$/.test(matcher) ? operands.slice(1) : operands;
}

function compared(matcher: string, operands: Item[]): Item[] {
  const [condition] = operands;
  const isOfCondition = OF_A_CONDITION.test(matcher) && !/\(\)./.test(matcher);
  return condition && isOfCondition ? sidesOf(condition) : operands;
}

function siteOfStatement(node: SyntaxNode, subject?: SyntaxNode, list?: SyntaxNode): Site {
  const matcher = list ? `${node.text}!()` : `${/^\w+/.exec(node.text)?.[0]}()`;
  const operands = list ? itemsOf(list) : subject ? [itemOf([subject])] : [];
  const { end } = list ?? subject ?? node;
  return { node, start: node.start, end, matcher, operands: compared(matcher, operands), form: 'direct' };
}

/** An annotation that expects the test to throw. */
function siteOfAnnotation(node: SyntaxNode): Site {
  const operands = node.text.includes('(') ? [itemOf([node])] : [];
  return { node, start: node.start, end: node.end, matcher: 'throws()', operands, form: 'direct' };
}

function siteOfFailure(source: Source, node: SyntaxNode): Site {
  const condition = guardOf(source, node);
  if (!condition)
    return { node, start: node.start, end: node.end, matcher: 'fail()', operands: [], form: 'direct' };
  const { start } = condition.parent?.child('initializer') ?? condition;
  const isInverted = condition.parent?.type.startsWith('unless');
  return {
    node,
    start,
    end: condition.end,
    matcher: isInverted ? 'assert()' : 'refute()',
    operands: sidesOf(itemOf([condition])),
    form: 'guard',
  };
}

function sidesOf(condition: Item): Item[] {
  const [first, second] = condition.nodes;
  const nodes = first && !second ? unwrap(first).children : condition.nodes;
  const at = nodes.findIndex(({ isNamed, type }) => !isNamed && COMPARISON.test(type));
  const isCompound = nodes.some(({ type }) => type === '&&' || type === '||');
  return at > 0 && !isCompound ? [itemOf(nodes.slice(0, at)), itemOf(nodes.slice(at + 1))] : [condition];
}
