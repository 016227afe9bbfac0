import type { Complete, ModelObject, ModelSettings } from './completion.ts';

/** Costs nothing until it is called, so a turn that needs no critic loads no model code. */
export function createCompletion(
  model: ModelSettings | { use: ModelObject; temperature?: number },
): Complete {
  let connecting: Promise<Complete> | undefined;
  return async (request) => {
    connecting ??=
      'use' in model
        ? import('./connect-object.ts').then(({ connectObject }) =>
            connectObject(model.use, model.temperature),
          )
        : import('./connect.ts').then(({ connect }) => connect(model));
    return (await connecting)(request);
  };
}
