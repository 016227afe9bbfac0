import type { Config } from '../config/config.ts';
import type { Texts } from '../decision/decision.ts';
import type { TestedChange } from '../decision/evidence.ts';
import { withoutMiddle } from '../process/plain-text.ts';
import { withoutSecretsInText } from '../process/secrets.ts';
import type { Store } from '../store/store.ts';
import { DAY_MS } from '../util/time.ts';
import { keepsText, MOST_TEXT_CHARACTERS } from './job.ts';

const DEFAULT_LIFETIME_MS = 30 * DAY_MS;

/** What stays on this machine of the work behind a decision. Its diff is made from the trees when someone asks. */
export interface KeptWork extends Texts {
  changes: TestedChange[];
}

/** By the decision's id. */
export function keptWork(store: Store, config?: Config) {
  return store.records<KeptWork>('work', config?.history?.keepText || DEFAULT_LIFETIME_MS);
}

/** As much of the texts as the settings let qgate keep, without the secrets in them. */
export function textsToKeep(config: Config | undefined, { turn, prompt, answer }: Texts = {}): Texts {
  if (!config || !keepsText(config)) return { turn };
  const bounded = (text: string | undefined) =>
    text ? withoutMiddle(withoutSecretsInText(text), MOST_TEXT_CHARACTERS) : undefined;
  return { turn, prompt: bounded(prompt), answer: bounded(answer) };
}
