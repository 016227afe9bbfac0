import { failedCheck } from '../../decision/checks.ts';
import { isAccepted, type Ruling } from '../../decision/decide.ts';
import type { Decision, Texts } from '../../decision/decision.ts';
import type { Evidence, Note } from '../../decision/evidence.ts';
import { combine, evidenceOf, notChecked, notesOf } from '../../decision/evidence.ts';
import { isHandOver, withHandOver } from '../../decision/hand-over.ts';
import { messageOf } from '../../errors.ts';
import { describeDiff } from '../../git/describe-diff.ts';
import { listPaths } from '../../git/raw-path.ts';
import { currentBranch } from '../../git/refs.ts';
import { Worktree } from '../../git/worktree.ts';
import { deleteIfOnly } from '../../guard/attempts/attempts.ts';
import type { Guard } from '../../guard/guard.ts';
import { type Applied, conclude } from '../../pipeline/conclude.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import type { Job } from '../../pipeline/job.ts';
import { noteRunFolder } from '../../pipeline/known-repositories.ts';
import type { Change, Plan } from '../../pipeline/plan.ts';
import { neverSettles } from '../../pipeline/stages/gates.ts';
import { usefulEnd } from '../../process/plain-text.ts';
import { GuardedWorkspace } from '../../workspace/guarded-workspace.ts';
import type { MeasuredBase } from './measure-base.ts';

/** A commit hook may format the files once, and what it wrote may need one more pass. */
const MOST_COMMITS = 3;

export const EMPTY_CHANGE = 'the agent changed nothing';

/** A change that is made under a guard, and must end in a commit or a rollback. */
export interface GuardedChange extends MeasuredBase, Pick<Change, 'approved' | 'handOver'> {
  guard: Guard;
  task: string;
  /** Whether an accepted change is left uncommitted, among the person's own edits. */
  allowDirty?: boolean;
  /** For a change that an attempt holds already: its id, and the tree that it gives here. A rollback makes no copy of that. */
  original?: { id: string; tree: string };
  /** Puts the change in the tree. It returns evidence only if that leaves nothing to judge. */
  make(): Promise<Evidence | null>;
  /** What its agent was asked and has said, if an agent makes it. */
  texts?(): Texts;
  /** Adds to the evidence once the change has been committed or rolled back. */
  afterwards(applied: Applied): Promise<Evidence>;
}

/** Makes a change and judges it. It stays if it is accepted, and is rolled back otherwise, even after a fault. */
export async function landChange(job: Job, change: GuardedChange, plan: Plan): Promise<Decision> {
  const { task, approved } = change;
  const landing = new Landing(job, change, { ...plan, stopAtFirstFailure: true });
  const evidence = await landing
    .makeAndEvaluate()
    .catch((error) => notChecked(describeFault(error), plan.gates));

  return conclude(job, withHandOver(evidence, change.handOver?.()), {
    kind: 'run',
    session: approved?.session,
    subject: { task },
    texts: change.texts?.(),
    approved,
    async apply(found, ruling) {
      const applied = await landing
        .apply(found, ruling)
        .catch((error) => reconsider(found, { gaps: [describeFault(error)] }));
      if (!applied.isFinal) return applied;
      const ended = {
        ...applied,
        branch: applied.branch ?? change.guard.newBranch ?? currentBranch(change.guard.root),
        isBranchNew: change.guard.newBranch !== undefined,
        evidence: combine(applied.evidence, { notes: change.notes }),
      };
      return { ...ended, evidence: await change.afterwards(ended) };
    },
  });
}

/** Takes one change from the working tree to a commit or an attempt. What it commits is what the gates saw. */
class Landing {
  readonly #job: Job;
  readonly #change: GuardedChange;
  readonly #plan: Plan;
  /** Absent until there is a change to judge. */
  #workspace: GuardedWorkspace | undefined;
  #commitsLeft = MOST_COMMITS;

  constructor(job: Job, change: GuardedChange, plan: Plan) {
    this.#job = job;
    this.#change = change;
    this.#plan = plan;
  }

