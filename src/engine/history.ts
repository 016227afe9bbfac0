import type { Decision } from '../decision/decision.ts';
import { ConfigError } from '../errors.ts';
import { findRoot } from '../git/find-root.ts';
import { withStore } from './job.ts';

interface HistoryOptions {
  cwd: string;
  /** Whether to look beyond the repository that holds `cwd`. */
  all: boolean;
  limit: number;
}

/** Past decisions, newest first. Outside a repository, those of every project. */
export function listDecisions({ cwd, all, limit }: HistoryOptions): Promise<Decision[]> {
  const project = all ? undefined : (findRoot(cwd) ?? undefined);
  return withStore((store) => store.decisions.list({ project, limit }));
}

export async function findDecision(idOrPrefix: string): Promise<Decision> {
  const [decision, rival] = await withStore((store) => store.decisions.findByPrefix(idOrPrefix));
  if (!decision) throw new ConfigError(`There is no decision "${idOrPrefix}". \`qgate log\` lists them.`);
  if (rival) throw new ConfigError(`Several decisions start with "${idOrPrefix}". Give more of the id.`);
  return decision;
}
