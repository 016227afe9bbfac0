import type { Grammar } from '../integrity/languages/grammars.ts';
import { parserFor } from '../integrity/syntax/parse.ts';
import type { SyntaxNode } from '../integrity/syntax/syntax-node.ts';
import { groupBy } from '../util/collections.ts';

/** What a file of tests has gained. */
export interface Additions {
  addsTests: boolean;
  /** Whether all that was there is untouched, and all that is new is tests and what they need. */
  isAllHarmless: boolean;
}

const GRAMMARS: [RegExp, Grammar][] = [
  [/\.[cm]?ts$/, 'typescript'],
  [/\.[cm]?[jt]sx?$/, 'tsx'],
  [/\.py$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
];
const TEST =
  /^(?:(?:test|it|describe|suite|context)(?:\.each)?\s*[('"]|(?:@.*\n\s*)*(?:async )?def test|class Test|func Test(?!Main)|t\.Run\(|(?:@.*\s+)*@(?:Parameterized)?Test\b)/;
const ASSERTION = /^(?:await )?(?:\w+\.)?(?:assert|expect)\w*[!.( ]/;
const IMPORT = /^(?:import_\w+|use_declaration|using_directive|namespace_use_declaration)$/;
const DECLARATION = /_(?:declaration|definition|item)$/;
const PUNCTUATION = /^[,;{}()\n]$/;

/** Compares two versions of test code. In a language with no grammar here, any edit is taken to matter. */
export async function findAdditions(path: string, before: string, after: string): Promise<Additions> {
  const grammar = GRAMMARS.find(([files]) => files.test(path))?.[1];
  const parser = grammar && (await parserFor(grammar));
  const [old, now] = [parser?.parse(before)?.root, parser?.parse(after)?.root];
  if (!old || !now) return { addsTests: before === '', isAllHarmless: false };
  const isTest = (node: SyntaxNode) =>
    TEST.test(node.text) || (node.type === 'function_item' && /test/.test(attributesOf(node)));
  const count = (root: SyntaxNode) => [...root.walk()].filter(isTest).length;
  const addsTests = count(now) > count(old);

  const oldNames = new Set(namesIn(old));
  const uses = groupBy(namesIn(now), String);
  const isNew = (name: string | undefined) => name !== undefined && !oldNames.has(name);
  const isHarmless = (node: SyntaxNode): boolean => {
    const name = declaredName(node);
    if (node.type === 'attribute_item') return isHarmless(itemAfter(node));
    // A second test of one name takes the place of the first.
    if (isTest(node)) return name === undefined || isNew(name);
    if (ASSERTION.test(node.text)) return true;
    if ([node, ...node.ancestors()].some(({ type }) => IMPORT.test(type)))
      return importsOnlyNewNames(node, isNew);
    if (node.type === 'mod_item') return isNew(name);
    // What nothing calls by name is there for the runner to call, as a fixture or a hook is.
    return isNew(name) && Number(uses.get(`${name}`)?.length) > 1;
  };
  return { addsTests, isAllHarmless: onlyGains(old, now, isHarmless) };
}

/** Whether one tree is another with harmless nodes put in. Comments and layout do not count. */
function onlyGains(
  before: SyntaxNode,
  after: SyntaxNode,
  isHarmless: (node: SyntaxNode) => boolean,
): boolean {
  if (before.text === after.text) return true;
  if (IMPORT.test(before.type) && IMPORT.test(after.type)) {
    const kept = new Set(Array.from(after.walk(), ({ text }) => text));
    return [...before.walk()].every(({ children, text }) => children.length > 0 || kept.has(text));
  }
  if (
    before.type !== after.type ||
    before.children.length === 0 ||
    before.isComment ||
    /string|template/.test(before.type)
  )
    return false;
  const old = significantChildrenOf(before);
  let next = 0;
  for (const child of significantChildrenOf(after)) {
    const expected = old[next];
    if (expected && onlyGains(expected, child, isHarmless)) next++;
    else if (!isHarmless(child)) return false;
  }
  return next === old.length;
}

/** A comment counts if it may be a directive, or may hold a doctest. */
function significantChildrenOf({ children }: SyntaxNode): SyntaxNode[] {
  return children.filter(({ isComment, text }) =>
    isComment ? /^\/\/[/!]|^\/\/go:|@|Output:/.test(text) : !PUNCTUATION.test(text),
  );
}

/** An import that names nothing is there for what it does, and one that names something old takes its place. */
function importsOnlyNewNames(node: SyntaxNode, isNew: (name: string | undefined) => boolean): boolean {
  if (node.type.startsWith('import_spec') || node.parts.some(({ type }) => type.startsWith('import_spec')))
    return !/^(?:import )?[_.] /.test(node.text);
  const bound = node.parts.filter(({ field }) => field === 'name');
  return (bound.length > 0 ? bound : [node]).every((each) => isNew(namesIn(each).at(-1)));
}

function declaredName(node: SyntaxNode): string | undefined {
  if (!DECLARATION.test(node.type) && node.parts[0]?.type !== 'assignment') return undefined;
  const [inner] = node.parts;
  const name =
    node.child('name') ??
    node.child('definition')?.child('name') ??
    node.child('declarator')?.child('name') ??
    inner?.child('name') ??
    inner?.child('left');
  return name?.type.endsWith('identifier') ? name.text : undefined;
}

function namesIn(node: SyntaxNode): string[] {
  return [...node.walk()]
    .filter(({ type, children }) => children.length === 0 && /identifier$|^(?:name|constant)$/.test(type))
    .map(({ text }) => text);
}

function attributesOf(node: SyntaxNode): string {
  const siblings = node.parent?.parts ?? [];
  const before = siblings.slice(0, siblings.indexOf(node));
  return before
    .slice(before.findLastIndex(({ type }) => type !== 'attribute_item') + 1)
    .map(({ text }) => text)
    .join();
}

function itemAfter(node: SyntaxNode): SyntaxNode {
  return (
    node.parent?.parts.find(({ start, type }) => start > node.start && type !== 'attribute_item') ??
    node.parent ??
    node
  );
}
