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
};
