import { basename } from 'node:path';

const WORD = String.raw`(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|<>])+`;
const COMMAND = new RegExp(
  String.raw`^((?:${WORD} +)+)hook +(\w+)(?: +--deadline[ =](\w+))?(?: *\|\| *exit 1)?$`,
);

export interface HookCommand {
  /** The words that start qgate. */
  qgate: readonly string[];
  host: string;
  deadline?: string;
}

/** For a shell. Gemini takes the exit code of a missing program for a block, and would loop the agent. */
export function writeHookCommand({ qgate, host, deadline }: HookCommand): string {
  const words = [...qgate, 'hook', host, ...(deadline ? ['--deadline', deadline] : [])];
  return `${words.map(quote).join(' ')} || exit 1`;
}

/** Null unless the command runs qgate's hook and nothing else, and so is qgate's to replace. */
export function readHookCommand(command: string): HookCommand | null {
  const [, start = '', host = '', deadline] = COMMAND.exec(command.trim()) ?? [];
  const qgate = (start.match(new RegExp(WORD, 'g')) ?? []).map(unquote);
  return /^qgate(\.cjs)?$/.test(basename(qgate.at(-1) ?? '')) ? { qgate, host, deadline } : null;
}

function quote(word: string): string {
  if (/^[\w@%+:,./-]+$/.test(word)) return word;
  // Gemini fills in `$NAME` anywhere in its settings, unless a quote comes between.
  return `'${word.replace(/['$]/g, (character) => `'\\${character}'`)}'`;
}

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');
}
