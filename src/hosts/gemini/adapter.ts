import type { HostAdapter } from '../host.ts';
import { eventNameOf, originOf, textOf, writeHookReply } from '../protocol.ts';

/** What Gemini sends in place of an empty answer. The turn's later answers do not start with it. */
const NO_ANSWER = '[no response text]';

export const gemini: HostAdapter = {
  read(payload) {
    const prompt = textOf(payload.prompt);
    switch (eventNameOf(payload)) {
      case 'BeforeAgent':
        return { ...originOf('gemini', payload), type: 'prompt', prompt: prompt ?? '' };
      case 'AfterAgent': {
        const answer = payload.prompt_response === NO_ANSWER ? '' : textOf(payload.prompt_response);
        return { ...originOf('gemini', payload), type: 'stop', answer, isCumulative: true, prompt };
      }
      default:
        return null;
    }
  },
  write: (reply) => writeHookReply(reply, 'BeforeAgent'),
  defaultTimeoutMs: 60_000,
  tools: {
    readOnly: [
      'ask_user',
      'enter_plan_mode',
      'glob',
      'google_web_search',
      'grep_search',
      'list_background_processes',
      'list_directory',
      'read_background_output',
      'read_file',
      'read_many_files',
      'search_file_content',
      'update_topic',
      'web_fetch',
      'write_todos',
    ],
    editing: ['replace', 'write_file'],
  },
};
