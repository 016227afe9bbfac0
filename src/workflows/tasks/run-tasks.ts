import { setMaxListeners } from 'node:events';
import type { AgentName } from '../../config/agent.ts';
import { locateProject } from '../../config/locate.ts';
import type { ApprovalSummary } from '../../decision/approval.ts';
import type { Decision } from '../../decision/decision.ts';
import { ConfigError } from '../../errors.ts';
import { branchNameFor } from '../../guard/green-branches.ts';
import type { Caller, Progress } from '../../pipeline/events.ts';
import { type Job, startJob, withJob } from '../../pipeline/job.ts';
import { isDryRun } from '../../process/environment.ts';
import { MOST_WORKSPACES } from '../../workspace/pool/slots.ts';
import type { RunRequest } from '../run/agents.ts';
import { refuseWhatMustFail } from '../run/refuse-run.ts';
import { concludeDryRun, prepareToIsolate, runIsolated } from '../run/run.ts';
import { NightRecorder } from './night-records.ts';
import type { Task } from './parse-tasks.ts';
import { TaskRecords } from './task-records.ts';

/** Each run may need a second workspace, in which to measure its base. */
const MOST_JOBS = MOST_WORKSPACES / 2;
const MOST_FAILURES_IN_A_ROW = 3;

export type TaskEvent = { task: Task } & (
  | { type: 'started' }
  | { type: 'progress'; progress: Progress }
  | { type: 'ended'; decision: Decision; isEarlier: boolean }
  /** It got no decision, as when no workspace could be made for it. */
  | { type: 'dropped' }
);

/** Why no further task was started. */
export type EarlyStop =
  | { cause: 'interrupted' }
  | { cause: 'out-of-time'; afterMs: number }
  | { cause: 'agent-failures'; count: number }
  | { cause: 'error'; error: unknown };

export interface TasksOptions extends Omit<Caller, 'onProgress'> {
  tasks: readonly Task[];
  /** The whole path of the file or folder, by which `resume` finds the list again. */
  source: string;
  agent: { command: readonly string[] } | { cli: AgentName };
  /** For each call of an agent. */
  timeoutMs: number;
  jobs: number;
  resume: boolean;
  stopAfterMs?: number;
  onEvent(event: TaskEvent): void;
}

interface TasksResult {
  /** Why it stopped early, if it did. */
  stop?: EarlyStop;
  /** The tasks' requests as they now stand, since a person may have answered some meanwhile. */
  requests: ApprovalSummary[];
}

/** Makes an isolated run of each task, all from the commit at HEAD. */
export async function runTasks(options: TasksOptions): Promise<TasksResult> {
  const { cwd, signal, tasks, source, jobs, resume, onEvent } = options;
  if (jobs > MOST_JOBS)
    throw new ConfigError(
      `Give --jobs a number up to ${MOST_JOBS}: a repository has ${MOST_WORKSPACES} workspaces, and a task may need two.`,
    );
  // Every running command listens, and Node warns of a leak from the eleventh on.
  if (signal) setMaxListeners(0, signal);

  return withJob(locateProject(cwd), { cwd, signal }, async (job) => {
    for (const task of tasks) refuseWhatMustFail(job, requestFor(task, options).work);
    if (isDryRun()) {
      for (const task of tasks) {
        const decision = await concludeDryRun(startJob(job), task.text);
        onEvent({ type: 'ended', task, decision, isEarlier: false });
      }
      return { requests: [] };
    }

    const records = new TaskRecords(job, source, { resume });
    let night: NightRecorder | undefined;
    try {
      const commit = await prepareToIsolate(job);
      night = new NightRecorder(job, records.night, source, tasks);
      const untried: Task[] = [];
      const unfinished: Task[] = [];
      for (const task of tasks) {
        const decision = await records.endingOf(task);
        if (decision) {
          night.end(task, decision);
          onEvent({ type: 'ended', task, decision, isEarlier: true });
        } else (records.wasTried(task) ? unfinished : untried).push(task);
      }
      // Tasks on which the agent always fails would otherwise stop every resumed run before it reached the rest.
      const stop = await new TaskQueue(job, commit, records, night, options).run([...untried, ...unfinished]);
      return { stop, requests: await night.requests() };
    } finally {
      night?.close();
      records.release();
    }
  });
}

