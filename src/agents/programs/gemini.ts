import {
  type AgentProgram,
  asPlainPrompt,
  escapeMentions,
  hasOption,
  option,
  readEvent,
  writeProgramFile,
} from '../program.ts';

const HEADLESS = ['--output-format=stream-json'];
const NO_FETCHING = '[[rule]]\ntoolName = "web_fetch"\ndecision = "deny"\npriority = 100\n';
const NO_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';
const CRITIC_SETTINGS = { hooksConfig: { enabled: false }, tools: { core: [] }, skills: { enabled: false } };

interface GeminiEvent {
  type: string;
  session_id: string;
  role: string;
  content: string;
  tool_name: string;
  parameters: Record<string, unknown>;
  status: string;
  severity: string;
  message: string;
  error: { message?: string };
}

export const gemini: AgentProgram = {
  mostPromptBytes: 4_000_000,

  edit: ({ prompt, args, resume }) => ({
    args: [
      ...HEADLESS,
      // Beside edits, auto_edit allows fetching any address.
      ...(hasOption(args, '--approval-mode', '--yolo', '-y')
        ? []
        : ['--approval-mode=auto_edit', policy('no-fetching', NO_FETCHING)]),
      ...option('--resume', resume),
      ...args,
    ],
    stdin: escapeMentions(asPlainPrompt(prompt)),
  }),

  async answer({ system, prompt, model }) {
    writeProgramFile('gemini', '.gemini/settings.json', JSON.stringify(CRITIC_SETTINGS));
    return {
      args: [
        ...HEADLESS,
        ...[policy('no-tools', NO_TOOLS), '--extensions=none', '--allowed-mcp-server-names=none'],
        ...option('--model', model),
      ],
      stdin: escapeMentions(asPlainPrompt(`${system}\n\n${prompt}`)),
      // The folder is qgate's own, and its settings count only if it is trusted.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    };
  },

  readLine(line, transcript) {
    const event = readEvent<GeminiEvent>(line);
    const { type, parameters } = event;
    if (type === 'init') transcript.conversation = event.session_id ?? null;
    if (type === 'message' && event.role === 'assistant') transcript.add(event.content ?? '');
    if (type === 'tool_use')
      transcript.use(`${event.tool_name}`, parameters?.file_path ?? parameters?.command);
    if (type === 'error' && event.severity === 'error') transcript.failure = event.message ?? type;
    if (type !== 'result') return;
    transcript.isComplete = true;
    if (event.status !== 'success')
      transcript.failure = event.error?.message ?? transcript.failure ?? 'error';
  },
};

function policy(name: string, rules: string): string {
  return `--admin-policy=${writeProgramFile('gemini', `.gemini/${name}.toml`, rules)}`;
}
