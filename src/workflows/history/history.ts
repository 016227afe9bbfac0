import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { locateProject } from '../../config/locate.ts';
import type { Decision, Label } from '../../decision/decision.ts';
import { ConfigError } from '../../errors.ts';
import { findRoot } from '../../git/find-root.ts';
import { loadConfig, projectPath } from '../../pipeline/job.ts';
import { policyFor } from '../../review/review-policy.ts';
import { proposeThresholds, type Tuning } from '../../stats/propose-thresholds.ts';
import type { Stats } from '../../stats/stats.ts';
import { summarize } from '../../stats/summarize.ts';
import type { Scope } from '../../store/select-decisions.ts';
import type { Store } from '../../store/store.ts';
import { Calendar } from '../../util/calendar.ts';

/** How a person narrows the history. */
export interface HistoryOptions {
  cwd: string;
  /** Whether to look beyond the repository that holds `cwd`. */
  all?: boolean;
  /** A folder in another project. */
  project?: string;
  session?: string;
  since?: number;
  until?: number;
}

/** The repository that holds `cwd`. Outside one, or for a session, every project. */
export function scopeOf({ cwd, all, project, session, since, until }: HistoryOptions): Scope {
  if (since !== undefined && until !== undefined && since >= until)
    throw new ConfigError('--since is not before --until, so no time lies between them. Swap or widen them.');
  const scope = { session, sinceMs: since, untilMs: until };
  if (project !== undefined) return { ...scope, project: projectAt(resolve(cwd, project)) };
  return all || session !== undefined || findRoot(cwd) === null
    ? scope
    : { ...scope, project: projectAt(cwd) };
}

export async function findDecision(store: Store, idOrPrefix: string): Promise<Decision> {
  const [decision, rival] = await store.decisions.findByPrefix(idOrPrefix);
  if (!decision) throw new ConfigError(`There is no decision "${idOrPrefix}". \`qgate log\` lists them.`);
  if (rival) throw new ConfigError(`Several decisions start with "${idOrPrefix}". Give more of the id.`);
  return decision;
}

/** A project may have been removed, or be on another machine. */
function projectAt(path: string): string {
  if (!existsSync(path)) return path;
  const folder = realpathSync(path);
  return projectPath({ root: findRoot(folder), folder });
}

/** Records whether the work behind a decision was in fact good. A later label replaces an earlier one, and null clears it. */
export async function labelDecision(
  store: Store,
  idOrPrefix: string,
  label: Label | null,
): Promise<Decision> {
  const { label: _earlier, ...decision } = await findDecision(store, idOrPrefix);
  await store.decisions.label(decision.id, label);
  return label ? { ...decision, label } : decision;
}

export async function statsOf(store: Store, scope: Scope, calendar = new Calendar('UTC')): Promise<Stats> {
  return summarize(await store.decisions.count(scope, calendar), scope, calendar);
}

/** Proposes thresholds against those of the project asked about or, if it is not on this machine, of `cwd`. */
export async function tune(store: Store, options: HistoryOptions): Promise<Tuning> {
  const { cwd, project } = options;
  const config = await loadConfig(locateProject(project && existsSync(project) ? project : cwd), store);
  const labelled = await store.decisions.labelled(scopeOf(options));
  return proposeThresholds(labelled, (taskType) => policyFor(config, taskType));
}
