// The programs that take any model with OpenAI's chat completions.
import { appendFileSync, readFileSync } from 'node:fs';
import { writeFiles } from '../../../support/folder.ts';
import { KEY, type RealHost, running } from './real-host.ts';
import type { ToolCall, Wire } from './scripted-model.ts';

export const CHAT_COMPLETIONS: Wire = {
  route: /^\/v1\/chat\/completions$/,
  events(step, id) {
    const toCall = ({ tool, input }: ToolCall, index: number) => ({
      index,
      id: `${id}_${index}`,
      type: 'function',
      function: { name: tool, arguments: JSON.stringify(input) },
    });
    const [delta, finish_reason] =
      'say' in step
        ? [{ content: step.say }, 'stop']
        : [{ tool_calls: [step.after, step].filter(Boolean).map(toCall) }, 'tool_calls'];
    return [
      { id, model: 'scripted', choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
      { id, model: 'scripted', choices: [{ index: 0, delta: {}, finish_reason }] },
    ];
  },
};

function addSettings(home: string, file: string, more: object) {
  const settings = JSON.parse(readFileSync(`${home}/${file}`, 'utf8'));
  writeFiles(home, { [file]: JSON.stringify({ ...settings, ...more }) });
}

/** Its hooks are a plugin, which has tests of its own. */
export const hermes: RealHost = {
  name: 'hermes',
  model: 'scripted',
  wire: CHAT_COMPLETIONS,
  signIn({ home }, modelUrl) {
    writeFiles(home, {
      '.hermes/config.yaml': `model:
  provider: custom
  default: scripted
  base_url: ${modelUrl}/v1
  api_key: ${KEY}
  context_length: 65536
agent:
  verify_on_stop: off
`,
    });
  },
  command: ['sh', '-c', 'hermes -z "$(cat)"'],
  allowShell: ['--toolsets', 'file,terminal'],
  customize({ home }, { hook, server: [command, ...args] }) {
    appendFileSync(
      `${home}/.hermes/config.yaml`,
      `hooks_auto_accept: true
hooks: { pre_llm_call: [{ command: "${hook}" }] }
mcp_servers: { mine: ${JSON.stringify({ command, args })} }
`,
    );
  },
  write: (path, content) => ({ tool: 'write_file', input: { path, content } }),
  shell: (command) => ({ tool: 'terminal', input: { command } }),
};

export const copilot: RealHost = {
  name: 'copilot',
  model: 'scripted',
  wire: CHAT_COMPLETIONS,
  signIn({ env, home, path }, modelUrl) {
    Object.assign(env, {
      COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
      COPILOT_MODEL: 'scripted',
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      XDG_CACHE_HOME: `${process.env.HOSTS_BIN}/../copilot-cache`,
    });
    writeFiles(home, { '.copilot/config.json': JSON.stringify({ trustedFolders: [path] }) });
  },
  command: ['copilot', '--silent', '--allow-tool=write'],
  allowShell: ['--allow-all'],
  customize({ home }, { hook, server: [command, ...args] }) {
    writeFiles(home, {
      '.copilot/hooks/mine.json': JSON.stringify({ version: 1, hooks: { UserPromptSubmit: running(hook) } }),
      '.copilot/mcp-config.json': JSON.stringify({ mcpServers: { mine: { command, args } } }),
    });
  },
  write: (path, file_text) => ({ tool: 'create', input: { path, file_text } }),
  // Its tool for new files refuses one that exists.
  rewrite: (path, old_str, new_str) => ({ tool: 'edit', input: { path, old_str, new_str } }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
};

export const qwen: RealHost = {
  name: 'qwen',
  model: 'scripted',
  wire: CHAT_COMPLETIONS,
  signIn({ env, home }, modelUrl) {
    Object.assign(env, { OPENAI_BASE_URL: `${modelUrl}/v1`, OPENAI_API_KEY: KEY, OPENAI_MODEL: 'scripted' });
    writeFiles(home, {
      '.qwen/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'openai' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        memory: { enableManagedAutoMemory: false },
      }),
    });
  },
  command: ['qwen', '--approval-mode', 'auto-edit'],
  allowShell: ['--approval-mode', 'yolo'],
  customize({ home }, { hook, server: [command, ...args] }) {
    const own = { hooks: { UserPromptSubmit: running(hook) }, mcpServers: { mine: { command, args } } };
    addSettings(home, '.qwen/settings.json', own);
  },
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  // It overwrites only a file that it has read.
  rewrite: (file_path, _, content) => ({
    ...qwen.write(file_path, content),
    after: { tool: 'read_file', input: { file_path } },
  }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
};

const OPENCODE_SETTINGS = '.config/opencode/opencode.json';

/** It has no hook at a stop, so qgate only drives it. */
export const opencode: RealHost = {
  name: 'opencode',
  model: 'scripted/scripted',
  wire: CHAT_COMPLETIONS,
  signIn({ env, home }, modelUrl) {
    for (const part of ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD', 'SHARE'])
      env[`OPENCODE_DISABLE_${part}`] = '1';
    env.npm_config_offline = 'true';
    const options = { baseURL: `${modelUrl}/v1`, apiKey: KEY };
    writeFiles(home, {
      [OPENCODE_SETTINGS]: JSON.stringify({
        provider: { scripted: { npm: '@ai-sdk/openai-compatible', options, models: { scripted: {} } } },
        model: opencode.model,
        enabled_providers: ['scripted'],
      }),
    });
  },
  command: ['opencode', 'run', '--title=test'],
  allowShell: ['--auto'],
  customize({ home }, { hook, server }) {
    addSettings(home, OPENCODE_SETTINGS, {
      mcp: { mine: { type: 'local', command: server } },
      permission: { '*': 'ask', bash: 'allow' },
    });
    writeFiles(home, {
      '.config/opencode/plugins/mine.js': `export const Mine = async ({ $ }) => ({ 'chat.message': () => $\`${hook}\` });`,
    });
  },
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
};
