import { onTestFinished } from 'vitest';

type CleanUp = () => void | Promise<void>;

let collected: CleanUp[] | null = null;

/** Runs when the test ends, or later for what is made inside `collectingCleanUps`. */
export function cleanUp(action: CleanUp) {
  if (collected) collected.push(action);
  else onTestFinished(action);
}

/** Lets what `make` starts outlive a test: its clean-ups go to the list, for the caller to run. */
export async function collectingCleanUps<Made>(list: CleanUp[], make: () => Promise<Made>) {
  collected = list;
  try {
    return await make();
  } finally {
    collected = null;
  }
}
