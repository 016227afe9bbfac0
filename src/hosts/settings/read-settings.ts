import type { ParseError, ParseOptions } from 'jsonc-parser/lib/esm/main.js';
import { parse, printParseErrorCode, visit } from 'jsonc-parser/lib/esm/main.js';
import { type ConfigSource, readSource } from '../../config/read-source.ts';
import { ConfigError } from '../../errors.ts';
import { isRecord } from '../../util/collections.ts';
import type { DiagnosisDetail } from '../../workflows/setup/diagnosis.ts';
import type { HostAdapter } from '../host.ts';
import { findEntries, type HookEntry } from './hook-entries.ts';

/** How one host's JSON settings file differs from those of the others. */
export interface SettingsDialect {
  host: string;
  adapter: HostAdapter;
  /** The settings file of a project's folder, or with null the person's own. */
  pathIn(folder: string | null): string;
  /** Settings that the host also reads in a new worktree of the project in a folder. */
  fallbackIn?(folder: string): string;
  /** The events that come before the stop, at which the hook only takes notes. */
  earlyEvents: string[];
  /** The event before every call of a tool. Without one, a session answers for every change in its tree. */
  toolEvent?: string;
  subagentStartEvent?: string;
  subagentStopEvent?: string;
  stopEvent: string;
  timeoutUnitMs: number;
  allowsComments?: boolean;
  rejectsByteOrderMark?: boolean;
  /** Whether an event lists its handlers directly, and not in groups. */
  isFlat?: boolean;
  /** Keys that the file must have. */
  required?: Record<string, unknown>;
  /** Keys that only a new file gets. */
  initial?: Record<string, unknown>;
  /** The keys of a handler besides its command and time-out. */
  handlerKeys(event: string): object;
  /** What the person must do before the host runs a new hook. */
  notes(folder: string | null): string[];
  /** Whether the host would run the hooks, from its own files. */
  diagnoseHost?(folder: string | null): DiagnosisDetail[];
}

/** Every event at which qgate installs a hook. */
export function eventsOf(dialect: SettingsDialect): string[] {
  const { earlyEvents, toolEvent, subagentStartEvent, subagentStopEvent, stopEvent } = dialect;
  return [...earlyEvents, toolEvent, subagentStartEvent, subagentStopEvent, stopEvent].flatMap(
    (event) => event ?? [],
  );
}

const DEEPEST_NESTING = 100;

/** The text of a host's settings, or null if there are none. Refuses what it could not safely edit. */
export function readSettings(path: string, dialect: SettingsDialect): string | null {
  const { host, allowsComments, rejectsByteOrderMark } = dialect;
  const text = readSource(path)?.text;
  if (text === undefined) return null;
  const refusal = (flaw: string, cure = 'Correct it') =>
    new ConfigError(`${path} ${flaw}. ${cure}, and try again.`);
  if (rejectsByteOrderMark && text.startsWith('\uFEFF')) {
    throw refusal(`starts with a byte-order mark, which ${host} cannot read`, 'Save it as UTF-8 without one');
  }
  if (text.trim() === '') return text;
  // Bytes that could not be decoded would be lost on writing.
  if (/[\0\uFFFD]/.test(text)) throw refusal('is not UTF-8', 'Save it as UTF-8');
  if (allowsComments && text.includes('//') && /\r(?!\n)/.test(text)) {
    throw refusal(`ends lines with a lone CR, at which ${host} ends no comment`, 'Save it with LF');
  }

  const errors: ParseError[] = [];
  const settings = parseJson({ path, text }, errors, { disallowComments: !allowsComments });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split(/\r\n?|\n/).length;
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw refusal(`is not valid JSON (line ${line}: ${cause})`);
  }
  if (!isRecord(settings)) throw refusal('is not a JSON object');
  const { hooks = {} } = settings;
  if (!isRecord(hooks)) throw refusal('has "hooks" that is not an object');
  const odd = eventsOf(dialect).find((event) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) throw refusal(`has "hooks.${odd}" that is not a list`);
  return text;
}

/** As `readSettings`, but null for a file that does not mention qgate, even if it is broken. */
export function readSettingsWithHooks(path: string, dialect: SettingsDialect): string | null {
  return readSource(path)?.text.includes('qgate') ? readSettings(path, dialect) : null;
}

/** qgate's handlers in a file of settings. */
export function readEntries(path: string, dialect: SettingsDialect): HookEntry[] {
  const text = readSettingsWithHooks(path, dialect);
  return text ? findEntries(text, dialect.host) : [];
}

/** The value under some keys in one of a host's files, as far as the file can be made out. */
export function peekSetting(path: string, ...keys: string[]): unknown {
  const settings = parseJson(readSource(path) ?? { path, text: '' });
  return keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), settings);
}

/** Parses with a limit on nesting, since the parser and the edits are recursive. */
function parseJson({ path, text }: ConfigSource, errors?: ParseError[], options?: ParseOptions): unknown {
  const json = text.replace(/^\uFEFF/, ' ');
  let depth = 0;
  const enter = () => {
    if (++depth <= DEEPEST_NESTING) return;
    throw new ConfigError(`${path} is nested past the limit of ${DEEPEST_NESTING} levels. Flatten it.`);
  };
  const leave = () => void depth--;
  visit(json, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  return parse(json, errors, options);
}
