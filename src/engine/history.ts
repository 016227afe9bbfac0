import type { Decision } from '../decision/decision.ts';
import { ConfigError } from '../errors.ts';
import { findRoot } from '../git/find-root.ts';
import type { DecisionFilter } from '../store/decision-log.ts';
import { withStore } from './job.ts';

interface HistoryOptions extends Omit<DecisionFilter, 'project'> {
  cwd: string;
  /** Whether to look beyond the repository that holds `cwd`. */
  all?: boolean;
}

/** Past decisions, newest first. Outside a repository, or for a session, those of every project. */
export function listDecisions({ cwd, all, ...filter }: HistoryOptions): Promise<Decision[]> {
  const project = all || filter.session !== undefined ? undefined : (findRoot(cwd) ?? undefined);
  return withStore((store) => store.decisions.list({ ...filter, project }));
}

export async function findDecision(idOrPrefix: string): Promise<Decision> {
  const [decision, rival] = await withStore((store) => store.decisions.findByPrefix(idOrPrefix));
  if (!decision) throw new ConfigError(`There is no decision "${idOrPrefix}". \`qgate log\` lists them.`);
  if (rival) throw new ConfigError(`Several decisions start with "${idOrPrefix}". Give more of the id.`);
  return decision;
}
