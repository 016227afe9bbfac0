import { languageOf } from './language-of.ts';

const ASSERTS = /^[ \t]*(?:[\w.$]+(?:\.|::|->))?(?:[aA]ssert|expect\()/m;
/** What other code can import is a part of the product, whatever it is called. */
const EXPORTS = /^(?:export |module\.exports|exports\.|__all__)/m;
const FOLDER_OF_CHECKS = /^(?:qa|checks|smoke|acceptance)\//;
const FAILS = /\bexit(?:\(|Code = )(?:1|fail)/;
const PRODUCT_FOLDER = /(^|\/)src\/main\//;

/** Whether a whole file of program code is tests or their support, by its path or by what it holds. */
export function isTestCode(path: string, text: string): boolean {
  const signs = languageOf(path)?.testCode;
  if (!signs) return false;
  if (signs.paths.test(path) || signs.content.test(text)) return true;
  if (FOLDER_OF_CHECKS.test(path) && FAILS.test(text) && !EXPORTS.test(text)) return true;
  const isLikely = signs.likelyPaths?.test(path) === true && !PRODUCT_FOLDER.test(path);
  return isLikely && ASSERTS.test(text) && !EXPORTS.test(text);
}

/** Whether a file of the product is worth parsing for tests among its code. */
export function mayHoldInlineChecks(path: string, text: string): boolean {
  return textAroundInlineChecks(path, text) !== '';
}

/** Text that differs between two versions of a product file whenever the checks in it do. */
export function textAroundInlineChecks(path: string, text: string): string {
  const pattern = languageOf(path)?.testCode.inline;
  return (pattern && text.match(pattern)?.join('\n')) ?? '';
}
