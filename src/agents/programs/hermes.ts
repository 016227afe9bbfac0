import { type AgentProgram, asPlainPrompt, hasOption, option, readEvent } from '../program.ts';

// Not `hermes -z`, which approves every command, cannot resume, and exits 0 after an API error.
const HEADLESS = ['chat', '--quiet'];

interface HermesSession {
  messages: { role: string; content: string | null }[];
}

export const hermes: AgentProgram = {
  // The prompt is an argument, and Linux allows 128 KiB for one.
  mostPromptBytes: 120_000,

  edit({ prompt, cwd, args, resume }) {
    const hasChosen = hasOption(args, '--toolsets', '-t');
    return {
      args: [
        ...HEADLESS,
        ...(hasChosen ? [] : ['--toolsets=file']),
        ...option('--resume', resume),
        ...args,
        `--query=${asPlainPrompt(prompt)}`,
      ],
      env: hasChosen ? {} : { HERMES_WRITE_SAFE_ROOT: cwd },
    };
  },

  answer: async ({ system, prompt, model }) => ({
    args: [
      ...HEADLESS,
      // An empty list means every toolset, so this names one that holds no tool.
      ...['--toolsets=context_engine', '--ignore-rules', '--source=tool'],
      ...option('--model', model),
      `--query=${asPlainPrompt(`${system}\n\n${prompt}`)}`,
    ],
    // Turns off plugins, hooks and MCP servers. `--safe-mode` would drop the person's model too.
    env: { HERMES_SAFE_MODE: '1' },
  }),

  readLine(line, transcript) {
    if (line.trim() !== '') transcript.say(line);
  },

  async finish({ exitCode, output }, transcript, query) {
    const id = [...output.matchAll(/^session_id: (\S+)$/gm)].at(-1)?.[1];
    if (id === undefined) return;
    transcript.conversation = id;
    if (exitCode !== 0) {
      transcript.failure = /^Error: (.+)/m.exec(output)?.[1] ?? (transcript.text || null);
      return;
    }
    // Even when quiet, it mixes warnings and diffs with its answer. Its record of the session does not.
    const session = readEvent<HermesSession>(await query(['sessions', 'export', '-', `--session-id=${id}`]));
    const last = session.messages?.at(-1);
    transcript.isComplete = last?.role === 'assistant';
    if (transcript.isComplete) transcript.text = last?.content ?? '';
  },
};
