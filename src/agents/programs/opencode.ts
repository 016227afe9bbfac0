import {
  type AgentProgram,
  hasOption,
  option,
  programFolder,
  readEvent,
  writeProgramFile,
} from '../program.ts';

const HEADLESS = ['run', '--format=json'];
/** Without a title, OpenCode asks the model for one. */
const TITLE = '--title=qgate';
/** By itself OpenCode allows every command and every address. */
const ONLY_EDITS = { bash: 'deny', webfetch: 'deny', external_directory: 'deny' };
const NO_TOOLS = { '*': 'deny' };
const CRITIC = { mode: 'primary', prompt: 'Do as the message says.', permission: NO_TOOLS };

interface OpenCodeEvent {
  type: string;
  sessionID: string;
  part: { text?: string; tool?: string; state?: { input?: Record<string, unknown> }; reason?: string };
  error: { name?: string; data?: { message?: string } };
}

export const opencode: AgentProgram = {
  mostPromptBytes: 1_000_000,

  edit({ prompt, cwd, args, resume }) {
    const hasChosen = hasOption(args, '--auto', '--agent') || process.env.OPENCODE_PERMISSION;
    return {
      args: [
        ...HEADLESS,
        ...(hasOption(args, '--title') ? [] : [TITLE]),
        ...option('--session', resume),
        ...args,
      ],
      stdin: prompt,
      // OpenCode takes its folder from PWD.
      env: { PWD: cwd, ...(!hasChosen && { OPENCODE_PERMISSION: JSON.stringify(ONLY_EDITS) }) },
    };
  },

  async answer({ system, prompt, model, query }) {
    const { mcp: servers = {} } = JSON.parse(await query(['debug', 'config', '--pure']));
    const mcp = Object.fromEntries(Object.keys(servers).map((name) => [name, { enabled: false }]));
    writeProgramFile(
      'opencode',
      'opencode.json',
      JSON.stringify({ agent: { 'qgate-critic': CRITIC }, mcp, snapshot: false }),
    );
    return {
      args: [...HEADLESS, TITLE, '--pure', '--agent=qgate-critic', ...option('--model', model)],
      // In its settings, OpenCode would replace `{file:…}` in the system prompt with that file.
      stdin: `${system}\n\n${prompt}`,
      env: { PWD: programFolder('opencode'), OPENCODE_PERMISSION: JSON.stringify(NO_TOOLS) },
    };
  },

  readLine(line, transcript) {
    const { type, sessionID, part, error } = readEvent<OpenCodeEvent>(line);
    transcript.conversation ??= sessionID ?? null;
    if (type === 'text') transcript.say(part?.text ?? '');
    if (type === 'tool_use')
      transcript.use(`${part?.tool}`, part?.state?.input?.filePath ?? part?.state?.input?.command);
    // No line closes the turn. A step that ends in calls of tools is followed by another, unless one was refused.
    if (type === 'step_finish') transcript.isComplete = part?.reason !== 'tool-calls';
    if (type === 'error') transcript.failure = error?.data?.message ?? error?.name ?? type;
  },
};
