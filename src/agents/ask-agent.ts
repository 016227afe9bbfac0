import { resolve } from 'node:path';
import type { Agent, AgentName } from '../config/agent.ts';
import { programExists } from '../process/environment.ts';
import type { AgentProgram } from './program.ts';
import { claude } from './programs/claude.ts';
import { codex } from './programs/codex.ts';
import { copilot } from './programs/copilot.ts';
import { gemini } from './programs/gemini.ts';
import { hermes } from './programs/hermes.ts';
import { opencode } from './programs/opencode.ts';
import { qwen } from './programs/qwen.ts';
import { type AgentTurn, type AgentTurnOptions, PLAIN_TEXT, takeTurn } from './take-turn.ts';

export const PROGRAMS: Record<AgentName, AgentProgram> = {
  claude,
  codex,
  gemini,
  hermes,
  copilot,
  qwen,
  opencode,
};

/** Runs one turn of an agent in a folder. A failure is returned, not thrown. */
export async function askAgent(
  agent: Agent,
  prompt: string,
  { resume, ...options }: AgentTurnOptions & { resume?: string },
): Promise<AgentTurn> {
  if ('cmd' in agent) return takeTurn(agent.cmd, { stdin: prompt }, PLAIN_TEXT, options);

  const { cli, args = [] } = agent;
  const failure = reasonNotToStart(cli, prompt);
  if (failure) {
    const ending = { kind: 'not-started', cause: failure } as const;
    return { ending, failure, output: '', durationMs: 0, text: '', conversation: null };
  }
  const invocation = PROGRAMS[cli].edit({ prompt, cwd: resolve(options.cwd), args, resume });
  return takeTurn([cli, ...invocation.args], invocation, PROGRAMS[cli], options);
}

/** Why the program cannot run, worded to follow its name in a message; null if it can. */
export function reasonNotToStart(cli: AgentName, prompt = ''): string | null {
  if (!programExists(cli, '.')) return 'was not found on the PATH; install it and sign in';
  const bytes = Buffer.byteLength(prompt);
  const { mostPromptBytes } = PROGRAMS[cli];
  return bytes > mostPromptBytes
    ? `takes a prompt of at most ${mostPromptBytes} bytes, and this one has ${bytes}; put the rest in a file`
    : null;
}
