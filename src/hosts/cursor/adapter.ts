import { type HostAdapter, PROMPT_TIMEOUT_MS } from '../host.ts';
import { eventNameOf, sessionOf, textOf } from '../protocol.ts';

export const cursor: HostAdapter = {
  read(payload) {
    const origin = { host: 'cursor', session: sessionOf(payload.conversation_id), ...workspaceOf(payload) };
    switch (eventNameOf(payload)) {
      case 'beforeSubmitPrompt':
        return { ...origin, type: 'prompt', prompt: textOf(payload.prompt) ?? '' };
      case 'afterAgentResponse':
        return { ...origin, type: 'answer', answer: textOf(payload.text) ?? '' };
      case 'stop':
        // A follow-up would restart an agent that the person has just stopped.
        return payload.status === 'aborted' || payload.status === 'error'
          ? null
          : { ...origin, type: 'stop' };
      default:
        return null;
    }
  },
  // Cursor has no field for the person that does not also refuse the prompt. It logs our stderr.
  write({ feedback }, event) {
    if (event?.type === 'prompt') return { continue: true };
    return feedback ? { followup_message: feedback } : {};
  },
  // Cursor does not document its time-out, so the shortest of any host is assumed.
  defaultTimeoutMs: PROMPT_TIMEOUT_MS,
  runsHooksBesideSettings: true,
};

/** The agent can edit any folder of the workspace. A project's hooks run in its root, which then comes first. */
function workspaceOf({ workspace_roots }: Record<string, unknown>) {
  const listed: unknown[] = Array.isArray(workspace_roots) ? workspace_roots : [];
  const roots = listed.flatMap((root) => textOf(root) || []);
  const here = process.cwd();
  const cwd = roots.includes(here) ? here : (roots[0] ?? here);
  return { cwd, ...(roots.length > 1 && { otherFolders: roots.filter((root) => root !== cwd) }) };
}
