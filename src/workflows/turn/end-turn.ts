import { existsSync } from 'node:fs';
import { loadConfig } from '../../pipeline/job.ts';
import { isTrusted, locateTrusted } from '../setup/trusted-projects.ts';
import type { HookReply } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';
import type { StopEvent } from './stop.ts';
import type { Trees } from './trees.ts';
import type { Prints, TurnState } from './turn-state.ts';
import { withTree } from './with-tree.ts';

/** Finds out whether a turn left anything to check, and loads the code that checks only if it did. */
export async function endTurn(job: HookJob, event: StopEvent, trees: Trees): Promise<HookReply> {
  if (event.type === 'delivered' && !job.turn?.isOpen) return {};
  const turn = { ...(job.turn ?? (await unseenTurn(job, event))), isOpen: true };

  const prints: Prints = {};
  const changed: HookJob[] = [];
  for (const each of await projectsOf(job, turn)) {
    const print = await trees.printOf(each.project);
    prints[each.project.folder] = print;
    turn.start = withTree(turn.start, each.project.folder, print);
    if (hasChanged(each, print, turn.start)) changed.push(each);
  }

  if (changed.length > 0 || (turn.question && event.type !== 'verify')) {
    // If this hook is ended before it has judged, the next stop finds the work.
    job.save(turn);
    const { judgeStop } = await import('./judge-stop.ts');
    return judgeStop(job, { event, turn, trees, prints, changed });
  }
  if (event.type !== 'verify') job.save({ start: prints, sketches: turn.sketches, isOpen: false });
  return {};
}

/** Hooks that were installed in mid-session know no start, so any tree counts as changed. */
async function unseenTurn(job: HookJob, event: StopEvent): Promise<TurnState> {
  const prompt = event.type === 'stop' ? event.prompt : undefined;
  const question =
    prompt === undefined ? undefined : (await import('./begin-turn.ts')).questionOf(job, prompt);
  return { start: {}, isOpen: true, question };
}

/** Where the agent is, and where else it has been in this turn, such as a linked worktree. */
async function projectsOf(job: HookJob, { start }: TurnState): Promise<HookJob[]> {
  const left = Object.keys(start).filter((folder) => folder !== job.project.folder && existsSync(folder));
  const projects = left.map((folder) => locateTrusted(folder, job.store)).filter(isTrusted);
  const jobs = projects.map(async (project) => ({
    ...job,
    project,
    config: await loadConfig(project, job.store),
  }));
  return [job, ...(await Promise.all(jobs))];
}

function hasChanged({ project, config }: HookJob, print: string | null, start: Prints): boolean {
  // Without git there is no telling, so whatever gates there are run every time.
  return print === null ? config.gates.length > 0 : print !== start[project.folder];
}
