import { relative } from 'node:path';
import type { Decision } from '../decision/decision.ts';
import { messageOf } from '../errors.ts';
import { projectKey } from '../git/project-key.ts';
import { listPaths } from '../git/raw-path.ts';
import { describeEnding } from '../process/describe.ts';
import { usefulEnd } from '../process/plain-text.ts';
import type { Command } from '../process/run-command.ts';
import {
  type CopiedScripts,
  copyScripts,
  findEdited,
  trustedScripts,
} from '../workspace/scripts/copy-scripts.ts';
import { runFromCopies } from '../workspace/scripts/run-from-copies.ts';
import type { Job } from './job.ts';

const TIME_LIMIT_MS = 10_000;
/** A command that ignores its time-out is killed two seconds later, and the hook must then still answer. */
const HOOK_MARGIN_MS = 2500;

type Notifying = Pick<Job, 'project' | 'store' | 'signal' | 'notifyScripts' | 'hookDeadlineAtMs'>;

/** Gives a recorded decision to the `notify` command. It never rejects, and returns what the person should know. */
export async function notify(job: Notifying, command: Command, decision: Decision): Promise<string[]> {
  const { project, hookDeadlineAtMs = Number.POSITIVE_INFINITY } = job;
  const isHook = job.hookDeadlineAtMs !== undefined;
  const top = project.root ?? project.folder;
  const timeoutMs = Math.min(TIME_LIMIT_MS, hookDeadlineAtMs - HOOK_MARGIN_MS - Date.now());
  if (timeoutMs <= 0) return ["notify was not run, as the hook's deadline was too near."];

  try {
    const scripts = scriptsOf(job, command);
    const result = await runFromCopies(command, {
      scripts,
      folder: relative(top, project.folder),
      timeoutMs,
      stdin: { text: `${JSON.stringify(decision)}\n` },
      // A run that was interrupted is still reported, but a host does not wait for a hook that it has ended.
      signal: isHook ? job.signal : undefined,
    });

    const notes: string[] = [];
    const lastLine = usefulEnd(result.output).split('\n').at(-1);
    if (result.exitCode !== 0)
      notes.push(`notify ${describeEnding(result)}${lastLine ? `: ${lastLine}` : '.'}`);
    if (result.discarded.length > 0)
      notes.push(
        `notify wrote ${listPaths(result.discarded)} in its temporary folder, which is gone. Give it an absolute path outside the project.`,
      );
    const edited = isHook || (decision.commit && scripts.top === top) ? findEdited(scripts, top) : [];
    if (edited.length > 0)
      notes.push(
        `notify used the earlier version of ${listPaths(edited)}. Read the edit${isHook ? ', then run `qgate trust`' : ' before the next run, which will use it'}.`,
      );
    return notes;
  } catch (error) {
    return [`notify could not be run: ${messageOf(error)}`];
  }
}

/** The scripts come from where the configuration came from, and never from the files as they are by now. */
function scriptsOf({ project, store, notifyScripts }: Notifying, command: Command): CopiedScripts {
  const { root, folder, commit } = project;
  if (notifyScripts) return notifyScripts;
  if (commit !== undefined) return copyScripts(project, command);
  return trustedScripts(store).get(projectKey(root, folder)) ?? { top: root ?? folder, files: {} };
}
