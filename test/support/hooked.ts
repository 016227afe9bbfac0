import { createProject } from './project.ts';

/** A trusted project, and the hooks of one session in it as Claude Code would call them. */
export async function createHookedProject(config: object, files?) {
  const project = createProject(config, files);
  await project.qgate(['trust']);
  const hook = async (payload, { args = [], env } = {}) => {
    const input = JSON.stringify({ session_id: 's', cwd: project.path, ...payload });
    return (await project.qgate(['hook', 'claude', ...args], { input, env })).json();
  };
  return {
    ...project,
    prompt: (prompt = 'Thanks!', payload = {}) =>
      hook({ hook_event_name: 'UserPromptSubmit', prompt, ...payload }),
    stop: (answer = 'Done.', payload = {}, options = {}) =>
      hook({ hook_event_name: 'Stop', last_assistant_message: answer, ...payload }, options),
    /** Oldest first. */
    decisions: async () => (await project.qgate(['log', '--all', '--json'])).json().toReversed(),
    async outcomes() {
      return (await this.decisions()).map(({ outcome }) => outcome);
    },
  };
}
