import { type AgentProgram, asPlainPrompt, hasOption, option, readEvent } from '../program.ts';

/** Otherwise `@path` in a prompt attaches that file. */
const NO_MENTIONS = { CLAUDE_CODE_DISABLE_FILE_MENTIONS: '1' };
const HEADLESS = ['--print', '--output-format=stream-json', '--verbose'];

interface ClaudeEvent {
  type: string;
  session_id: string;
  message: { content: { type: string; text?: string; name?: string; input?: Record<string, unknown> }[] };
  result: string;
  /** `subtype` says "success" even after an API error. */
  is_error: boolean;
  errors: string[];
  /** Qwen Code prints the same events, with its error here. */
  error: { message?: string };
  subtype: string;
}

export const claude: AgentProgram = {
  mostPromptBytes: 8_000_000,

  edit: ({ prompt, args, resume }) => ({
    args: [
      ...HEADLESS,
      ...(hasOption(args, '--permission-mode', '--dangerously-skip-permissions')
        ? []
        : ['--permission-mode=acceptEdits']),
      ...option('--resume', resume),
      ...args,
    ],
    stdin: asPlainPrompt(prompt),
    env: NO_MENTIONS,
  }),

  answer: async ({ system, prompt, model }) => ({
    args: [
      ...HEADLESS,
      ...['--tools', '', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
      '--settings={"disableAllHooks":true}',
      ...option('--system-prompt', system),
      ...option('--model', model),
    ],
    stdin: asPlainPrompt(prompt),
    env: { ...NO_MENTIONS, CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1' },
  }),

  readLine(line, transcript) {
    const event = readEvent<ClaudeEvent>(line);
    if (event.type === 'assistant') {
      for (const { type, text = '', name = '', input } of event.message?.content ?? []) {
        if (type === 'text') transcript.say(text);
        if (type === 'tool_use') transcript.use(name, input?.file_path ?? input?.command);
      }
    }
    if (event.type !== 'result') return;
    transcript.isComplete = true;
    transcript.conversation = event.session_id ?? null;
    transcript.text = event.result ?? '';
    transcript.failure = event.is_error
      ? event.result || event.error?.message || event.errors?.join('; ') || `${event.subtype}`
      : null;
  },
};
