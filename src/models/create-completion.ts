import type { Complete, ModelSettings } from './completion.ts';

/** Costs nothing until it is called, so a turn that needs no critic loads no model code. */
export function createCompletion(model: ModelSettings): Complete {
  let connecting: Promise<Complete> | undefined;
  return async (request) => {
    connecting ??= import('./connect.ts').then(({ connect }) => connect(model));
    return (await connecting)(request);
  };
}
