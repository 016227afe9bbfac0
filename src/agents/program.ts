import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentName } from '../config/agent.ts';
import { qgateHome } from '../config/home.ts';
import type { Environment } from '../process/environment.ts';
import type { CommandResult } from '../process/run-command.ts';

/** How one agent program is run without a terminal, and how what it prints is read. */
export interface AgentProgram {
  /** A turn in which it may edit the files of its working folder. */
  edit(turn: EditingTurn): Invocation;
  /** A turn with no tools and no hooks. */
  answer(turn: AnsweringTurn): Promise<Invocation>;
  /** Updates the transcript from one line of the program's stdout. */
  readLine(line: string, transcript: Transcript): void;
  /** Completes the transcript once the program has exited. The result's output is the end of stderr. */
  finish?(result: CommandResult, transcript: Transcript, query: Query): Promise<void>;
  /** The largest prompt that the program accepts without truncating it. */
  mostPromptBytes: number;
}

interface EditingTurn {
  prompt: string;
  cwd: string;
  /** The person's own arguments. */
  args: readonly string[];
  /** The conversation to continue. */
  resume?: string;
}

interface AnsweringTurn {
  system: string;
  prompt: string;
  model?: string;
  query: Query;
}

/** What the program prints when it is run with these arguments. Rejects if it fails. */
export type Query = (args: string[]) => Promise<string>;

export interface Invocation {
  args: string[];
  stdin?: string;
  env?: Environment;
}

/** Whether the person's arguments include one of these options, in which case qgate adds no default for it. */
export function hasOption(args: readonly string[], ...options: string[]): boolean {
  return args.some((arg) => options.includes(arg.replace(/=.*/s, '')));
}

/** An option joined to its value, which then cannot be taken for another option. Nothing without a value. */
export function option(name: string, value: string | undefined): string[] {
  return value === undefined ? [] : [`${name}=${value}`];
}

/** Programs take a prompt that starts with `/` for a command of theirs, or with a path for an attachment. */
export function asPlainPrompt(prompt: string): string {
  return /^\s*["']?([/~.!]|file:)/.test(prompt) ? `Request:\n${prompt}` : prompt;
}

/** Gemini and Qwen attach any file whose name is like the word after an `@`. They pass the escape on to the model. */
export function escapeMentions(prompt: string): string {
  if (!prompt.includes('@')) return prompt;
  return `${prompt.replaceAll('@', '\\@')}\n\n(One backslash was added before each at sign above. Read it without.)`;
}

/** The event on a line of JSON. Any other line, such as a notice of an update, is an event of no type. */
export function readEvent<Event>(line: string): Partial<Event> {
  // `JSON.parse` is slow to throw: on millions of lines of plain output it would take minutes.
  if (!line.trimStart().startsWith('{')) return {};
  try {
    return JSON.parse(line);
  } catch {
    return {};
  }
}

/** The state of an agent's turn, built up from its output while it runs. */
export class Transcript {
  /** What it has said since it last used a tool. */
  text = '';
  conversation: string | null = null;
  /** Why the turn failed, in the program's words. */
  failure: string | null = null;
  /** Whether the program said that the turn was over. */
  isComplete = false;

  readonly #show: (text: string) => void;

  constructor(show: (text: string) => void) {
    this.#show = show;
  }

  /** Appends a streamed piece of a message. */
  add(text: string): void {
    this.text += text;
    this.#show(text);
  }

  /** Replaces the text with a complete message. */
  say(text: string): void {
    this.text = text;
    this.#show(`${text}\n`);
  }

  /** Notes a tool call. `target` is the model's argument, such as a path, and may be of any type. */
  use(tool: string, target: unknown): void {
    this.text = '';
    this.#show(`· ${tool} ${typeof target === 'string' ? target.split('\n', 1)[0] : ''}\n`);
  }
}

/**
 * Where a program runs as a critic: a folder that holds at most its settings. It is always the same one,
 * as these programs keep a record of each folder they have seen, and it is private, as they read its parents.
 */
export function programFolder(name: AgentName): string {
  const folder = join(qgateHome(), 'agents', name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Writes a file in a program's folder, whole or not at all, since another critic may be reading it. */
export function writeProgramFile(name: AgentName, file: string, content: string): string {
  const path = join(programFolder(name), file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, content);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}
