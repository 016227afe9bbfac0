import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { getNodeValue } from 'jsonc-parser/lib/esm/main.js';
import { append, memberOf, type Node, remove, replace, treeOf } from './json-text.ts';
import { wordsToLaunch } from './launcher.ts';

/** One of qgate's handlers in a host's settings. */
export interface HookEntry {
  event: string;
  command: HookCommand;
  handler: Record<string, unknown>;
  node: Node;
}

export function findEntries(text: string, host: string): HookEntry[] {
  const hooks = memberOf(treeOf(text), 'hooks');
  const events = new Set<string>(hooks?.children?.map(({ children }) => children?.[0]?.value));
  return [...events].flatMap((event) =>
    (memberOf(hooks, event)?.children ?? [])
      .flatMap((item) => memberOf(item, 'hooks')?.children ?? [item])
      .flatMap((node) => {
        const command = readHookCommand(`${memberOf(node, 'command')?.value}`);
        return command?.host === host ? [{ event, command, handler: { ...getNodeValue(node) }, node }] : [];
      }),
  );
}

/** Makes qgate's handlers exactly `wanted`. An existing one keeps its position, since Codex trusts hooks by position. */
export function setEntries(text: string, host: string, wanted: Map<string, object>, isFlat = false): string {
  const entries = findEntries(text, host);
  const firstAt = (event: string) => entries.find((entry) => entry.event === event);
  const again = (edited: string) => setEntries(edited, host, wanted, isFlat);

  for (const [event, handler] of wanted) {
    const entry = firstAt(event);
    if (!entry) return again(addToEvent(text, event, isFlat ? handler : { hooks: [handler] }));
    if (!isDeepStrictEqual(entry.handler, handler)) return again(replace(text, entry.node, handler));
  }
  const surplus = entries.find((entry) => !wanted.has(entry.event) || entry !== firstAt(entry.event));
  return surplus ? again(remove(text, withEmptiedParents(surplus.node))) : text;
}

function addToEvent(text: string, event: string, item: object): string {
  const root = treeOf(text);
  const hooks = memberOf(root, 'hooks');
  if (!hooks) return append(text, root, { [event]: [item] }, 'hooks');
  const list = memberOf(hooks, event);
  return list ? append(text, list, item) : append(text, hooks, [item], event);
}

/** The outermost value that holds nothing but this one. */
function withEmptiedParents(node: Node): Node {
  const parent = node.parent?.type === 'property' ? node.parent.parent : node.parent;
  if (!parent?.parent) return node;
  // A group that loses its handlers is removed too, even if it has a matcher.
  const isGroup = parent.type === 'object' && parent.parent.type === 'array';
  return isGroup || parent.children?.length === 1 ? withEmptiedParents(parent) : node;
}

const WORD = String.raw`(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|<>])+`;
const COMMAND = new RegExp(
  String.raw`^((?:${WORD} +)+)hook +(\w+)(?: +--deadline[ =](\w+))?((?: +--(?:tools|note-tool|fallback))*)(?: *\|\| *exit 1)?$`,
);

/**
 * `--tools` says that the same settings have a hook with `--note-tool`, at which the launcher notes each call of a
 * tool. With `--fallback`, the launcher acts only where the host has not loaded the project's own settings.
 */
export type HookFlag = '--tools' | '--note-tool' | '--fallback';

interface HookCommand {
  /** The words that start qgate. */
  qgate: readonly string[];
  host: string;
  deadline?: string;
  flags: HookFlag[];
}

/** The hook's shell command. `exit 1` is there because hosts take some other exit codes for a block. */
export function writeHookCommand({
  host,
  deadline,
  flags,
  withoutQgate,
}: Omit<HookCommand, 'qgate'> & { withoutQgate: string[] }): string {
  const words = ['hook', host, ...(deadline ? ['--deadline', deadline] : []), ...flags];
  return `${wordsToLaunch(withoutQgate)} ${words.join(' ')} || exit 1`;
}

/** Null unless the command runs qgate's hook and nothing else, and so is qgate's to replace. */
function readHookCommand(command: string): HookCommand | null {
  const [, start = '', host = '', deadline, rest = ''] = COMMAND.exec(command.trim()) ?? [];
  const qgate = (start.match(new RegExp(WORD, 'g')) ?? []).map(unquote);
  const flags = rest.split(' ').filter(Boolean) as HookFlag[];
  return /^qgate(\.cjs)?$/.test(basename(qgate.at(-1) ?? '')) ? { qgate, host, deadline, flags } : null;
}

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');
}
