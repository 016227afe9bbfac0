import { appendFileSync, readFileSync } from 'node:fs';
import { writeFiles } from '../../../support/folder.ts';
import { copilot, qwen } from './chat-hosts.ts';
import { KEY, type RealHost, running } from './real-host.ts';

export const claude: RealHost = {
  name: 'claude',
  model: 'opus',
  wire: {
    route: /^\/v1\/messages(\?|$)/,
    events(step, id) {
      const usage = { input_tokens: 1, output_tokens: 1 };
      const [content_block, delta, stop_reason] =
        'say' in step
          ? [{ type: 'text', text: '' }, { type: 'text_delta', text: step.say }, 'end_turn']
          : [
              { type: 'tool_use', id: `toolu_${id}`, name: step.tool, input: {} },
              { type: 'input_json_delta', partial_json: JSON.stringify(step.input) },
              'tool_use',
            ];
      const message = { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
      return [
        { type: 'message_start', message },
        { type: 'content_block_start', index: 0, content_block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason }, usage },
        { type: 'message_stop' },
      ];
    },
  },
  signIn({ env }, modelUrl) {
    Object.assign(env, {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    });
  },
  command: ['claude', '-p', '--permission-mode', 'acceptEdits'],
  allowShell: ['--allowedTools', 'Bash', '--add-dir', '/var/tmp'],
  customize({ home }, { hook, server: [command, ...args] }) {
    writeFiles(home, {
      '.claude/settings.json': JSON.stringify({ hooks: { UserPromptSubmit: running(hook) } }),
      '.claude.json': JSON.stringify({ mcpServers: { mine: { command, args } } }),
    });
  },
  write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
};

export const codex: RealHost = {
  name: 'codex',
  model: 'gpt-6.2-sol',
  wire: {
    route: /^\/v1\/responses$/,
    events(step, id) {
      const item =
        'say' in step
          ? { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: step.say }] }
          : {
              type: 'function_call',
              call_id: id,
              name: step.tool,
              namespace: step.namespace,
              arguments: JSON.stringify(step.input),
            };
      return [
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id } },
      ];
    },
  },
  signIn({ env, home, path }, modelUrl) {
    env.SCRIPTED_KEY = KEY;
    writeFiles(home, {
      '.codex/config.toml': `model = "scripted"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "${modelUrl}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
[projects."${path}"]
trust_level = "trusted"
`,
    });
  },
  command: ['codex', 'exec', '--sandbox', 'workspace-write', '--dangerously-bypass-hook-trust', '-'],
  allowShell: ['--sandbox', 'danger-full-access'],
  trustHooks: ['--dangerously-bypass-hook-trust'],
  customize({ home }, { hook, server: [command, ...args] }) {
    writeFiles(home, { '.codex/hooks.json': JSON.stringify({ hooks: { UserPromptSubmit: running(hook) } }) });
    appendFileSync(
      `${home}/.codex/config.toml`,
      `[mcp_servers.mine]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\n`,
    );
  },
  write: (path, content) => codex.shell(`printf %s '${content}' > '${path}'`),
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd, login: false } }),
};

const gemini: RealHost = {
  name: 'gemini',
  model: 'gemini-2.5-pro',
  wire: {
    route: /:streamGenerateContent/,
    events(step) {
      const part =
        'say' in step ? { text: step.say } : { functionCall: { name: step.tool, args: step.input } };
      return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
    },
  },
  signIn({ env, home, path }, modelUrl) {
    Object.assign(env, { GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_API_KEY: KEY });
    writeFiles(home, {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        model: { name: 'gemini-2.5-flash' },
      }),
      '.gemini/trustedFolders.json': JSON.stringify({ [path]: 'TRUST_FOLDER' }),
    });
  },
  command: ['gemini', '--approval-mode', 'auto_edit'],
  allowShell: ['--approval-mode', 'yolo'],
  customize({ home }, { hook, server: [command, ...args] }) {
    const settings = JSON.parse(readFileSync(`${home}/.gemini/settings.json`, 'utf8'));
    const own = { hooks: { BeforeAgent: running(hook) }, mcpServers: { mine: { command, args } } };
    writeFiles(home, { '.gemini/settings.json': JSON.stringify({ ...settings, ...own }) });
  },
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
};

/** Those that take hooks from a file of settings. */
export const REAL_HOSTS = [claude, codex, gemini, copilot, qwen];
