import { readdirSync, readFileSync } from 'node:fs';
import { PACKAGE } from '../consumer.ts';

/** Every Markdown file that is written for a reader. */
export const PAGES = [
  ...readdirSync(PACKAGE),
  ...['docs', 'eval', 'examples', 'plugins'].flatMap((folder) =>
    readdirSync(`${PACKAGE}/${folder}`, { recursive: true }).map((file) => `${folder}/${file}`),
  ),
].filter((file) => file.endsWith('.md'));

export const read = (file: string) => readFileSync(`${PACKAGE}/${file}`, 'utf8');

const FENCED = /^( *)```(\w*)\n(.*?)^\1```$/gms;

export function blocksOf(page: string): { language: string; code: string }[] {
  return Array.from(read(page).matchAll(FENCED), ([, , language, code]) => ({ language, code }));
}

export function codeOf(page: string, language: string): string[] {
  return blocksOf(page).flatMap((block) => (block.language === language ? block.code : []));
}

/**
 * The blocks that a test is about to run: those of a language that hold `text`. test/docs.test.ts finds these calls
 * in the tests' sources to learn which blocks are run, so write the arguments as plain strings.
 */
export function examples(page: string, language: string, text = ''): string[] {
  const found = codeOf(page, language).filter((code) => code.includes(text));
  if (found.length === 0) throw new Error(`${page} has no ${language} block that holds "${text}".`);
  return found;
}

/** The commands of a shell block, each on one line and without its comment. */
export function commandsIn(code: string): string[] {
  return code
    .replace(/ *\\\n */g, ' ')
    .split('\n')
    .map((line) => line.replace(/(?:^| +)#.*/, '').trim())
    .filter((line) => line !== '');
}

/** What a page puts in backticks outside its blocks. */
export function spansOf(page: string): string[] {
  const prose = read(page).replace(FENCED, '');
  return Array.from(prose.matchAll(/(`+)(.+?)\1/g), ([, , span]) => span.trim().replaceAll('\\|', '|'));
}
