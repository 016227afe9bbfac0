import { isAgentName } from '../config/agent.ts';
import type { ReviewConfig } from '../config/schema/review.ts';
import type { Complete, ModelObject } from '../models/completion.ts';
import { createCompletion } from '../models/create-completion.ts';

/** Only `createReviewer` can give a model object to `use`. */
export type Model = NonNullable<ReviewConfig['model']> & { use?: ModelObject };

/** Asks the configured model, be it an API, a model object or an agent program. Its code is loaded at the first call. */
export function completionFor(model: Model): Complete {
  const { use, provider, name, ...settings } = model;
  if (use) return createCompletion({ use, temperature: settings.temperature });
  if (!isAgentName(provider)) return createCompletion({ ...settings, provider, name: name ?? '' });
  return async (request) => {
    const { agentCompletion } = await import('../agents/agent-completion.ts');
    return agentCompletion(provider, name)(request);
  };
}
