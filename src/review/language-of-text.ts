/** The start of a text shows its language as well as all of it does. */
const SAMPLE_LENGTH = 4000;
const NOT_PROSE = /```[\s\S]*?(?:```|$)|`[^`\n]*`|https?:\/\/\S+/g;
const DENSE_LETTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** A Chinese character says about as much as this many Latin letters. */
const DENSE_WEIGHT = 3;
/** Less than this may be a name or a formula, which is the same in every language. */
const MIN_LETTERS = 12;
/** Trigrams cannot tell the languages of one script apart in less. */
const MIN_LETTERS_FOR_TRIGRAMS = 60;
/** The likeliest language scores 1. The shorter the text, the further behind it the true one may come. */
const TRIGRAM_SLACK = { characters: 10, least: 0.015 };

/** The Unicode scripts behind the script codes that name a mixture or a variant. */
const SCRIPTS: Record<string, string[]> = {
  Hans: ['Han'],
  Hant: ['Han'],
  Jpan: ['Han', 'Hiragana', 'Katakana'],
  Kore: ['Hangul', 'Han'],
};

/**
 * Whether the prose of a text is in a language, given as a tag such as `en`, `zh` or `pt-BR`. It is undefined where
 * that cannot be told: the text is too short or too mixed, or the language is unknown. A malformed tag throws.
 */
export async function isWrittenIn(text: string, tag: string): Promise<boolean | undefined> {
  const { language, script } = new Intl.Locale(tag).maximize();
  const prose = text.slice(0, SAMPLE_LENGTH).replace(NOT_PROSE, ' ');
  const letters = weigh(prose.match(/\p{L}+/gu));
  if (!script || letters < MIN_LETTERS) return undefined;

  const classes = (SCRIPTS[script] ?? [script]).map((name) => `\\p{sc=${name}}`).join('');
  const own = prose.match(new RegExp(`[${classes}]+`, 'gu')) ?? [];
  const share = weigh(own) / letters;
  // Names and terms stay in Latin letters whatever the language, so those prove less than other scripts do.
  if (share < (script === 'Latn' ? 0.4 : 0.1)) return false;
  if (share < (script === 'Latn' ? 0.6 : 0.3)) return undefined;

  if (script in SCRIPTS) return isEastAsianLanguage(prose, language);
  if (!['Latn', 'Cyrl', 'Arab', 'Deva'].includes(script)) return true;
  return weigh(own) < MIN_LETTERS_FOR_TRIGRAMS ? undefined : matchesTrigrams(prose, language);
}

function weigh(words: readonly string[] | null): number {
  const letters = words?.join('') ?? '';
  return letters.length + (DENSE_WEIGHT - 1) * (letters.match(DENSE_LETTER)?.length ?? 0);
}

/** All three use Chinese characters, so the other scripts tell them apart. */
function isEastAsianLanguage(prose: string, language: string): boolean | undefined {
  const count = (pattern: RegExp) => prose.match(pattern)?.length ?? 0;
  const han = count(/\p{sc=Han}/gu);
  if (count(/\p{sc=Hangul}/gu) > han) return language === 'ko';
  if (count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) * 4 > han) return language === 'ja';
  if (language !== 'ja' && language !== 'ko') return true;
  return han < MIN_LETTERS ? undefined : false;
}

async function matchesTrigrams(prose: string, language: string): Promise<boolean | undefined> {
  const { francAll } = await import('franc-min');
  // The library names languages by three letters, which `Intl` shortens to the usual two.
  const score = francAll(prose).find(([code]) => new Intl.Locale(code).language === language)?.[1];
  const slack = Math.max(TRIGRAM_SLACK.least, TRIGRAM_SLACK.characters / prose.length);
  return score === undefined ? undefined : score >= 1 - slack;
}
