import type { Sandbox } from './sandbox.ts';
import type { ToolCall, Wire } from './scripted-model.ts';

export const KEY = 'made-up-key';

/** What a test must know of an agent program to run it against a scripted model. */
export interface RealHost {
  name: string;
  wire: Wire;
  /** A model that it knows, and so offers all its tools to. */
  model: string;
  /** Does what a person has done before they meet qgate: signs in, and trusts the folder. */
  signIn(sandbox: Sandbox, modelUrl: string): void;
  /** A headless turn as a person would start it, with edits allowed and the prompt on stdin. */
  command: string[];
  /** The arguments by which a person lets it run any command. */
  allowShell: string[];
  /** The arguments that stand in for a person's review of new hooks. */
  trustHooks?: string[];
  /** Gives the person a hook of their own at each prompt, and an MCP server. */
  customize(sandbox: Sandbox, commands: { hook: string; server: string[] }): void;
  write(path: string, content: string): ToolCall;
  /** For a host whose `write` does not replace a file that exists. */
  rewrite?(path: string, old: string, content: string): ToolCall;
  shell(command: string): ToolCall;
}

export const running = (command: string) => [{ hooks: [{ type: 'command', command }] }];

/** The call by which a host replaces the whole text of a file. */
export function rewrite(host: RealHost, path: string, old: string, content: string): ToolCall {
  return host.rewrite?.(path, old, content) ?? host.write(path, content);
}
