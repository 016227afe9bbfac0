import { isAgentName } from '../config/agent.ts';
import type { ReviewConfig } from '../config/schema/review.ts';
import type { Complete } from '../models/completion.ts';
import { createCompletion } from '../models/create-completion.ts';

export type Model = NonNullable<ReviewConfig['model']>;

/** Asks the configured model, be it an API or an agent program. Its code is loaded at the first call. */
export function completionFor(model: Model): Complete {
  const { provider, name } = model;
  if (!isAgentName(provider)) return createCompletion({ ...model, provider, name: name ?? '' });
  return async (request) => {
    const { agentCompletion } = await import('../agents/agent-completion.ts');
    return agentCompletion(provider, name)(request);
  };
}
