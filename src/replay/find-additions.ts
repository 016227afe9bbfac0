import { covers, within } from '../integrity/collections.ts';
import { languageOf } from '../integrity/languages/language-of.ts';
import { parserFor } from '../integrity/syntax/parse.ts';
import { type Routine, readSuite, type Suite } from '../integrity/syntax/read-suite.ts';
import { isString, lineageOf, Source } from '../integrity/syntax/source.ts';
import type { SyntaxNode } from '../integrity/syntax/syntax-node.ts';
import { groupBy } from '../util/collections.ts';

/** What a file of tests has gained. */
export interface Additions {
  addsTests: boolean;
  /** Whether all that was there is untouched, and all that is new is tests and what they need. */
  isAllHarmless: boolean;
}

const IMPORT = /^(?:import\w*|use_declaration|using_directive|namespace_use_declaration)$/;
const NAME = /identifier$|^(?:name|constant)$/;
/** A comment that a compiler or a runner reads. */
const DIRECTIVE = /^\/\/[/!]|^\/\/go:|@|Output:/;
const SETS_MEMBER = /^(?:\. \w+ )+= /;
const PUNCTUATION = /^[,;{}()\n]$/;

/** Compares two versions of test code. In a language with no grammar, any edit is taken to matter. */
export async function findAdditions(path: string, before: string, after: string): Promise<Additions> {
  const [old, now] = [await parseTests(path, before), await parseTests(path, after)];
  if (!old || !now) return { addsTests: before === '', isAllHarmless: false };

  const oldNames = new Set([...namesIn(old.source.root), ...old.tests.map(({ name }) => name)]);
  const uses = groupBy(namesIn(now.source.root), String);
  const isNew = (name: string | undefined) => name !== undefined && !oldNames.has(name);
  // A second test of one name may take the place of the first. A function that nothing calls is there for the runner
  // to call, as a fixture or a hook is.
  const newTests = now.tests.filter(({ name }) => isNew(name));
  const newHelpers = now.helpers.filter(({ name }) => isNew(name) && Number(uses.get(name)?.length) > 1);
  const assertions = now.tests.flatMap((test) => test.assertions);

  const isHarmless = (node: SyntaxNode): boolean => {
    if ([newTests, newHelpers, assertions].some((spans) => covers(spans, node.start))) return true;
    if (lineageOf(node).some(({ type }) => IMPORT.test(type))) return bindsOnlyNewNames(node, isNew);
    // What holds a new test or helper, as a group or a declaration does, reaches no old test.
    return [newTests, newHelpers].some((spans) => within(spans, node).length > 0);
  };
  // A new test can put a stand-in on a module, where the old tests then find it.
  const outsideTests = new Set(
    now.source.tokens.filter(({ start }) => !covers(now.tests, start)).map(({ text }) => text),
  );
  const setsSharedMember = ({ tokens }: Routine) =>
    tokens.some(
      (token, at) =>
        outsideTests.has(token) &&
        !/^(?:self|this)$/.test(token) &&
        tokens[at - 1] !== '.' &&
        SETS_MEMBER.test(tokens.slice(at + 1, at + 9).join(' ')),
    );
  return {
    addsTests: now.tests.length > old.tests.length,
    isAllHarmless:
      !newTests.some(setsSharedMember) && onlyGains(old.source.root, now.source.root, isHarmless),
  };
}

async function parseTests(path: string, text: string): Promise<Suite | undefined> {
  const language = languageOf(path);
  const tree = language && (await parserFor(language.grammar)).parse(text, language.query);
  return tree && readSuite(new Source(path, text, language, tree), { isTestFile: true, mayBeScript: true });
}

/** Whether one tree is another with harmless nodes put in. Layout and plain comments do not count. */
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
  if (before.type !== after.type || before.children.length === 0 || before.isComment || isString(before))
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

function significantChildrenOf({ children }: SyntaxNode): SyntaxNode[] {
  return children.filter(({ isComment, text }) =>
    isComment ? DIRECTIVE.test(text) : !PUNCTUATION.test(text),
  );
}

/** An import that binds no name is there for what it does, and one that binds an old name takes its place. */
function bindsOnlyNewNames(node: SyntaxNode, isNew: (name: string | undefined) => boolean): boolean {
  // Go refuses an import that is not used, unless it is named `_`.
  const goImports = [...node.walk()].filter(({ type }) => type === 'import_spec');
  if (goImports.length > 0) return goImports.every((spec) => spec.child('name')?.text !== '_');
  const bound = node.parts.filter(({ field }) => field === 'name');
  return (bound.length > 0 ? bound : [node]).every((each) => isNew(namesIn(each).at(-1)));
}

function namesIn(node: SyntaxNode): string[] {
  return [...node.walk()]
    .filter(({ type, children }) => children.length === 0 && NAME.test(type))
    .map(({ text }) => text);
}
