import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_FILE } from '../../config/locate.ts';
import { projectFingerprint } from '../../gates/cache/project-fingerprint.ts';
import { projectKey } from '../../git/project-key.ts';
import { type Job, loadConfig, startJob } from '../../pipeline/job.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { isTrusted, locateTrusted, type TrustedProject, trustWarnings } from '../setup/trusted-projects.ts';
import type { HookEvent } from './hook-event.ts';
import { type Fingerprints, loadTurn, saveTurn, type TurnState } from './turn-state.ts';

export type StopEvent = Exclude<HookEvent, { type: 'prompt' | 'answer' }>;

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
  session: string;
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
  }: Pick<HookJob, 'store' | 'signal' | 'commandLine' | 'workspaceAt' | 'hookDeadlineAtMs'>,
): Promise<HookJob> {
  const { host, session, cwd } = event;
  const key = `${host}:${session}`;
  const turn = loadTurn(store, key);
  // An agent that has wandered off, or removed its folder, is still answerable for the project that it came from.
  const candidates = [cwd, ...Object.keys(turn?.start ?? {})].filter((folder) => existsSync(folder));
  const projects = candidates.map((folder) => locateTrusted(folder, store));
  const project = projects.find(isTrusted) ?? projects[0];
  if (!project) throw new Error(`the agent's folder ${cwd} does not exist`);

  const job = startJob({ cwd, signal, project, store, config: await loadConfig(project, store) });
  return { ...job, ...call, project, session, turn, save: (next) => saveTurn(store, key, next) };
}

export async function fingerprintOf({ project, config, workspaceAt }: HookJob): Promise<string | null> {
  const state = await workspaceAt(project.root).state();
  return state && projectFingerprint(state, project, config.gates);
}

/** Says, once for each version of the file, that hooks are not using it. */
export function warnOfTrust({ project, store }: HookJob): string | undefined {
  const { root, folder, trust, currentText } = project;
  if (trust === 'trusted' || trust === 'no-file') return undefined;
  const key = projectKey(root, folder);
  if (trustWarnings(store).get(key) === currentText) return undefined;
  trustWarnings(store).set(key, currentText);
  const state =
    trust === 'changed'
      ? 'has changed, and hooks still use the copy that you trusted'
      : 'is not trusted, so hooks do not use it';
  return `qgate: ${join(folder, PROJECT_FILE)} ${state}. Read it, then run \`qgate trust\` there.`;
}
