import type { Issue } from '../../decision/decision.ts';
import type { OnFail } from '../../errors.ts';
import { autofix, fixRequest, restoreChecksRequest } from '../../pipeline/fixers.ts';
import type { Job } from '../../pipeline/job.ts';
import type { Fix } from '../../pipeline/stages/gates.ts';
import type { Candidate } from '../../workspace/guarded-workspace.ts';
import type { Assignment } from './assignment.ts';
import type { Conversation } from './conversation.ts';

type Fixes = Partial<Record<OnFail, Fix>>;

/** The chances that a change has to be mended. Each is given once, so that a run ends. */
export class Repairs {
  readonly #job: Job;
  readonly #assignment: Assignment;
  readonly #candidate: Candidate;
  #fixes: Fixes;
  #hasChallenged = false;

  constructor(job: Job, assignment: Assignment, candidate: Candidate) {
    this.#job = job;
    this.#assignment = assignment;
    this.#candidate = candidate;
    const { fixer, task } = assignment;
    this.#fixes = { autofix: this.#autofix };
    if (fixer) {
      this.#fixes['resume-fix'] = (gate, failure) =>
        this.#ask(fixer, gate.name, fixRequest(task, gate, failure));
    }
  }

  /** The fixes that the gates may use in this round. The next has none, unless a challenge comes between. */
  takeFixes(): Fixes {
    const fixes = this.#fixes;
    this.#fixes = {};
    return fixes;
  }

  /** Asks the agent to take back what weakened the checks, if there is one and it has not been asked. */
  async challenge(issues: readonly Issue[]): Promise<void> {
    const { fixer, task } = this.#assignment;
    if (!fixer || this.#hasChallenged) return;
    this.#hasChallenged = true;
    await this.#ask(fixer, 'integrity', restoreChecksRequest(task, issues));
    // What it writes may need formatting.
    this.#fixes = { autofix: this.#autofix };
  }

  readonly #autofix: Fix = (gate) => this.#candidate.amend(() => autofix(this.#job, gate));

  #ask(fixer: Conversation, about: string, request: string) {
    this.#job.onProgress?.({ type: 'fix-started', name: about, command: fixer.name });
    return this.#candidate.amend(() => fixer.ask(request, this.#assignment.timeoutMs));
  }
}
