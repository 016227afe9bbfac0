import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_FILE } from '../../config/locate.ts';
import { projectFingerprint } from '../../gates/cache/project-fingerprint.ts';
import { projectKey } from '../../git/project-key.ts';
import { type Job, loadConfig, startJob } from '../../pipeline/job.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { isTrusted, locateTrusted, type TrustedProject, trustWarnings } from '../setup/trusted-projects.ts';
import type { HookEvent, HostTools } from './hook-event.ts';
import { type Fingerprints, loadTurn, saveTurn, type TurnState } from './turn-state.ts';

export type StopEvent = Exclude<
  HookEvent,
  { type: 'prompt' | 'answer' | 'subagent-start' | 'subagent-stop' }
>;

/** A stop at which there is something to check. */
export interface Stop {
  event: StopEvent;
  turn: TurnState;
  fingerprints: Fingerprints;
  /** A job for each project whose tree has changed. */
  changed: HookJob[];
}

/** One call of a hook. */
export interface HookJob extends Job {
  project: TrustedProject;
  /** Projects in one working tree share a workspace, so that git is asked about it only once. */
  workspaceAt(root: string | null): Workspace;
  host: string;
  session: string;
  /** Whether the installed command says that each call of a tool is noted. */
  notesTools: boolean;
  toolsOf(host: string): HostTools | undefined;
  /** Tells the hook in a project's settings from one in the person's own. */
  commandLine: string;
  /** Absent if no hook has seen this session. */
  turn: TurnState | undefined;
  save(turn: TurnState): void;
}

export async function startHookJob(
  event: HookEvent,
  {
    store,
    signal,
    ...call
  }: Pick<
    HookJob,
    'store' | 'signal' | 'commandLine' | 'notesTools' | 'toolsOf' | 'workspaceAt' | 'hookDeadlineAtMs'
  >,
): Promise<HookJob> {
  const { host, session, cwd, otherFolders = [] } = event;
  const state = sessionState(store, host, session);
  // An agent that has wandered off, or removed its folder, is still answerable for the project that it came from.
  const candidates = [cwd, ...otherFolders, ...Object.keys(state.turn?.start ?? {})].filter((folder) =>
    existsSync(folder),
  );
  const projects = candidates.map((folder) => locateTrusted(folder, store));
  const project = projects.find(isTrusted) ?? projects[0];
  if (!project) throw new Error(`the agent's folder ${cwd} does not exist`);

  const job = startJob({ cwd, signal, project, store, config: await loadConfig(project, store) });
  return { ...job, ...call, project, ...state };
}

/** The same call, for the turn of a subagent. Its tools are noted under its parent's session, so it is never spared. */
export function inSession(job: HookJob, session: string): HookJob {
  return { ...job, ...sessionState(job.store, job.host, session), notesTools: false };
}

function sessionState(store: Store, host: string, session: string) {
  const key = `${host}:${session}`;
  return { host, session, turn: loadTurn(store, key), save: (next: TurnState) => saveTurn(store, key, next) };
}

/** The job, and one for each other trusted project among some folders. */
export async function withProjectsIn(job: HookJob, folders: readonly string[]): Promise<HookJob[]> {
  const jobs = [job];
  const isNew = (folder: string) => jobs.every(({ project }) => project.folder !== folder);
  for (const folder of folders) {
    const project = isNew(folder) && existsSync(folder) && locateTrusted(folder, job.store);
    if (project && isTrusted(project) && isNew(project.folder))
      jobs.push({ ...job, project, config: await loadConfig(project, job.store) });
  }
  return jobs;
}

export async function fingerprintOf({ project, config, workspaceAt }: HookJob): Promise<string | null> {
  const state = await workspaceAt(project.root).state();
  return state && projectFingerprint(state, project, config.gates);
}

/** Says that hooks are not using the file: once for each version of it, and in each session if it was trusted before. */
export function warnOfTrust({ project, store, session }: HookJob): string | undefined {
  const { root, folder, trust, currentText } = project;
  if (trust === 'trusted' || trust === 'no-file') return undefined;
  const key = projectKey(root, folder);
  const toldSessions = store.records<string | null>('trust-warning-of-session', 30 * DAY_MS);
  const isTold =
    trustWarnings(store).get(key) === currentText &&
    (trust === 'untrusted' || toldSessions.get(`${session} ${key}`) === currentText);
  if (isTold) return undefined;
  trustWarnings(store).set(key, currentText);
  toldSessions.set(`${session} ${key}`, currentText);
  const state =
    trust === 'changed'
      ? 'has changed, and hooks still use the copy that you trusted'
      : 'is not trusted, so hooks do not use it';
  return `qgate: ${join(folder, PROJECT_FILE)} ${state}. Read it, then run \`qgate trust\` there.`;
}
