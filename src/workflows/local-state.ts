import type { Config } from '../config/config.ts';
import type { Store } from '../store/store.ts';
import { DAY_MS } from '../util/time.ts';

const MONTH_MS = 30 * DAY_MS;

/** By folder: a configuration, with a key that says what it was parsed from. */
export const parsedConfigs = (store: Store) =>
  store.records<{ key: string; config: Config }>('parsed-config', MONTH_MS);

/** By `projectKey`: the text of `qgate.yaml` that the person last trusted. */
export const trustedCopies = (store: Store) => store.records<string>('trusted-copy', null);

/** By `projectKey`: the text of `qgate.yaml` that the person was last told is not in use. */
export const trustWarnings = (store: Store) => store.records<string | null>('trust-warning', null);

/** By `projectKey` of a repository: when each host's hook last ran there. */
export const firings = (store: Store) => store.records<Record<string, string>>('firings', null);

/** By session: the requests whose answer its agent has not heard. Knowing of none spares a hook the shared store. */
export const awaitedRequests = (store: Store) => store.records<string[]>('awaited-requests', MONTH_MS);
