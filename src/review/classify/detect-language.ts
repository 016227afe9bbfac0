import type { Language } from '../../decision/decision.ts';

const QUOTATION = /`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|「[^「」\n]*」|(?<!\w)'[^'\n]*'/g;
const ENGLISH_GRAMMAR =
  /\b(?:the|an?|to|of|is|are|does|what|how|why|please|you|my|me|it|into|mean|translate|explain|fix)\b/gi;
const KANA = /[\u3041-\u30fa]/g;
const HAN = /[\u4e00-\u9fff]/g;

/**
 * Code, logs and product names are in Latin letters whoever writes, so Chinese characters are weighed
 * against the small words that only English sentences have. What is quoted is someone else's language.
 */
export function detectLanguage(prose: string): Language {
  const unquoted = prose.replace(QUOTATION, ' ');
  const own = /[a-z\u4e00-\u9fff]/i.test(unquoted) ? unquoted : prose;
  const lines = own.split('\n');
  // The rest may be a pasted error, in perfectly good English.
  const isChineseLine = (line = '') => count(line, HAN) > 2 * count(line, ENGLISH_GRAMMAR);
  if (count(own, KANA) * 4 > count(own, HAN)) return 'en';
  if (isChineseLine(lines[0])) return 'zh';
  const opensInEnglish = /^(?:please|translate|explain|summari[sz]e|what|can you)\b/i.test(own);
  return !opensInEnglish && (isChineseLine(lines.at(-1)) || isChineseLine(own)) ? 'zh' : 'en';
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
