import type { HookEvent } from '../../workflows/turn/hook-event.ts';
import { eventNameOf, originOf, textOf } from './fields.ts';

/** The events of Claude Code, which Codex has adopted. */
export function readTurn(host: string, payload: Record<string, unknown>): HookEvent | null {
  const name = eventNameOf(payload);
  // A subagent shares its parent's session. Its work is judged when the parent stops.
  if (payload.agent_id) return null;
  switch (name) {
    case 'UserPromptSubmit':
      return { ...originOf(host, payload), type: 'prompt', prompt: textOf(payload.prompt) ?? '' };
    // Also with tasks in the background: a server that is left running would put off the gates for ever.
    case 'Stop':
      return { ...originOf(host, payload), type: 'stop', answer: textOf(payload.last_assistant_message) };
    default:
      return null;
  }
}