function requestFor({ text }: Task, { agent, timeoutMs }: TasksOptions): RunRequest {
  return { work: { ...agent, prompt: text }, task: text, timeoutMs, allowDirty: false };
}

/** Runs tasks side by side, until there are none left or there is a reason to start no more. */
class TaskQueue {
  readonly #job: Job;
  readonly #commit: string;
  readonly #records: TaskRecords;
  readonly #night: NightRecorder;
  readonly #options: TasksOptions;
  /** The tasks that ended last, as long as the agent failed in each. */
  #failures: Task[] = [];
  #stop: EarlyStop | undefined;

  constructor(job: Job, commit: string, records: TaskRecords, night: NightRecorder, options: TasksOptions) {
    this.#job = job;
    this.#commit = commit;
    this.#records = records;
    this.#night = night;
    this.#options = options;
  }

  async run(waiting: Task[]): Promise<EarlyStop | undefined> {
    const work = async () => {
      for (let task = waiting.shift(); task && this.#mayStart(); task = waiting.shift())
        await this.#runOne(task);
    };
    await Promise.all(Array.from({ length: this.#options.jobs }, work));
    // A rate limit may come so late in a list that too few tasks are left to stop it.
    if (this.#failures.length > 1) this.#records.reopen(this.#failures);
    return this.#job.signal?.aborted ? { cause: 'interrupted' } : this.#stop;
  }

  #mayStart(): boolean {
    const { stopAfterMs: afterMs = Infinity } = this.#options;
    if (Date.now() - this.#job.startedAtMs >= afterMs) this.#stop ??= { cause: 'out-of-time', afterMs };
    return !this.#stop && !this.#job.signal?.aborted;
  }

  async #runOne(task: Task): Promise<void> {
    const { onEvent } = this.#options;
    // A job of its own is also a session of its own, and a session has only one pending request.
    const job = startJob({
      ...this.#job,
      onProgress: (progress) => onEvent({ type: 'progress', task, progress }),
    });
    try {
      const earlierId = this.#records.runOf(task);
      // The half-done work of an interrupted try stays an attempt, but nobody need be asked about it now.
      if (earlierId) await job.store.approvals.move(earlierId, ['pending'], 'replaced').catch(() => null);
      this.#records.set(task, { state: 'started', id: job.id });
      this.#night.start(task, job.id);
      onEvent({ type: 'started', task });
      const decision = await runIsolated(job, requestFor(task, this.#options), {
        commit: this.#commit,
        branch: task.name && branchNameFor(task.name),
      });
      onEvent({ type: 'ended', task, decision, isEarlier: false });
      this.#record(task, decision);
    } catch (error) {
      // What keeps one task from a workspace would keep the next from it too. Those under way may still end well.
      if (this.#stop?.cause !== 'error') this.#stop = { cause: 'error', error };
      this.#night.drop(task);
      onEvent({ type: 'dropped', task });
    }
  }

  #record(task: Task, decision: Decision): void {
    this.#night.end(task, decision);
    const wasCutShort = this.#job.signal?.aborted && decision.commit === null;
    this.#records.set(
      task,
      wasCutShort ? { state: 'unfinished', id: decision.id } : { state: 'ended', decision },
    );

    if (hasAgentFailed(decision)) this.#failures.push(task);
    // An agent that was already at work may succeed after the others were turned away, which ends no streak.
    else if (this.#stop?.cause !== 'agent-failures') this.#failures = [];
    if (this.#failures.length < MOST_FAILURES_IN_A_ROW) return;
    this.#records.reopen(this.#failures);
    if (this.#stop?.cause !== 'error') this.#stop = { cause: 'agent-failures', count: this.#failures.length };
  }
}

function hasAgentFailed({ checks }: Decision): boolean {
  return checks.some(({ name, status, gate }) => name === 'agent' && !gate && status === 'fail');
}
