import { type AgentProgram, hasOption, option, readEvent, writeProgramFile } from '../program.ts';

const HEADLESS = ['exec', '--json', '--skip-git-repo-check'];
const SANDBOX_OPTIONS = ['--sandbox', '-s', '--approve-for-me', '--dangerously-bypass-approvals-and-sandbox'];
/** Codex has no one switch for its tools, nor for its MCP servers. */
const TOOL_FEATURES = [
  'apps',
  'browser_use',
  'computer_use',
  'goals',
  'hooks',
  'image_generation',
  'multi_agent',
  'plugins',
  'shell_tool',
  'view_image',
  'model_catalog_lookup',
  'sleep_tool',
  'tool_suggest',
];

/** A model's entry in the catalog brings tools that no feature turns off. */
const NO_MODEL_TOOLS = {
  tool_mode: null,
  multi_agent_version: null,
  apply_patch_tool_type: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

interface CodexEvent {
  type: string;
  thread_id: string;
  item: { type: string; text?: string; command?: string; changes?: { path: string }[] };
  error: { message?: string };
}

export const codex: AgentProgram = {
  mostPromptBytes: 1_000_000,

  // Codex reads files through its shell, so the narrowest grant that lets it work is a sandboxed shell.
  edit: ({ prompt, args, resume }) => ({
    args: [
      ...HEADLESS,
      ...(hasOption(args, ...SANDBOX_OPTIONS) ? [] : ['--sandbox=workspace-write']),
      ...args,
      ...(resume ? ['resume', resume] : []),
      '-',
    ],
    stdin: prompt,
  }),

  async answer({ system, prompt, model, query }) {
    const [features, servers, catalog] = await Promise.all([
      query(['features', 'list']),
      query(['mcp', 'list', '--json', '--disable=plugins']),
      query(['debug', 'models']),
    ]);
    const models = JSON.parse(catalog).models.map((each: object) => ({ ...each, ...NO_MODEL_TOOLS }));
    const catalogPath = writeProgramFile('codex', '.models.json', JSON.stringify({ models }));
    // It refuses to disable a feature that its version lacks.
    const known = new Set(features.match(/^\w+/gm));
    return {
      args: [
        ...HEADLESS,
        ...['--ephemeral', '--sandbox=read-only', '--config=web_search="disabled"'],
        '--config=tools.experimental_request_user_input.enabled=false',
        ...TOOL_FEATURES.filter((name) => known.has(name)).map((name) => `--disable=${name}`),
        ...JSON.parse(servers).map(
          ({ name }: { name: string }) => `--config=mcp_servers.${name}.enabled=false`,
        ),
        `--config=model_catalog_json=${JSON.stringify(catalogPath)}`,
        `--config=developer_instructions=${JSON.stringify(system)}`,
        ...option('--model', model),
        '-',
      ],
      stdin: prompt,
    };
  },

  readLine(line, transcript) {
    const { type, thread_id, item, error } = readEvent<CodexEvent>(line);
    if (type === 'thread.started') transcript.conversation = thread_id ?? null;
    if (type === 'turn.completed') transcript.isComplete = true;
    if (type === 'turn.failed') transcript.failure = error?.message ?? type;
    if (type !== 'item.completed') return;
    if (item?.type === 'agent_message') transcript.say(item.text ?? '');
    if (item?.type === 'command_execution') transcript.use('run', item.command);
    if (item?.type === 'file_change') transcript.use('edit', item.changes?.map(({ path }) => path).join(' '));
  },
};
