import type { Night, NightSummary, NightTask, TaskState } from '../../decision/night.ts';
import { ConfigError } from '../../errors.ts';
import { isRoot } from '../../git/find-root.ts';
import { toText } from '../../git/raw-path.ts';
import { untilRefsMove } from '../../git/until-refs-move.ts';
import { Worktree } from '../../git/worktree.ts';
import { type GreenBranch, listGreenBranches } from '../../guard/green-branches.ts';
import { isAlive } from '../../process/claims.ts';
import type { Store } from '../../store/store.ts';
import { isHeld } from '../merge/waiting-branches.ts';
import { type NightRecord, nightRecords, type TaskRow } from './night-records.ts';

/** The nights of every repository on this machine, newest first. */
export function listNights(store: Store): NightSummary[] {
  const records = [...nightRecords(store).where('at').values()];
  return records.sort((one, other) => Date.parse(other.at) - Date.parse(one.at)).map(summaryOf);
}

export async function findNight(store: Store, id: string): Promise<Night> {
  const record = nightRecords(store).get(id);
  if (!record)
    throw new ConfigError(`There is no night "${id}". One is kept for 30 days, on the machine that ran it.`);
  const summary = summaryOf(record);
  const waiting = unmergedBranches(record.root);
  const isAsked = record.tasks.some(({ ending }) => ending?.approval);
  const requests = isAsked ? await store.approvals.summaries({ sinceMs: Date.parse(record.at) }) : [];

  const tasks = record.tasks.map((row): NightTask => {
    const { title, run, ending } = row;
    const request = requests.find((each) => each.id === ending?.approval);
    // Approving a parked change makes its branch, in a run of its own.
    const green = waiting.find((each) =>
      request?.status === 'approved' ? each.branch === request.branch : each.id === run,
    );
    return {
      title,
      state: stateOf(row, summary.isRunning),
      run,
      reason: ending?.reason,
      durationMs: ending?.durationMs,
      branch: green?.branch ?? ending?.branch,
      toMerge: green?.id,
      request: request && { id: request.id, status: request.status },
    };
  });
  return { ...summary, tasks };
}

function summaryOf({ claim, tasks, ...night }: NightRecord): NightSummary {
  const isRunning = claim !== undefined && isAlive(claim);
  return { ...night, isRunning, states: tasks.map((row) => stateOf(row, isRunning)) };
}

function stateOf({ run, ending }: TaskRow, isNightRunning: boolean): TaskState {
  if (ending) return ending.outcome;
  if (run === undefined) return 'not-started';
  return isNightRunning ? 'running' : 'killed';
}

/** A page asks every two seconds, so unlike `listWaiting` this takes two calls of git while nothing moves, and changes nothing. */
function unmergedBranches(root: string | null): GreenBranch[] {
  if (root === null || !isRoot(root)) return [];
  const worktree = Worktree.at(root);
  const format = '--format=%(refname:lstrip=2) %(objectname)';
  const listed = worktree.ask(['for-each-ref', '--no-merged=HEAD', format, 'refs/heads']);
  if (!listed) return [];
  const tips = new Map(
    toText(listed)
      .split('\n')
      .map((row) => row.split(' ') as [string, string]),
  );
  // Once a branch is deleted, a later run may take its name.
  const latest = new Map(listGreenBranches(worktree).map((green) => [green.branch, green]));
  return [...latest.values()].filter((green) => {
    const tip = tips.get(green.branch);
    return tip && !untilRefsMove(root, `holds ${green.id} at ${tip}`, (each) => isHeld(each, green, tip));
  });
}
