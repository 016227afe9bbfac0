import type { ApprovalSummary } from '../../decision/approval.ts';
import type { Decision } from '../../decision/decision.ts';
import type { NightSummary } from '../../decision/night.ts';
import { digest } from '../../git/fingerprint.ts';
import { type Job, keepsText, projectPath } from '../../pipeline/job.ts';
import { newClaim } from '../../process/claims.ts';
import { withoutSecretsInText } from '../../process/secrets.ts';
import type { Store } from '../../store/store.ts';
import { headline } from '../../util/headline.ts';
import { DAY_MS } from '../../util/time.ts';
import type { Task } from './parse-tasks.ts';

type Ending = Pick<Decision, 'outcome' | 'reason' | 'branch' | 'approval' | 'durationMs'>;

export interface TaskRow {
  /** The digest of its text. */
  key: string;
  title: string;
  /** The id of its latest run, which that run's decision has too. */
  run?: string;
  ending?: Ending;
}

export interface NightRecord extends Omit<NightSummary, 'isRunning' | 'states'> {
  /** Names the process that is at work on it, until that has done. */
  claim?: string;
  tasks: TaskRow[];
}

export const nightRecords = (store: Store) => store.records<NightRecord>('night', 30 * DAY_MS);

/** Writes down how a night goes, for the dashboard. Only the process that holds the list writes. */
export class NightRecorder {
  readonly #store: Store;
  readonly #night: NightRecord;

  constructor({ store, project, config }: Job, id: string, source: string, tasks: readonly Task[]) {
    const earlier = nightRecords(store).get(id);
    const ended = new Map(earlier?.tasks.filter(({ ending }) => ending).map((row) => [row.key, row]));
    this.#store = store;
    this.#night = {
      id,
      at: earlier?.at ?? new Date().toISOString(),
      project: projectPath(project),
      root: project.root,
      source,
      claim: newClaim(),
      tasks: tasks.map(({ text, name, place }) => {
        const title = name ?? (keepsText(config) ? headline(withoutSecretsInText(text)) : place);
        return { ...ended.get(digest(text)), key: digest(text), title };
      }),
    };
    this.#save();
  }

  start(task: Task, run: string): void {
    this.#update(task, { run, ending: undefined });
  }

  end(task: Task, { id, outcome, reason, branch, approval, durationMs }: Decision): void {
    this.#update(task, { run: id, ending: { outcome, reason, branch, approval, durationMs } });
  }

  /** The task got no decision, so it counts as not started. */
  drop(task: Task): void {
    this.#update(task, { run: undefined });
  }

  /** The requests that its tasks opened. A store that is down gives none, and must not cost the night its table. */
  async requests(): Promise<ApprovalSummary[]> {
    const ids = this.#night.tasks.flatMap(({ ending }) => ending?.approval ?? []);
    return ids.length > 0 ? this.#store.approvals.summaries({ ids }).catch(() => []) : [];
  }

  close(): void {
    this.#night.claim = undefined;
    this.#save();
  }

  #update({ text }: Task, news: Partial<TaskRow>): void {
    const key = digest(text);
    this.#night.tasks = this.#night.tasks.map((row) => (row.key === key ? { ...row, ...news } : row));
    this.#save();
  }

  #save(): void {
    try {
      nightRecords(this.#store).set(this.#night.id, this.#night);
    } catch {
      // A full disk may cost the page its news, but must not stop the tasks or keep their list locked.
    }
  }
}