  async makeAndEvaluate(): Promise<Evidence> {
    const { guard, make } = this.#change;
    noteRunFolder(this.#job);
    const unmade = await make();
    if (unmade) return unmade;
    const workspace = new GuardedWorkspace(guard);
    this.#workspace = workspace;
    if ((await workspace.tree()) === guard.startTree) return notChecked(EMPTY_CHANGE, this.#plan.gates);
    return this.#evaluate(workspace, this.#plan);
  }

  async apply(evidence: Evidence, ruling: Ruling): Promise<Applied> {
    if (this.#workspace && isAccepted(ruling)) return this.#accept(this.#workspace, evidence);
    // A change that no commit could hold cannot wait for approval, since its attempt would hold only a part.
    const obstacle = ruling.outcome === 'approval' ? this.#change.guard.obstacleToCommit() : null;
    if (obstacle !== null) {
      const issues = evidence.issues.filter((issue) => !isHandOver(issue));
      return reconsider({ ...evidence, issues }, failureOf('commit', `would be refused: ${obstacle}`));
    }
    return this.#rollBack(combine(evidence, { notes: this.#workspace?.notes() }), ruling);
  }

  async #evaluate(workspace: GuardedWorkspace, plan: Plan): Promise<Evidence> {
    const { guard, task, measured, approved, handOver } = this.#change;
    const evidence = await evaluate(
      this.#job,
      {
        workspace,
        base: guard.startTree,
        task,
        measured,
        approved,
        handOver,
        startedAtMs: this.#job.startedAtMs,
      },
      plan,
    );
    const isEmpty = (await workspace.tree()) === guard.startTree;
    return isEmpty ? combine(evidence, { gaps: ['the fixes undid the whole change'] }) : evidence;
  }

  async #accept(workspace: GuardedWorkspace, evidence: Evidence): Promise<Applied> {
    const { guard, task, allowDirty } = this.#change;
    const { signal } = this.#job;
    const keep = (notes: Note[], commit?: string): Applied => {
      const isFlaky = evidence.issues.some(({ rule }) => rule === 'flaky-test');
      const branch =
        commit && guard.createBranch(commit, isFlaky ? 'a test failed, and passed on a rerun' : undefined);
      workspace.keep();
      return {
        evidence: combine(evidence, { notes: [...notes, ...workspace.notes()] }),
        isFinal: true,
        commit,
        branch,
      };
    };

    // The later stages take their time, and whatever was written meanwhile has passed no gate.
    const untested = workspace.moveGateOutputAside();
    if (untested.length > 0) return this.#evaluateAgain(workspace, untested);
    if (signal?.aborted) return reconsider(evidence, evidenceOf([], signal));

    if (allowDirty) {
      const undone = guard.discardedEdits();
      if (undone.length > 0)
        return reconsider(
          evidence,
          failureOf('agent', `discarded your uncommitted edits to ${listPaths(undone)}`),
        );
      return keep([
        ...notesOf('uncommitted', 'The change is left uncommitted, as --allow-dirty asks.'),
        ...notesOf('kept', ...guard.keepUncommitted()),
      ]);
    }

    const result = await guard.commit({ message: task, signal });
    if (result.kind === 'committed') {
      // A commit hook may have rewritten a file without staging it.
      const rewritten = workspace.moveGateOutputAside();
      return rewritten.length > 0
        ? this.#evaluateAgain(workspace, rewritten)
        : keep(notesOf('kept', ...result.notes), result.sha);
    }
    if (result.hookChangedFiles) return this.#evaluateAgain(workspace, workspace.adoptEdits());
    if (signal?.aborted) return reconsider(evidence, evidenceOf([], signal));
    return reconsider(
      evidence,
      failureOf('commit', `was refused: ${result.reason}`, usefulEnd(result.output)),
    );
  }

  /** The fixers have had their chance, so they do not run again. */
  async #evaluateAgain(workspace: GuardedWorkspace, rewritten: string[]): Promise<Applied> {
    const evidence =
      --this.#commitsLeft > 0
        ? await this.#evaluate(workspace, { ...this.#plan, fixers: {} })
        : notChecked(neverSettles(rewritten), this.#plan.gates);
    return { evidence, isFinal: false };
  }

  #rollBack(evidence: Evidence, ruling: Ruling): Applied {
    const { guard, approved, original } = this.#change;
    try {
      const { attempt, notes } = guard.rollBack(ruling);
      // A change that is being approved has a request already. It needs another only if judging it found something new.
      const wasJudged = evidence.changes.length > 0 && !this.#job.signal?.aborted;
      const isParked = ruling.outcome !== 'block' && (!approved || wasJudged);
      const isCopy =
        original &&
        attempt &&
        !isParked &&
        notes.length === 0 &&
        deleteIfOnly(guard.root, attempt, original.tree);
      return {
        evidence: combine(evidence, { notes: notesOf('kept', ...notes) }),
        isFinal: true,
        attempt: isCopy ? original.id : attempt?.id,
        parkedDiff:
          attempt && isParked
            ? describeDiff(Worktree.open(guard.root), `${attempt.commit}^`, attempt.commit, evidence)
            : undefined,
      };
    } catch (error) {
      return {
        evidence: combine(evidence, { notes: notesOf('rollback-failed', messageOf(error)) }),
        isFinal: true,
      };
    }
  }
}

/** Asks for a new ruling, in the light of what has gone wrong. */
function reconsider(evidence: Evidence, setback: Partial<Evidence>): Applied {
  return { evidence: combine(evidence, setback), isFinal: false };
}

function failureOf(name: string, reason: string, output?: string): Evidence {
  return evidenceOf([{ ...failedCheck(name, reason), output }]);
}

function describeFault(error: unknown): string {
  return `the change could not be checked: ${messageOf(error)}`;
}
