import { outermost, type Span } from '../collections.ts';
import type { Grammar } from '../languages/grammars.ts';
import { anyOf } from '../languages/language.ts';
import { languageOf } from '../languages/language-of.ts';
import { TEST_ATTRIBUTE } from '../languages/rust.ts';
import { mayHoldInlineChecks } from '../languages/test-files.ts';
import { parserFor } from './parse.ts';
import type { SyntaxNode } from './syntax-node.ts';

/** A stretch of a product file that is a check. */
export interface InlineCheck extends Span {
  /** The same in each version of the file, and unique in it: `mod tests`, `doc of impl Cart/fn total`. */
  key: string;
}

const RUST_TEST_ATTRIBUTE = anyOf(/^#\[cfg\((?:all\((?:[^()]*,\s*)?)?test\b/, TEST_ATTRIBUTE);
/** Rustdoc runs a fenced block unless it is marked as another language. */
const RUST_FENCE = /^(?:rust|ignore|no_run|should_panic|compile_fail|edition\d+|E\d+|[, ])*$/;
const KEYWORDS: Record<string, string> = {
  function_item: 'fn',
  function_signature_item: 'fn',
  function_definition: 'def',
};

/** Rust's test items and doctests, Python's doctests, and Vitest's in-source blocks, in order and apart. */
export async function findInlineChecks(path: string, text: string): Promise<InlineCheck[]> {
  const grammar = languageOf(path)?.grammar;
  if (!grammar || !mayHoldInlineChecks(path, text)) return [];
  const tree = (await parserFor(grammar)).parse(text);
  return tree ? inlineChecksIn(tree.root, grammar) : [];
}

export function inlineChecksIn(root: SyntaxNode, grammar: Grammar): InlineCheck[] {
  const find = grammar === 'rust' ? findInRust : grammar === 'python' ? findInPython : findInVitest;
  const counts = new Map<string, number>();
  return outermost([...root.walk()].flatMap(find)).map((check) => {
    const count = (counts.get(check.key) ?? 0) + 1;
    counts.set(check.key, count);
    return count === 1 ? check : { ...check, key: `${check.key} #${count}` };
  });
}

/** The grammar makes attributes and comments the siblings of their item, so a list of items is read as a whole. */
function findInRust(list: SyntaxNode): InlineCheck[] {
  if (!/^(?:source_file|\w*declaration_list|enum_variant_list)$/.test(list.type)) return [];
  const isInner = ({ text }: SyntaxNode) => /^\/[/*]!/.test(text);
  const comments = list.children.filter(({ isComment }) => isComment);
  const checks = findDoctest(comments.filter(isInner), `inner doc of ${pathOf(list) || 'the file'}`);
  let leading: SyntaxNode[] = [];
  for (const node of list.children) {
    if (node.type === 'attribute_item' || /^\/(?:\/\/(?!\/)|\*\*)/.test(node.text)) leading.push(node);
    else if (node.isNamed && !node.isComment) {
      const [first] = leading;
      const docs = leading.filter(({ isComment }) => isComment);
      if (first && leading.some(({ text, isComment }) => !isComment && RUST_TEST_ATTRIBUTE.test(text)))
        checks.push({ key: pathOf(node), start: first.start, end: node.end });
      else if (docs.length > 0) checks.push(...findDoctest(docs, `doc of ${pathOf(node)}`));
      leading = [];
    }
  }
  return checks;
}

function findDoctest(comments: SyntaxNode[], key: string): InlineCheck[] {
  const [first, last] = [comments[0], comments.at(-1)];
  const fences = comments.flatMap(({ text }) => [...text.matchAll(/^[ \t/*!]*```+(.*)/gm)]);
  const isRun = fences.some(([, label = ''], at) => at % 2 === 0 && RUST_FENCE.test(label.trim()));
  if (!first || !last || !isRun) return [];
  return [{ key, start: first.start, end: last.start + last.text.trimEnd().length }];
}

function findInPython(body: SyntaxNode): InlineCheck[] {
  if (body.type !== 'module' && !(body.field === 'body' && body.parent?.type.endsWith('_definition')))
    return [];
  const [docstring] = body.parts[0]?.type === 'expression_statement' ? body.parts[0].parts : [];
  if (docstring?.type !== 'string' || !docstring.text.includes('>>> ')) return [];
  return [{ key: `doc of ${pathOf(body) || 'the file'}`, start: docstring.start, end: docstring.end }];
}

function findInVitest(node: SyntaxNode): InlineCheck[] {
  const isBlock =
    node.type === 'if_statement' && /^\(\s*import\.meta\.vitest\b/.test(node.child('condition')?.text ?? '');
  return isBlock ? [{ key: 'if (import.meta.vitest)', start: node.start, end: node.end }] : [];
}

/** The definitions that lead to a node, itself included. */
function pathOf(node: SyntaxNode): string {
  return [node, ...node.ancestors()]
    .filter(({ type }) => !/^(?:source_file|module|block|\w+_list)$/.test(type))
    .reverse()
    .flatMap((each) => {
      const keyword = KEYWORDS[each.type] ?? each.type.replace(/_.*/, '');
      const name = each.child('name') ?? each.child('type') ?? each.child('argument') ?? each.child('macro');
      const trait = each.child('trait');
      return name ? `${keyword} ${trait ? `${trait.text} for ` : ''}${name.text}` : [];
    })
    .join('/');
}
