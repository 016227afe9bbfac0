import { asPlainPrompt, hasOption, option, type Program } from '../program.ts';

// Not `hermes -z`, which approves every command, cannot resume, and exits 0 after an API error.
const HEADLESS = ['chat', '--quiet'];

export const hermes: Program = {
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

  follow: (line, transcript) => transcript.add(`${line}\n`),

  finish(stderr, transcript) {
    transcript.conversation = [...stderr.matchAll(/^session_id: (\S+)$/gm)].at(-1)?.[1] ?? null;
    transcript.isComplete = transcript.conversation !== null;
  },
};
