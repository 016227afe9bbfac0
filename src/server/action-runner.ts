import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Approval } from '../decision/approval.ts';
import type { Decision } from '../decision/decision.ts';
import { describeStanding } from '../decision/read-request.ts';
import { messageOf } from '../errors.ts';
import type { Restored } from '../guard/attempts/restore-attempt.ts';
import { childEnvironment } from '../process/environment.ts';
import { ownCommand } from '../process/own-command.ts';
import { plainText } from '../process/plain-text.ts';
import { endGroup, startGroup } from '../process/process-group.ts';
import { type Action, type ActionKind, COMMANDS } from './action.ts';

const MOST_OUTPUT_CHARACTERS = 16 * 1024;
const MOST_REMEMBERED = 200;

/** What an action is done to. All of it comes from this machine's own records and refs. */
export interface Target {
  kind: ActionKind;
  id: string;
  project: string;
  folder: string;
}

/** Runs the commands that `serve --apply` lets a page ask for, as a person would in a terminal. */
export class ActionRunner {
  readonly #latest = new Map<string, Action>();
  /** By project. */
  readonly #running = new Map<string, { target: Target; child: ChildProcess }>();

  /** The last action of this kind on this id since the server started. */
  latest(kind: ActionKind, id: string): Action | null {
    return this.#latest.get(`${kind} ${id}`) ?? null;
  }

  isBusy(project: string): boolean {
    return this.#running.has(project);
  }

  start(target: Target): void {
    const { kind, id, project, folder } = target;
    const child = startGroup([...ownCommand(), ...COMMANDS[kind], '--json', '--', id], {
      cwd: folder,
      // The gates run an agent's code, which must not get the token. And an editor's terminal has CLAUDECODE set,
      // which without the terminal would make the child take itself for an agent's.
      env: childEnvironment({ QGATE_TOKEN: undefined, CLAUDECODE: undefined }),
      stdin: 'ignore',
      stderr: 'apart',
    });
    const startedAt = new Date().toISOString();
    const action: Action = { status: 'running', startedAt, output: '', summary: null, decision: null };
    child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
      action.output = (action.output + plainText(chunk)).slice(-MOST_OUTPUT_CHARACTERS);
    });

    this.#running.set(project, { target, child });
    this.#latest.delete(`${kind} ${id}`);
    this.#latest.set(`${kind} ${id}`, action);
    for (const key of [...this.#latest.keys()].slice(0, -MOST_REMEMBERED)) this.#latest.delete(key);

    void endingOf(child)
      .catch((error) => ({ status: 'failed', summary: `qgate could not be run: ${messageOf(error)}` }))
      .then((ending) => {
        endGroup(child);
        Object.assign(action, ending);
        this.#running.delete(project);
      });
  }

  /** Interrupts what is running, as Ctrl-C would, and names it. This process lives on until each has cleaned up. */
  stop(): string[] {
    return [...this.#running.values()].map(({ target: { kind, id }, child }) => {
      // A restore takes a moment and has no rollback, so it is left to finish.
      if (kind !== 'restore') child.kill('SIGTERM');
      return ['qgate', ...COMMANDS[kind], id].join(' ');
    });
  }
}

type Printed = { error: { message: string } } | Decision | Approval | Restored;

async function endingOf(child: ChildProcess): Promise<Pick<Action, 'status' | 'summary' | 'decision'>> {
  const [stdout, [code, signal]] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    once(child, 'exit'),
  ]);
  const status = code === 0 ? 'done' : 'failed';
  // A merge that first completes an interrupted one prints two decisions.
  const last = stdout.trimEnd().split('\n').at(-1);
  if (!last)
    return { status: 'failed', summary: `qgate ended with ${signal ?? `code ${code}`}.`, decision: null };
  const printed: Printed = JSON.parse(last);
  return { status, summary: summarize(printed), decision: 'outcome' in printed ? printed.id : null };
}

function summarize(printed: Printed): string {
  if ('error' in printed) return printed.error.message;
  if ('status' in printed) return `The request ${describeStanding(printed)}.`;
  if ('outcome' in printed) {
    const { commit, branch, reason } = printed;
    if (commit) return `Committed as ${commit.slice(0, 10)}${branch ? ` on ${branch}` : ''}.`;
    return `Nothing was committed: ${reason}`;
  }
  const { files, conflicts, leftOut } = printed;
  return [
    `Restored ${files.length} ${files.length === 1 ? 'file' : 'files'}, uncommitted.`,
    ...conflicts.map((path) => `Conflict in ${path}: resolve it by hand.`),
    ...leftOut.map((path) => `The submodule ${path} was left as it stands.`),
  ].join(' ');
}
