import {
  type AgentProgram,
  asPlainPrompt,
  hasOption,
  option,
  readEvent,
  writeProgramFile,
} from '../program.ts';

const HEADLESS = ['--output-format=json', '--no-ask-user'];
const PERMISSION_OPTIONS = ['--allow-all-tools', '--allow-all', '--yolo', '--mode', '--plan'];

interface CopilotEvent {
  type: string;
  /** Set on the events of a subagent. */
  agentId: string;
  data: { content?: string; toolName?: string; arguments?: Record<string, unknown>; message?: string };
  sessionId: string;
  exitCode: number;
}

export const copilot: AgentProgram = {
  mostPromptBytes: 1_000_000,

  edit: ({ prompt, args, resume }) => ({
    args: [
      ...HEADLESS,
      ...(hasOption(args, ...PERMISSION_OPTIONS) ? [] : ['--allow-tool=write', '--disallow-temp-dir']),
      ...option('--resume', resume),
      ...args,
    ],
    stdin: asPlainPrompt(prompt),
  }),

  async answer({ system, prompt, model, query }) {
    writeProgramFile('copilot', '.github/copilot/settings.json', JSON.stringify({ disableAllHooks: true }));
    const { mcpServers = {} } = JSON.parse(await query(['mcp', 'list', '--json']));
    return {
      args: [
        ...HEADLESS,
        // An empty list means every tool, so this names one that does not exist.
        ...['--available-tools=none', '--no-custom-instructions', '--disable-builtin-mcps'],
        ...Object.keys(mcpServers).map((name) => `--disable-mcp-server=${name}`),
        // The folder is qgate's own, and its settings count only if it is trusted.
        '--trust-folder',
        ...option('--model', model),
      ],
      stdin: asPlainPrompt(`${system}\n\n${prompt}`),
    };
  },

  readLine(line, transcript) {
    const { type, agentId, data, sessionId, exitCode } = readEvent<CopilotEvent>(line);
    if (agentId) return;
    if (type === 'assistant.message' && data?.content) transcript.say(data.content);
    if (type === 'tool.execution_start')
      transcript.use(`${data?.toolName}`, data?.arguments?.path ?? data?.arguments?.command);
    if (type === 'session.error') transcript.failure = data?.message ?? type;
    if (type !== 'result') return;
    transcript.isComplete = true;
    transcript.conversation = sessionId ?? null;
    // Copilot goes on after some errors.
    if (exitCode === 0) transcript.failure = null;
  },
};
