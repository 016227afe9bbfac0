import type { GateConfig } from '../../config/config.ts';
import { installedPath } from '../../config/home.ts';
import type { Project } from '../../config/locate.ts';
import { isExclusion } from '../../gates/cache/input-patterns.ts';
import { isTouched } from '../../gates/when.ts';
import { isFolder } from '../../git/raw-path.ts';
import { queryRecords } from '../../git/run-git.ts';
import { projectPath, withStore } from '../../pipeline/job.ts';
import { describeDuration } from '../../util/time.ts';
import type { DiagnosisDetail } from './diagnosis.ts';

const SLOW_MS = 20_000;
const DECISIONS_READ = 50;

/** Warns of a slow gate that runs after any edit, and of a `when` that may never call for its gate. */
export async function diagnoseWhen(
  project: Project,
  gates: readonly GateConfig[],
): Promise<DiagnosisDetail[]> {
  return [...(await findSlowGates(project, gates)), ...(await findIdlePatterns(project, gates))];
}

async function findSlowGates(project: Project, gates: readonly GateConfig[]): Promise<DiagnosisDetail[]> {
  const recent = await withStore(
    (store) => store.decisions.list({ project: projectPath(project), limit: DECISIONS_READ }),
    () => project,
    // This is only advice, which a store that is down need not give.
  ).catch(() => []);
  const runs = recent
    .flatMap(({ checks }) => checks)
    .filter(({ status, cached }) => status !== 'skip' && !cached);
  return gates
    .filter(
      ({ hook, when, inputs, cmd, env }) =>
        hook && !when && !inputs && !`${cmd} ${env}`.includes('QGATE_BASE'),
    )
    .flatMap(({ name }) => {
      const durationMs = runs.find((check) => check.name === name)?.durationMs ?? 0;
      if (durationMs < SLOW_MS) return [];
      return {
        status: 'warning',
        finding: `${name} last took ${describeDuration(durationMs)}, and runs after any edit, even to a README.`,
        cure: `Give it \`when: ["!**/*.md"]\`, or have it choose its tests by $QGATE_BASE. See ${installedPath('docs/reference/check.md')}.`,
      };
    });
}

async function findIdlePatterns(project: Project, gates: readonly GateConfig[]): Promise<DiagnosisDetail[]> {
  const { root } = project;
  if (root === null || !gates.some(({ when }) => when)) return [];
  const listed = await queryRecords(['ls-files', '-z', '--cached', '--others', '--exclude-standard'], root);
  const paths = listed.map((path) => (isFolder(root, path) ? `${path}/` : path));
  return gates.flatMap(({ name, when = [] }) =>
    when
      .filter((pattern) => !isExclusion(pattern) && !isTouched({ when: [pattern], project }, paths))
      .map((pattern) => ({
        status: 'warning',
        finding: `${name}: ${JSON.stringify(pattern)} under \`when\` matches no file that git shows.`,
        cure: 'Correct the pattern, which is relative to the folder of qgate.yaml.',
      })),
  );
}
