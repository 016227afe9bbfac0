import { ConfigError } from '../../errors.ts';
import { projectPath, withStore } from '../../pipeline/job.ts';
import { refuseInAgentShell } from '../../process/agent-shell.ts';
import type { Store } from '../../store/store.ts';
import { findPauseEndMs, LONGEST_PAUSE_MS, pauseEnds } from './pauses.ts';
import { locateTrusted, type TrustedProject } from './trusted-projects.ts';

/** Stops the hooks from checking turns in any worktree of a repository. It replaces an earlier pause. */
export async function pauseHooks(
  cwd: string,
  durationMs: number,
): Promise<{ project: string; until: string }> {
  refuseInAgentShell('pause');
  if (durationMs > LONGEST_PAUSE_MS)
    throw new ConfigError('A pause lasts 30 days at most. To take the hooks out, run `qgate uninstall`.');
  return withStore(async (store) => {
    const project = projectPath(locateHooked(cwd, store));
    const endMs = Date.now() + durationMs;
    pauseEnds(store).set(project, endMs);
    return { project, until: new Date(endMs).toISOString() };
  });
}

export function resumeHooks(cwd: string): Promise<{ project: string; wasPaused: boolean }> {
  return withStore(async (store) => {
    const project = locateHooked(cwd, store);
    const wasPaused = findPauseEndMs({ store, project }) !== undefined;
    pauseEnds(store).delete(projectPath(project));
    return { project: projectPath(project), wasPaused };
  });
}

function locateHooked(cwd: string, store: Store): TrustedProject {
  const project = locateTrusted(cwd, store);
  if (project.root === null && project.trust === 'no-file')
    throw new ConfigError(`${cwd} is in no repository or project. Run this where the agent works.`);
  return project;
}
