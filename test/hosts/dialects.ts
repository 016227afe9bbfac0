// How each host speaks, written apart from the adapters so that the two can disagree.

import { beforeEach } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';

// These would lead past the temporary home, to someone's real settings.
beforeEach(() => {
  for (const name of Object.keys(process.env)) {
    if (/^(CLAUDE|CODEX|COPILOT|GEMINI|HERMES|QWEN)_/.test(name)) delete process.env[name];
  }
});

const decisions = {
  quietPrompt: {},
  block: (reason: unknown) => ({ decision: 'block', reason }),
  notice: (systemMessage: unknown) => ({ systemMessage }),
};

const claudeLike = {
  ...decisions,
  events: ['UserPromptSubmit', 'PreToolUse', 'SubagentStart', 'SubagentStop', 'Stop'],
  prompt: (cwd: string, prompt: string) => ({
    session_id: 's',
    cwd,
    hook_event_name: 'UserPromptSubmit',
    prompt,
  }),
  stop: (cwd: string, answer: string | null) => [
    {
      session_id: 's',
      cwd,
      hook_event_name: 'Stop',
      stop_hook_active: false,
      last_assistant_message: answer,
    },
  ],
};

const cursorEvent = (cwd: string, name: string, fields: object) => ({
  conversation_id: 's',
  cursor_version: '3.0.0',
  workspace_roots: [cwd],
  hook_event_name: name,
  ...fields,
});

let copilotTimeMs = Date.UTC(2026, 0);

/** Each event of Copilot's has a time of its own. */
const copilotEvent = (cwd: string, name: string) => ({
  session_id: 's',
  cwd,
  hook_event_name: name,
  timestamp: new Date(++copilotTimeMs).toISOString(),
});

function copilotStop(cwd: string, content: string | null) {
  const stop = copilotEvent(cwd, 'Stop');
  const events = [
    { type: 'assistant.message', data: { content: 'An earlier answer.', toolRequests: [] } },
    { type: 'user.message' },
    { type: 'assistant.message', data: { content, toolRequests: [] } },
    { type: 'assistant.message', agentId: 'a', data: { content: "A subagent's report.", toolRequests: [] } },
    { type: 'hook.start', timestamp: stop.timestamp },
  ];
  const folder = temporaryFolder({
    'events.jsonl': events.map((event) => `${JSON.stringify(event)}\n`).join(''),
  });
  return [{ ...stop, stop_reason: 'end_turn', transcript_path: `${folder}/events.jsonl` }];
}

export const DIALECTS = {
  claude: { ...claudeLike, file: '.claude/settings.json' },
  codex: { ...claudeLike, file: '.codex/hooks.json', rejectsByteOrderMark: true },
  qwen: { ...claudeLike, file: '.qwen/settings.json', timeoutUnitMs: 1 },
  copilot: {
    ...decisions,
    file: '.github/hooks/qgate.json',
    version: 1,
    events: ['UserPromptSubmit', 'PreToolUse', 'Stop'],
    notice: () => ({}),
    prompt: (cwd: string, prompt: string) => ({ ...copilotEvent(cwd, 'UserPromptSubmit'), prompt }),
    stop: copilotStop,
  },
  gemini: {
    ...decisions,
    file: '.gemini/settings.json',
    timeoutUnitMs: 1,
    rejectsByteOrderMark: true,
    events: ['BeforeAgent', 'BeforeTool', 'AfterAgent'],
    prompt: (cwd: string, prompt: string) => ({
      session_id: 's',
      cwd,
      hook_event_name: 'BeforeAgent',
      prompt,
    }),
    stop: (cwd: string, answer: string | null) => [
      { session_id: 's', cwd, hook_event_name: 'AfterAgent', prompt: 'Go on.', prompt_response: answer },
    ],
  },
  cursor: {
    file: '.cursor/hooks.json',
    version: 1,
    events: ['beforeSubmitPrompt', 'afterAgentResponse', 'stop'],
    quietPrompt: { continue: true },
    block: (followup_message: unknown) => ({ followup_message }),
    notice: () => ({}),
    prompt: (cwd: string, prompt: string) => cursorEvent(cwd, 'beforeSubmitPrompt', { prompt }),
    stop: (cwd: string, text: string | null) => [
      cursorEvent(cwd, 'afterAgentResponse', { text }),
      cursorEvent(cwd, 'stop', { status: 'completed', loop_count: 0 }),
    ],
  },
};

export const HOST_NAMES = Object.keys(DIALECTS) as (keyof typeof DIALECTS)[];
