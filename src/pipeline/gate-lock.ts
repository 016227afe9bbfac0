import { skippedCheck } from '../decision/checks.ts';
import type { ProjectGate } from '../gates/project-gate.ts';
import type { GateOutcome } from '../gates/run/run-with-retries.ts';
import { LONGEST_WAIT_MS, type Taking, takeGateLock } from '../gates/run/take-gate-lock.ts';
import { describeDuration } from '../util/time.ts';
import { type Job, projectPath } from './job.ts';

/** One job's hold on one repository, and the passes that share it. */
interface Hold {
  key: string;
  taking: Promise<Taking>;
  passes: Set<GateLock>;
}

const holds = new Map<string, Hold>();

/**
 * Keeps other jobs' gates in the repository from running during one pass over this job's. It is taken for the first
 * gate that has to run, and kept for the rest, since a gate may use the database that the one before it has filled.
 */
export class GateLock {
  readonly #job: Job;
  #hold: Hold | undefined;

  constructor(job: Job) {
    this.#job = job;
  }

  /** Runs a gate once the lock is held, with a job whose commands inherit it. If the wait ends first, the gate is skipped. */
  async run({ label }: ProjectGate, runGate: (job: Job) => Promise<GateOutcome>): Promise<GateOutcome> {
    const job = this.#job;
    if (job.config.workspace?.overlap) return runGate(job);
    this.#hold ??= this.#join();
    const taking = await this.#hold.taking;
    if (taking.kind === 'held') return runGate({ ...job, env: { ...job.env, ...taking.env } });

    const rival = `other gates of this repository (process ${taking.pid})`;
    return {
      check:
        taking.kind === 'interrupted'
          ? skippedCheck(label, `was still waiting for ${rival}`, 'busy')
          : skippedCheck(
              label,
              `gave up after waiting ${describeDuration(LONGEST_WAIT_MS)} for ${rival}`,
              'busy',
            ),
    };
  }

  /** Lets others go on, unless another pass of the same job still needs the lock. A later `run` takes it again. */
  async release(): Promise<void> {
    const hold = this.#hold;
    this.#hold = undefined;
    hold?.passes.delete(this);
    if (!hold || hold.passes.size > 0) return;
    holds.delete(hold.key);
    const taking = await hold.taking;
    if (taking.kind === 'held') taking.release();
  }

  #join(): Hold {
    const { id, project, signal, hookDeadlineAtMs, onProgress } = this.#job;
    const repository = projectPath(project);
    const key = `${id} ${repository}`;
    const hold = holds.get(key) ?? {
      key,
      passes: new Set(),
      taking: takeGateLock({
        repository,
        goesFirst: hookDeadlineAtMs !== undefined,
        signal,
        onWait: (pid) => onProgress?.({ type: 'gates-waiting', pid }),
      }),
    };
    holds.set(key, hold);
    hold.passes.add(this);
    return hold;
  }
}
