import type { Command } from '../process/run-command.ts';

export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'hermes', 'copilot', 'qwen', 'opencode'] as const;

export type AgentName = (typeof AGENT_NAMES)[number];

/** A program that qgate knows how to drive, or a command that reads its prompt on stdin. */
export type Agent = { cli: AgentName; args?: readonly string[] } | { cmd: Command };

export function isAgentName(word: unknown): word is AgentName {
  return AGENT_NAMES.some((name) => name === word);
}
