import { go } from './go.ts';
import { javascript } from './javascript.ts';
import type { LanguagePatterns } from './language.ts';
import { python } from './python.ts';
import { rust } from './rust.ts';

export function languageOf(path: string): LanguagePatterns | undefined {
  return [javascript, python, go, rust].find(({ files }) => files.test(path));
}
