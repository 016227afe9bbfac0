import type { Stats, StatsFilter } from '../../insight/stats.ts';
import { summarize } from '../../insight/summarize.ts';
import type { Store } from '../../store/store.ts';

export async function statsOf(store: Store, filter: StatsFilter): Promise<Stats> {
  return summarize(await store.decisions.count(filter));
}
