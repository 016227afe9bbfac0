import type { HookReply } from '../../workflows/turn/hook-event.ts';

/** The reply that Claude Code, Codex and Gemini share. Codex ignores a block that has any other key. */
export function writeDecision({ feedback, context, message }: HookReply, promptEvent: string): object {
  return {
    ...(feedback && { decision: 'block', reason: feedback }),
    ...(context && { hookSpecificOutput: { hookEventName: promptEvent, additionalContext: context } }),
    ...(message && { systemMessage: message }),
  };
}
