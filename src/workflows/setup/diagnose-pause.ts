import type { Config } from '../../config/config.ts';
import { loadConfig, withStore } from '../../pipeline/job.ts';
import { about, type Diagnosis, type DiagnosisDetail } from './diagnosis.ts';
import { describePause, findPauseEndMs } from './pauses.ts';
import { isTrusted, locateTrusted } from './trusted-projects.ts';

/** What keeps the hooks from acting and is not in `current`, the file as it stands: a pause, or the trusted copy's mode. */
export function diagnosePause(cwd: string, current: Config | null): Promise<Diagnosis[]> {
  return withStore(async (store) => {
    const project = locateTrusted(cwd, store);
    const findings: DiagnosisDetail[] = [];
    const endMs = findPauseEndMs({ store, project });
    if (endMs !== undefined)
      findings.push({ status: 'warning', finding: describePause(endMs), cure: 'Run `qgate resume`.' });

    const mode = isTrusted(project) ? (await loadConfig(project, store)).mode : 'enforce';
    if (mode !== 'enforce' && mode !== current?.mode) {
      findings.push({
        status: 'warning',
        finding: `In the copy that you trusted the mode is ${mode}, so hooks block nothing.`,
        cure: 'Set `mode: enforce`, then run `qgate trust`.',
      });
    }
    return about('hooks', findings);
  });
}
