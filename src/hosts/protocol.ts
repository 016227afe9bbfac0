import { isRecord } from '../util/collections.ts';
import type { HookEvent, HookReply } from '../workflows/turn/hook-event.ts';

/** The background tasks that end by themselves and may be editing. A shell may be a server, which never ends. */
const SUBAGENT_TASKS = ['subagent', 'workflow'];

/** The events of Claude Code, which other hosts have adopted. */
export function readHookEvent(host: string, payload: Record<string, unknown>): HookEvent | null {
  const name = eventNameOf(payload);
  const origin = originOf(host, payload);
  const answer = textOf(payload.last_assistant_message);
  const background = backgroundOf(payload);
  // A subagent shares its parent's session.
  const agent = textOf(payload.agent_id);
  if (agent) {
    if (name === 'SubagentStart') return { ...origin, type: 'subagent-start', agent };
    if (name !== 'SubagentStop') return null;
    return { ...origin, type: 'subagent-stop', agent, answer, resumesParent: background !== undefined };
  }
  switch (name) {
    case 'UserPromptSubmit': {
      const prompt = textOf(payload.prompt) ?? '';
      const isNotification = prompt.startsWith('<task-notification>') || undefined;
      return { ...origin, type: 'prompt', prompt, isNotification };
    }
    case 'Stop':
      return { ...origin, type: 'stop', answer, background };
    default:
      return null;
  }
}

function backgroundOf({ background_tasks: tasks }: Payload) {
  if (!Array.isArray(tasks)) return undefined;
  const live = tasks
    .filter(isRecord)
    .filter(({ status = 'running' }) => status === 'running' || status === 'pending');
  return {
    hasTasks: live.length > 0,
    hasSubagents: live.some(({ type }) => SUBAGENT_TASKS.includes(`${type}`)),
  };
}

/** The reply that most hosts share. Codex ignores a block that has any other key. */
export function writeHookReply({ feedback, context, message }: HookReply, promptEvent: string): object {
  return {
    ...(feedback && { decision: 'block', reason: feedback }),
    ...(context && { hookSpecificOutput: { hookEventName: promptEvent, additionalContext: context } }),
    ...(message && { systemMessage: message }),
  };
}

type Payload = Record<string, unknown>;

/** Hosts add, drop and null their fields between versions, so anything but text counts as absent. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function eventNameOf(payload: Payload): string {
  const name = textOf(payload.hook_event_name);
  if (!name) throw new Error('The payload has no hook_event_name.');
  return name;
}

export function sessionOf(id: unknown): string {
  return textOf(id) || 'unnamed';
}

/** The host, session and folder of an event, in the fields that most hosts share. */
export function originOf(host: string, payload: Payload) {
  return { host, session: sessionOf(payload.session_id), cwd: textOf(payload.cwd) || process.cwd() };
}
