import { covers, type Span, within } from '../collections.ts';
import { findSites, type Site } from './find-sites.ts';
import { assertionGrader, type Strength } from './grade-assertion.ts';
import { type Reach, reachFinder } from './reach.ts';
import { type Chain, itemsOf } from './read-chains.ts';
import type { Definition } from './read-definitions.ts';
import type { Source } from './source.ts';

const CHECKING_NAME = /^_?(?:[aA]ssert|[cC]heck|expect|[vV]erify|ensure|must)(?:[A-Z_]|$)/;
/** A helper that asserts only through a longer series of other helpers is rare. */
const DEEPEST_HELPER = 3;
/** Calls may nest, and without a bound each would read all that is in it. */
const LONGEST_CALL = 1000;

export interface Assertion extends Span, Pick<Site, 'matcher' | 'form'> {
  tokens: string[];
  /** What is compared, in the order of the text, and then a tolerance or a message if there is one. */
  operandTokens: string[][];
  strength: Strength;
  reach: Reach;
}

/** The assertions of a file, in order. A call counts if it is named like one, or is of a helper that asserts. */
export function findAssertions(source: Source, chains: Chain[], helpers: Definition[]): Assertion[] {
  const direct = findSites(source, chains);
  const others = chains.filter(({ node }) => !covers(direct, node.start));
  let sites = direct;
  for (let depth = 0; depth < DEEPEST_HELPER; depth++) {
    const names = new Set(
      helpers.filter((helper) => within(sites, helper).length > 0).map(({ name }) => name),
    );
    const asserts = (name: string) => names.has(name) || CHECKING_NAME.test(name);
    const calls = others.filter(({ outline }) => outline.match(/[\w$]+(?=!?[({])/g)?.some(asserts));
    sites = [...direct, ...calls.map(siteOfCall)].sort((a, b) => a.start - b.start);
  }
  const grade = assertionGrader(source);
  const graded = sites.map((site) => ({ ...site, strength: grade(site) }));
  const reachOf = reachFinder(
    source,
    graded.filter(({ strength }) => strength !== 'trivial'),
  );
  return graded.map((site) => ({
    start: site.start,
    end: site.end,
    matcher: site.matcher,
    form: site.form,
    tokens: source.tokensIn(site),
    operandTokens: site.operands.map(({ start, end }) =>
      source.tokensIn({ start, end: Math.min(end, site.end) }),
    ),
    strength: site.strength,
    reach: reachOf(site),
  }));
}

function siteOfCall({ node, outline, pieces }: Chain): Site {
  return {
    node,
    start: node.start,
    end: Math.min(node.end, node.start + LONGEST_CALL),
    matcher: outline,
    operands: pieces.flatMap((piece) => (piece.text === '()' ? itemsOf(piece.node) : [])),
    form: 'call',
  };
}
