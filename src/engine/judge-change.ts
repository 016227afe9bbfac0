import type { Check } from '../decision/decision.ts';
import { listPaths } from '../git/raw-path.ts';
import type { Guard } from '../guard/guard.ts';
import { describeCommand } from '../process/describe.ts';
import { usefulEnd } from '../process/plain-text.ts';
import { type Assignment, EMPTY_CHANGE } from './assignment.ts';
import { Candidate } from './candidate.ts';
import { skippedCheck } from './check-command.ts';
import { autofix, callAgent, fixRequest } from './fixes.ts';
import type { Job } from './job.ts';
import { type Findings, type Fix, judgeGates, notChecked, toFindings } from './judge-gates.ts';

/** Enough for a gate, and then a commit hook, to rewrite files once each. */
const MOST_ROUNDS = 3;

export type JudgedChange = Findings & { commit?: string; notes?: string[] };

/**
 * Judges what the agent left in the tree, and commits it if it is green. What is committed is what the
 * gates saw: when a gate or a commit hook rewrites a file, they run again.
 */
export async function judgeChange(job: Job, assignment: Assignment, guard: Guard): Promise<JudgedChange> {
  const { gates, task, allowDirty } = assignment;
  const candidate = new Candidate(guard);
  if (candidate.isEmpty) return notChecked(gates, EMPTY_CHANGE);

  let rewritten: string[] = [];
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const fixes = round === 1 ? fixesFor(job, assignment, candidate) : {};
    const findings = await judgeGates(job, gates, { fixes, stopAtRed: true });
    const failure = (name: string, reason: string, output?: string) =>
      toFindings(
        [...findings.checks, { ...skippedCheck(name, reason), status: 'fail', score: 0, output }],
        job,
      );

    rewritten = candidate.catchUp();
    if (findings.failures.length > 0 || findings.gaps.length > 0)
      return { ...findings, notes: candidate.notes() };
    if (candidate.isEmpty) return { ...findings, gaps: ['the fixes undid the whole change'] };
    if (rewritten.length > 0) continue;

    if (allowDirty) {
      const undone = candidate.undoneEdits();
      if (undone.length > 0)
        return failure('agent', `discarded your uncommitted edits to ${listPaths(undone)}`);
      return {
        ...findings,
        notes: [
          'The change is left uncommitted, as --allow-dirty asks.',
          ...guard.keepUncommitted(),
          ...candidate.notes(),
        ],
      };
    }

    const result = await guard.commit({ message: task, signal: job.signal });
    if (result.kind === 'rejected' && !result.hookChangedFiles) {
      if (job.signal?.aborted) return toFindings(findings.checks, job);
      return failure('commit', `was refused: ${result.reason}`, usefulEnd(result.output));
    }
    rewritten = result.kind === 'committed' ? candidate.catchUp() : candidate.absorb();
    if (result.kind === 'committed' && rewritten.length === 0) {
      return { ...findings, commit: result.sha, notes: [...result.notes, ...candidate.notes()] };
    }
  }
  const cure = 'make it leave them alone, or have git ignore them';
  return notChecked(gates, `a gate or a commit hook keeps rewriting ${listPaths(rewritten)}; ${cure}`);
}

function fixesFor(job: Job, { task, timeoutMs }: Assignment, candidate: Candidate): Record<string, Fix> {
  const resumeFix: Fix = (gate, failure): Promise<Check> => {
    const command = job.config.agent?.cmd ?? '';
    job.onProgress?.({ type: 'fix-started', name: gate.name, command: describeCommand(command) });
    const stdin = { text: fixRequest(task, gate, failure) };
    return callAgent(job, command, { cwd: job.project.folder, timeoutMs, stdin });
  };
  return {
    autofix: (gate) => candidate.amend(() => autofix(job, gate)),
    'resume-fix': (gate, failure) => candidate.amend(() => resumeFix(gate, failure)),
  };
}
