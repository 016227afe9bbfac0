import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Evidence } from '../../decision/evidence.ts';
import { findRoot } from '../../git/find-root.ts';
import { listPaths, toText } from '../../git/raw-path.ts';
import { pathsBetween } from '../../git/trees.ts';
import type { HookJob } from './hook-job.ts';
import type { ToolCall } from './tool-log.ts';
import { filesWrittenBy, writesDuring } from './tool-use.ts';
import type { TurnState } from './turn-state.ts';

/** What a blocked agent cannot see of the change under judgement: where else it lies, and who else has edited it. */
export function explainChange(job: HookJob, turn: TurnState, evidence: Evidence): string {
  const roots = new Set(evidence.changes.map(({ root }) => root));
  const elsewhere = [...roots].filter((root) => root !== job.project.root);
  const where =
    elsewhere.length > 0 &&
    `This turn's work ${roots.size > elsewhere.length ? 'also ' : ''}lies in ${listPaths(elsewhere)}, where the gates ran.`;
  return [where, describeOtherWriters(job, turn, evidence)].filter(Boolean).join('\n');
}

/** Tells the files that someone else is known to have edited during a turn, and the agent is not. They are whole paths. */
export function othersOnly(job: HookJob, turn: TurnState): (file: string) => boolean {
  const writes = writesDuring(job, turn);
  if (!writes) return () => false;
  const [ownFiles, theirFiles] = [filesOf(job, writes.own), filesOf(job, writes.others)];
  const knowsOwnFiles = writes.own.every((call) => filesWrittenBy(job, call) !== null);
  return (file) => !ownFiles.has(file) && (knowsOwnFiles || theirFiles.has(file));
}

function describeOtherWriters(job: HookJob, turn: TurnState, { changes }: Evidence): string | undefined {
  const writes = writesDuring(job, turn);
  if (!writes) return undefined;
  const theirFiles = filesOf(job, writes.others);
  // The person's editor makes no call, so their edits show only where all of the agent's own are known.
  const knowsOwnFiles = writes.own.every((call) => filesWrittenBy(job, call) !== null);
  if (!knowsOwnFiles && writes.others.length === 0) return undefined;

  const isOthersOnly = othersOnly(job, turn);
  const isTheirs = (file: string) => theirFiles.has(file) || isOthersOnly(file);
  const edited = changes.flatMap(({ root, base, tree }) =>
    pathsBetween(job.workspaceAt(root).worktree, base, tree)
      .map(toText)
      .filter((path) => isTheirs(join(root, path))),
  );
  if (edited.length > 0) {
    const writer =
      theirFiles.size > 0 && !knowsOwnFiles ? 'Another session' : 'Another session or the person';
    return `${writer} edited these files during your turn, so do not undo what is not yours: ${listPaths(edited)}.`;
  }
  const isHere = ({ cwd }: ToolCall) =>
    cwd && existsSync(cwd) && changes.some(({ root }) => root === findRoot(cwd));
  return !knowsOwnFiles && writes.others.some((call) => filesWrittenBy(job, call) === null && isHere(call))
    ? 'Another session ran commands in this working tree during your turn, so some changes may not be yours.'
    : undefined;
}

function filesOf(job: HookJob, calls: ToolCall[]): Set<string> {
  return new Set(calls.flatMap((call) => filesWrittenBy(job, call) ?? []).map(realPathOf));
}

/** A tool may name a file through a link, and the file may be gone. */
function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}
