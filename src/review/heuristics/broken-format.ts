import type { Heuristic, ParsedAnswer } from './heuristic.ts';

export const brokenFence: Heuristic = {
  name: 'broken-fence',
  severity: 'major',
  wording: {
    en: { message: 'A code block is never closed.', fix: 'Finish the block and close its fence.' },
    zh: { message: '有一个代码块没有闭合。', fix: '请写完代码块，并补上结束标记。' },
  },
  finds: ({ ending }) => ending === 'open-block',
};

const OPENS_AS_JSON = /^(?:\[\s*)?\{\s*["']|^\[\s*"/;
const NAMES_JSON = /\bjson\b/i;
/** Comments, ellipses and `<slots>` mark an illustration, which nobody means to parse. */
const ILLUSTRATION = /(?:^|\s)\/[/*]|(?:\.\.\.|…)\s{0,40}[,}\]\n]|: ?</;
/** `JSON.parse` is slow to throw, so only this many blocks are parsed. */
const MAX_BLOCKS = 100;

export const brokenJson: Heuristic = {
  name: 'broken-json',
  severity: 'critical',
  wording: {
    en: { message: 'JSON was asked for, and the answer does not parse.', fix: 'Give valid JSON.' },
    zh: { message: '要求的是 JSON，但回答无法解析。', fix: '请给出合法的 JSON。' },
  },
  finds: (answer, prompt) => isAskedForJson(answer, prompt) && documentsOf(answer, prompt).some(isBroken),
};

export const brokenJsonBlock: Heuristic = {
  name: 'broken-json-block',
  severity: 'major',
  wording: {
    en: { message: 'Some JSON in the answer does not parse.', fix: 'Check its quotes, commas and brackets.' },
    zh: { message: '回答中有一段 JSON 无法解析。', fix: '请检查引号、逗号和括号。' },
  },
  finds: (answer, prompt) => !isAskedForJson(answer, prompt) && documentsOf(answer, prompt).some(isBroken),
};

/** The prompt names JSON, and the answer holds nothing else. With single quotes it may be Python, as asked. */
function isAskedForJson({ text, prose, blocks }: ParsedAnswer, prompt: string): boolean {
  const isAlone = blocks.length === 0 ? isBareJson(text) : prose.length === 0 && blocks.length === 1;
  return isAlone && !/\{\s*'/.test(text.slice(0, 40)) && NAMES_JSON.test(prompt);
}

/** What is labelled as JSON and, if the prompt names it, what only looks like it. */
function documentsOf({ text, blocks }: ParsedAnswer, prompt: string): string[] {
  if (blocks.length === 0) {
    return isBareJson(text) && (/^[\s[{]*"/.test(text) || NAMES_JSON.test(prompt)) ? [text] : [];
  }
  const labels = NAMES_JSON.test(prompt) ? ['json', ''] : ['json'];
  return blocks
    .filter(({ language }) => labels.includes(language))
    .slice(0, MAX_BLOCKS)
    .map(({ lines }) => lines.join('\n').trim());
}

/** It opens as JSON, and no sentence follows the closing bracket. */
function isBareJson(text: string): boolean {
  return OPENS_AS_JSON.test(text) && !/[}\]][ \r]{0,2}\n\s{0,4}[A-Za-z\u4e00-\u9fff]/.test(text);
}

function isBroken(json: string): boolean {
  if (!OPENS_AS_JSON.test(json) || ILLUSTRATION.test(json)) return false;
  if (!/[}\]]/.test(json.slice(-1))) return true;
  // Several documents, each from the start of a line, are JSON Lines or a set of examples.
  return !parses(json) && !parses(`[${json.replace(/(?<=[}\]])\s+(?=[{[])/g, ',')}]`);
}

export function parses(json: string): boolean {
  try {
    JSON.parse(json);
    return true;
  } catch {
    return false;
  }
}
