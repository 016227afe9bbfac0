import { ConfigError } from '../../errors.ts';
import type { HostAdapter } from '../host.ts';

/** Reads what `plugins/hermes` sends. The plugin takes qgate's reply as it is. */
export const hermes: HostAdapter = {
  read(payload) {
    const text = (key: string): string => {
      const value = payload[key];
      if (typeof value === 'string') return value;
      throw new ConfigError(`Hermes's plugin sent no "${key}". Run \`qgate init --host hermes\` again.`);
    };
    const turn = { host: 'hermes', session: text('session'), cwd: text('cwd') };
    switch (text('hook')) {
      case 'pre_llm_call':
        return { ...turn, type: 'prompt', prompt: text('prompt') };
      case 'pre_verify':
        return { ...turn, type: 'verify' };
      case 'transform_llm_output':
        return { ...turn, type: 'deliver', answer: text('answer') };
      case 'post_llm_call':
        return { ...turn, type: 'delivered' };
      default:
        return null;
    }
  },
  write: (reply) => reply,
  defaultTimeoutMs: 30_000,
};
