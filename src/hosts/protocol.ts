import type { HookEvent, HookReply } from '../workflows/turn/hook-event.ts';

/** The events of Claude Code, which Codex has adopted. */
export function readHookEvent(host: string, payload: Record<string, unknown>): HookEvent | null {
  const name = eventNameOf(payload);
  // A subagent shares its parent's session. Its work is judged when the parent stops.
  if (payload.agent_id) return null;
  switch (name) {
    case 'UserPromptSubmit':
      return { ...originOf(host, payload), type: 'prompt', prompt: textOf(payload.prompt) ?? '' };
    // A stop is judged even while background tasks run, or a server left running would put off the gates for ever.
    case 'Stop':
      return { ...originOf(host, payload), type: 'stop', answer: textOf(payload.last_assistant_message) };
    default:
      return null;
  }
}

/** The reply that Claude Code, Codex and Gemini share. Codex ignores a block that has any other key. */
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

/** The host, session and folder of an event, in the fields that Claude Code, Codex and Gemini share. */
export function originOf(host: string, payload: Payload) {
  return { host, session: sessionOf(payload.session_id), cwd: textOf(payload.cwd) || process.cwd() };
}
