import type { HostAdapter } from '../host.ts';
import { eventNameOf, originOf, textOf } from '../protocol.ts';

export const copilot: HostAdapter = {
  read(payload) {
    // Claude Code's hook at a subagent's start gets a payload of another form, which names no event.
    if ('sessionId' in payload && 'agent_id' in payload) return null;
    const name = eventNameOf(payload);
    if (name !== 'UserPromptSubmit' && name !== 'Stop') return null;
    const origin = { ...originOf('copilot', payload), id: textOf(payload.timestamp) };

    // A subagent has a session of its own, with a prompt and a stop. Not every kind fires the events for subagents.
    const agent = textOf(payload.agent_id);
    if (agent) {
      const inParent = { ...origin, session: textOf(payload.parent_agent_id) || origin.session, agent };
      return name === 'Stop'
        ? { ...inParent, type: 'subagent-stop', resumesParent: true }
        : { ...inParent, type: 'subagent-start' };
    }
    if (name === 'Stop') return { ...origin, type: 'stop' };
    const prompt = textOf(payload.prompt) ?? '';
    const isNotification = prompt.startsWith('<system_notification>') || undefined;
    return { ...origin, type: 'prompt', prompt, isNotification };
  },
  completeStop: async (payload) => (await import('./transcript.ts')).completeStop(payload),
  // Copilot has no field for the person.
  write: ({ feedback, context }) => ({
    ...(feedback && { decision: 'block', reason: feedback }),
    ...(context && { additionalContext: context }),
  }),
  defaultTimeoutMs: 30_000,
  // Copilot sets both variables for a hook, and neither for its shell, in which Claude Code itself may be running.
  isRunningHookOf(host) {
    const { COPILOT_PROJECT_DIR, CLAUDE_PROJECT_DIR } = process.env;
    return host === 'claude' && !!COPILOT_PROJECT_DIR && COPILOT_PROJECT_DIR === CLAUDE_PROJECT_DIR;
  },
  // A hook gets Claude Code's name for each tool that has one.
  tools: {
    readOnly: [
      'AskUserQuestion',
      'Glob',
      'Grep',
      'Read',
      'TodoWrite',
      'WebFetch',
      'WebSearch',
      'fetch_copilot_cli_documentation',
      'list_agents',
      'list_bash',
      'report_intent',
    ],
    editing: ['Edit', 'Write'],
  },
};
