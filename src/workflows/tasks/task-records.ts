import { join } from 'node:path';
import type { Decision } from '../../decision/decision.ts';
import { ConfigError } from '../../errors.ts';
import { digest } from '../../git/fingerprint.ts';
import { Worktree } from '../../git/worktree.ts';
import { listGreenBranches } from '../../guard/green-branches.ts';
import { tryLock } from '../../guard/lock.ts';
import type { Job } from '../../pipeline/job.ts';
import type { LocalRecords } from '../../store/sqlite/local-tables.ts';
import { DAY_MS } from '../../util/time.ts';
import { recordRecovery } from '../run/recover.ts';
import type { Task } from './parse-tasks.ts';

const KEPT_FOR_MS = 30 * DAY_MS;

/** A task stays `started` if qgate is killed, and is `unfinished` if its run ended without a fair try. */
type TaskRecord =
  | { state: 'started'; id: string }
  | { state: 'unfinished'; id?: string }
  | { state: 'ended'; decision: Decision };

/** How far each task of a list has come. A task is known by its text, so the list may be edited between runs. */
export class TaskRecords {
  readonly release: () => void;
  readonly #job: Job;
  readonly #worktree: Worktree;
  readonly #records: LocalRecords<TaskRecord>;
  /** The id of the job that began the list. Beginning it again thus forgets every task in one write. */
  readonly night: string;

  /** Holds the list until `release`, or throws if another process is working through it. */
  constructor(job: Job, source: string, { resume }: { resume: boolean }) {
    const key = digest(JSON.stringify([job.project.folder, source]));
    this.#worktree = Worktree.open(job.cwd);
    const lock = tryLock(join(this.#worktree.gitDir, 'qgate', 'task-lists', key));
    if (!('unlock' in lock))
      throw new ConfigError(`Process ${lock.holder} is working through these tasks. Wait for it, or end it.`);
    this.release = lock.unlock;
    this.#job = job;
    this.#records = job.store.records('tasks', KEPT_FOR_MS);
    const nights = job.store.records<string>('task-lists', KEPT_FOR_MS);
    this.night = (resume && nights.get(key)) || job.id;
    nights.set(key, this.night);
  }

  set(task: Task, record: TaskRecord): void {
    this.#records.set(this.#keyOf(task), record);
  }

  /** Has a resumed run try these tasks again. */
  reopen(tasks: readonly Task[]): void {
    for (const task of tasks) this.set(task, { state: 'unfinished' });
  }

  /** The id of a task's run that was interrupted or killed. */
  runOf(task: Task): string | undefined {
    const record = this.#records.get(this.#keyOf(task));
    return record?.state === 'ended' ? undefined : record?.id;
  }

  wasTried(task: Task): boolean {
    return this.#records.get(this.#keyOf(task)) !== undefined;
  }

  /** The decision with which a task ended, if it has. Killed runs must have been recovered first. */
  async endingOf(task: Task): Promise<Decision | undefined> {
    const record = this.#records.get(this.#keyOf(task));
    if (record?.state !== 'started') return record?.state === 'ended' ? record.decision : undefined;
    const decision = await this.#endingOfKilledRun(record.id);
    if (decision) this.set(task, { state: 'ended', decision });
    return decision;
  }

  async #endingOfKilledRun(id: string): Promise<Decision | undefined> {
    const { store, cwd } = this.#job;
    const [recorded] = await store.decisions.findByPrefix(id).catch(() => []);
    if (recorded) return recorded.outcome === 'unverified' ? undefined : recorded;
    // A run creates its branch and ends its journal before it records its decision.
    const green = listGreenBranches(this.#worktree).find((each) => each.id === id);
    return green && recordRecovery(store, cwd, { ...green, kind: 'committed', sha: green.commit });
  }

  #keyOf({ text }: Task): string {
    return `${this.night}:${digest(text)}`;
  }
}
