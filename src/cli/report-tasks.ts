import { resolve } from 'node:path';
import type { Decision } from '../decision/decision.ts';
import type { Task } from '../workflows/tasks/parse-tasks.ts';
import { runTasks, type TasksOptions } from '../workflows/tasks/run-tasks.ts';
import { type OutputOptions, printJson, printResult } from './print.ts';
import { readTasks } from './read-tasks.ts';
import { TaskProgressView } from './render/task-progress.ts';
import { describeStop, renderTasks } from './render/tasks.ts';
import { count } from './render/text.ts';
import { exitCodeOf, exitCodeOfBatch, withCaller } from './report-decision.ts';

const NOT_STARTED = { outcome: 'unverified', enforced: true } as const;

type Settings = Pick<TasksOptions, 'agent' | 'timeoutMs' | 'jobs' | 'resume' | 'stopAfterMs'>;

/** Runs the tasks of a file or a folder, prints what became of each, and sets the exit code. */
export async function reportTasks(path: string, settings: Settings, output: OutputOptions): Promise<void> {
  const { tasks, remarks } = await readTasks(path);
  const view = new TaskProgressView(process.stderr, tasks);
  for (const remark of remarks) view.say(remark);

  const decisions = new Map<Task, Decision>();
  let skipped = 0;
  const { stop, requests } = await withCaller(({ cwd, signal }) =>
    runTasks({
      ...settings,
      cwd,
      signal,
      tasks,
      source: path === '-' ? path : resolve(path),
      onEvent(event) {
        view.show(event);
        if (event.type !== 'ended') return;
        decisions.set(event.task, event.decision);
        if (event.isEarlier) skipped++;
        if (output.json) view.above(() => printJson(event.decision));
      },
    }),
  ).finally(() => view.close());

  const rows = tasks.map((task) => {
    const decision = decisions.get(task);
    return { task, decision, request: requests.find(({ id }) => id === decision?.approval) };
  });
  if (!output.json && decisions.size > 0) printResult(rows, output, renderTasks);
  if (skipped > 0) view.say(`${count(skipped, 'task')} had ended before, and did not run again.`);
  if (stop?.cause === 'error') throw stop.error;
  if (stop) view.say(describeStop(stop, tasks.length - decisions.size));
  process.exitCode = exitCodeOfBatch(
    new Set(rows.map(({ decision }) => exitCodeOf(decision ?? NOT_STARTED))),
  );
}
