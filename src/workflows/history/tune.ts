import { existsSync } from 'node:fs';
import { locateProject } from '../../config/locate.ts';
import { loadConfig } from '../../pipeline/job.ts';
import { policyFor } from '../../review/review-policy.ts';
import { proposeThresholds, type Tuning } from '../../stats/propose-thresholds.ts';
import type { Store } from '../../store/store.ts';
import { type HistoryOptions, scopeOf } from './history.ts';

/** Proposes thresholds against those of the project asked about or, if it is not on this machine, of `cwd`. */
export async function tune(store: Store, options: HistoryOptions): Promise<Tuning> {
  const { cwd, project } = options;
  const config = await loadConfig(locateProject(project && existsSync(project) ? project : cwd), store);
  const labelled = await store.decisions.labelled(scopeOf(options));
  return proposeThresholds(labelled, (taskType) => policyFor(config, taskType));
}
