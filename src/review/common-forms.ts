import { ConfigError } from '../errors.ts';
import { isRecord } from '../util/collections.ts';
import type { GivenSource, HistoryMessage } from './context.ts';

const SOURCE_LISTS = ['sources', 'documents', 'results', 'contexts'];
const TEXT_FIELDS = ['text', 'content', 'pageContent', 'page_content'];
const MESSAGE_LISTS = ['messages', 'history', 'conversations', 'contents'];

const ROLES = new Map<string, HistoryMessage['role']>([
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['gpt', 'assistant'],
  ['system', 'system'],
  ['developer', 'system'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

/** Sources from JSON as retrievers write it. No field is dropped, since an answer may draw on a title or a date. */
export function toSources(value: unknown): GivenSource[] {
  const { entries, besides } = unwrap(value, SOURCE_LISTS);
  return [...entries, ...(Object.keys(besides).length > 0 ? [besides] : [])].map((entry) => {
    if (!isRecord(entry)) return typeof entry === 'string' ? entry : JSON.stringify(entry);
    const { id, ...fields } = entry;
    const isId = (typeof id === 'string' && id !== '') || typeof id === 'number';
    const rest = isId ? fields : entry;
    const textField = TEXT_FIELDS.find((name) => typeof rest[name] === 'string');
    const others = Object.entries(rest).filter(([name, each]) => name !== textField && each !== null);
    const lines = others.map(([name, each]) => `${name}: ${asText(each)}`);
    return { ...(isId && { id }), text: [...(textField ? [rest[textField]] : []), ...lines].join('\n') };
  });
}

/** A history from JSON as OpenAI, Anthropic, Gemini, the AI SDK, LangChain or ShareGPT write it. Only text is kept. */
export function toHistory(value: unknown): HistoryMessage[] {
  return unwrap(value, MESSAGE_LISTS)
    .entries.flatMap((entry, index) => toMessages(entry, index + 1))
    .filter(({ content }) => content !== '');
}

function toMessages(entry: unknown, place: number): HistoryMessage[] {
  const roleNamed = (name: unknown) => ROLES.get(String(name).trim().toLowerCase());
  if (Array.isArray(entry) && entry.length === 2) {
    const [first, second] = entry.map(textOfContent) as [string, string];
    const role = roleNamed(first);
    if (role) return [{ role, content: second }];
    return [
      { role: 'user', content: first },
      { role: 'assistant', content: second },
    ];
  }
  const fields: Record<string, unknown> = Object(entry);
  const role = roleNamed(fields.role ?? fields.from ?? fields.type);
  const holder: Record<string, unknown> = isRecord(fields.data) ? fields.data : fields;
  const field = ['content', 'parts', 'text', 'value', 'tool_calls'].find((name) => name in holder);
  if (role && field) return [{ role, content: textOfContent(holder[field]) }];
  throw new ConfigError(
    `Message ${place} of the history must be {"role", "content"}, with the role user, assistant, system or tool.`,
  );
}

/** The words of a message, whether it is a string or a list of parts. A tool's result counts; reasoning does not. */
function textOfContent(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOfContent).filter(Boolean).join('\n');
  if (!isRecord(content)) return String(content ?? '');
  if (content.type === 'reasoning' || content.thought === true) return '';
  if (content.output !== undefined) return asText(Object(content.output).value ?? content.output);
  return textOfContent(content.text ?? content.content);
}

/** The entries of a list, and the other fields of any object that wraps it. Any other value is one entry. */
function unwrap(value: unknown, listNames: readonly string[]): { entries: unknown[]; besides: object } {
  const wrapper = isRecord(value) && !TEXT_FIELDS.some((name) => name in value) ? value : {};
  const name = listNames.find((each) => Array.isArray(wrapper[each]));
  if (name === undefined) return { entries: [value ?? []].flat(), besides: {} };
  const { [name]: list, ...besides } = wrapper;
  return { entries: [list].flat(), besides };
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
