import { treeOfFiles } from '../../git/save-snapshot.ts';
import { Worktree } from '../../git/worktree.ts';
import { combine, type Findings } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { notChecked, reasonNotToCheck, runProjectGates } from '../../pipeline/stages/gates.ts';
import { checkIntegrity } from '../../pipeline/stages/integrity.ts';
import { type Assignment, EMPTY_CHANGE, startAgent } from './assignment.ts';
import { gatesNeedingStart, measureStart } from './measure-start.ts';

/** Outside `enforce`, the tree is left as the agent made it. */
export async function runObserved(job: Job, assignment: Assignment, root: string): Promise<Findings> {
  const { gates } = assignment;
  const worktree = Worktree.open(root);
  const obstacle = reasonNotToCheck(job);
  const start = await measureStart(job, obstacle ? [] : gatesNeedingStart(job, gates), treeOfFiles(worktree));
  const fromTree = treeOfFiles(worktree);

  const agentFailure = await startAgent(job, assignment);
  if (agentFailure) return agentFailure;
  const toTree = treeOfFiles(worktree);
  if (obstacle || toTree === fromTree) return notChecked(gates, obstacle ?? EMPTY_CHANGE);

  const pastOf = ({ name }: { name: string }) => start.get(name);
  const { findings, measurements } = await runProjectGates(job, gates, { pastOf });
  return combine(findings, {
    issues: checkIntegrity(job, { fromTree, toTree, gates, pastOf, measurements }),
  });
}
