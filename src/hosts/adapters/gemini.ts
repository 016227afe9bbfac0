import type { HostAdapter } from '../host.ts';
import { eventNameOf, originOf, textOf } from './fields.ts';
import { writeDecision } from './write-decision.ts';

export const gemini: HostAdapter = {
  read(payload) {
    const prompt = textOf(payload.prompt);
    switch (eventNameOf(payload)) {
      case 'BeforeAgent':
        return { ...originOf('gemini', payload), type: 'prompt', prompt: prompt ?? '' };
      case 'AfterAgent': {
        const answer = textOf(payload.prompt_response);
        return { ...originOf('gemini', payload), type: 'stop', answer, isCumulative: true, prompt };
      }
      default:
        return null;
    }
  },
  write: (reply) => writeDecision(reply, 'BeforeAgent'),
  defaultTimeoutMs: 60_000,
};
