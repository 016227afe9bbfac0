import { ConfigError } from '../errors.ts';

const MAX_ENTRIES = 10_000;
const MAX_MEGABYTES = 16;
const MAX_ID_CHARACTERS = 2000;
export const ROLES = ['user', 'assistant', 'system', 'tool'] as const;

/** A passage that the answer was to be drawn from. Without an id, its id is its place in the list, from 1. */
export type GivenSource = string | { id?: string | number; text: string };

export interface Source {
  id: string;
  text: string;
}

/** One message of the conversation before the prompt. */
export interface HistoryMessage {
  role: (typeof ROLES)[number];
  content: string;
}

/** What an answer is judged against besides its prompt, as a caller gives it. */
export interface GivenContext {
  /** What was retrieved for the answer. An answer with sources is always reviewed. */
  sources?: readonly GivenSource[];
  /** The conversation before the prompt, oldest first. */
  history?: readonly HistoryMessage[];
}

/** The same, checked. A list is absent, never empty. */
export interface Context {
  sources?: readonly Source[];
  history?: readonly HistoryMessage[];
}

/** Checks what a caller gave, and gives each source its id. No error repeats a text, which may be private. */
export function readContext(given: GivenContext): Context {
  const sources = readList('sources', given.sources, readSource, ({ text }) => text);
  const history = readList('history', given.history, readMessage, ({ content }) => content);
  return { ...(sources.length > 0 && { sources }), ...(history.length > 0 && { history }) };
}

function readList<Entry>(
  field: keyof GivenContext,
  list: unknown,
  readEntry: (entry: unknown, place: number) => Entry,
  textOf: (entry: Entry) => string,
): Entry[] {
  // Clients in other languages write null for a field that they leave out.
  if (list === undefined || list === null) return [];
  if (!Array.isArray(list))
    throw new ConfigError(`The ${field} must be a list, but a value of type ${typeof list} was given.`);
  if (list.length > MAX_ENTRIES)
    throw new ConfigError(`The ${field} may have ${MAX_ENTRIES} entries, but ${list.length} were given.`);
  const entries = Array.from(list, (entry, index) => readEntry(entry, index + 1));
  const bytes = entries.reduce((sum, entry) => sum + Buffer.byteLength(textOf(entry)), 0);
  if (bytes > MAX_MEGABYTES * 1024 * 1024)
    throw new ConfigError(`The ${field} may hold ${MAX_MEGABYTES} MB of text in all. Give less.`);
  return entries;
}

function readSource(entry: unknown, place: number): Source {
  if (typeof entry === 'string') return { id: `${place}`, text: entry };
  const { id, text } = fieldsOf(entry);
  if (typeof text !== 'string')
    throw new ConfigError(`Source ${place} must be a string, or {id, text} with a string as its text.`);
  if (id === undefined || id === null) return { id: `${place}`, text };
  const isName = typeof id === 'string' && id !== '' && id.length <= MAX_ID_CHARACTERS;
  if (isName || Number.isFinite(id)) return { id: `${id}`, text };
  throw new ConfigError(
    `The id of source ${place} must be a number, or 1 to ${MAX_ID_CHARACTERS} characters.`,
  );
}

function readMessage(entry: unknown, place: number): HistoryMessage {
  const fields = fieldsOf(entry);
  const role = ROLES.find((known) => known === fields.role);
  if (!role)
    throw new ConfigError(`Message ${place} of the history must have one of the roles ${ROLES.join(', ')}.`);
  if (typeof fields.content !== 'string')
    throw new ConfigError(`Message ${place} of the history must have a string as its content.`);
  return { role, content: fields.content };
}

function fieldsOf(entry: unknown): Record<string, unknown> {
  return typeof entry === 'object' && entry !== null ? (entry as Record<string, unknown>) : {};
}
