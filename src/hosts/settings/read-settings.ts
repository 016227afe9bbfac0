import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser/lib/esm/main.js';
import { readSource } from '../../config/read-source.ts';
import { ConfigError } from '../../errors.ts';
import { isRecord } from '../is-record.ts';
import type { Dialect } from './dialect.ts';

/** The text of a host's settings, or null if there are none. Refuses what it could not safely edit. */
export function readSettings(
  path: string,
  { allowsComments, earlyEvents, stopEvent }: Dialect,
): string | null {
  const text = readSource(path)?.text;
  if (text === undefined) return null;
  if (text.trim() === '') return text;
  const refusal = (flaw: string) => new ConfigError(`${path} ${flaw}. Correct it, and try again.`);
  // Bytes that could not be decoded would be lost on writing.
  if (text.includes('\uFFFD')) throw refusal('is not UTF-8');

  const errors: ParseError[] = [];
  let settings: unknown;
  try {
    settings = parse(text.replace(/^\uFEFF/, ' '), errors, { disallowComments: !allowsComments });
  } catch {
    // The parser reports every fault in `errors`, except running out of stack.
    throw refusal('is nested too deeply');
  }
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw refusal(`is not valid JSON (line ${line}: ${cause})`);
  }
  if (!isRecord(settings)) throw refusal('is not a JSON object');
  const { hooks = {} } = settings;
  if (!isRecord(hooks)) throw refusal('has "hooks" that is not an object');
  const odd = [...earlyEvents, stopEvent].find((event) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) throw refusal(`has "hooks.${odd}" that is not a list`);
  return text;
}

/** Settings that do not mention qgate are none of its business, even if they are broken. */
export function readSettingsWithHooks(path: string, dialect: Dialect): string | null {
  return readSource(path)?.text.includes('qgate') ? readSettings(path, dialect) : null;
}

/** The value under some keys in one of a host's files, as far as the file can be made out. */
export function peekSetting(path: string, ...keys: string[]): unknown {
  const settings: unknown = parse(readSource(path)?.text.trim() ?? '');
  return keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), settings);
}
