import { isatty } from 'node:tty';
import { ConfigError } from '../errors.ts';
import { refuseInsideAgent } from './environment.ts';

/** The variables with which each host marks the commands that its agent runs, and the one that names the session. */
const HOSTS = [
  {
    name: 'Claude Code',
    marks: ['CLAUDE_CODE_CHILD_SESSION', 'CLAUDECODE'],
    session: 'CLAUDE_CODE_SESSION_ID',
  },
  { name: 'Codex', marks: ['CODEX_THREAD_ID', 'CODEX_SANDBOX'], session: 'CODEX_THREAD_ID' },
  { name: 'Gemini CLI', marks: ['GEMINI_CLI'] },
  { name: 'Cursor', marks: ['CURSOR_AGENT'] },
  {
    name: 'Copilot CLI',
    marks: ['COPILOT_AGENT_SESSION_ID', 'COPILOT_CLI'],
    session: 'COPILOT_AGENT_SESSION_ID',
  },
  { name: 'Qwen Code', marks: ['QWEN_CODE'], session: 'QWEN_CODE_SESSION_ID' },
  { name: 'OpenCode', marks: ['OPENCODE'] },
  { name: 'Hermes', marks: ['HERMES_AGENT', 'HERMES_SESSION_ID'], session: 'HERMES_SESSION_ID' },
];

export interface AgentShell {
  host: string;
  /** The variable that gave it away. */
  mark: string;
  session?: string;
}

/** The agent program whose shell this is, if any. An agent can unset the marks, so this guards only against slips. */
export function findAgentShell(): AgentShell | undefined {
  // Claude Code's editor extensions also set CLAUDECODE in the person's own terminals. Its shell tool has no terminal.
  const isAtTerminal = isatty(0);
  for (const { name, marks, session } of HOSTS) {
    const mark = marks.find((each) => process.env[each] && !(each === 'CLAUDECODE' && isAtTerminal));
    if (mark) return { host: name, mark, session: session && process.env[session] };
  }
  return undefined;
}

/** Throws in any agent's shell, whether qgate or a person started that agent. */
export function refuseInAgentShell(command: string): void {
  refuseInsideAgent(command);
  const shell = findAgentShell();
  if (shell) {
    throw new ConfigError(
      `\`qgate ${command}\` is for a person, and this is the shell of ${shell.host} ($${shell.mark} is set). Ask them to run it in a terminal of their own.`,
    );
  }
}
