import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { PROJECT_FILE, personalConfigPath } from '../config/locate.ts';
import { readSource } from '../config/read-source.ts';
import type { IntegrityPolicy } from '../decision/decision.ts';
import { combine, type Evidence, NO_EVIDENCE } from '../decision/evidence.ts';
import { messageOf } from '../errors.ts';
import { type ProjectGate, prepareGates } from '../gates/project-gate.ts';
import { foldersAbove, toText } from '../git/raw-path.ts';
import { diffTrees } from '../git/trees.ts';
import { policyFor } from '../review/review-policy.ts';
import { type Job, loadConfig } from './job.ts';
import { type Change, type Plan, selectGates } from './plan.ts';

/** What the configurations above some files add to a plan. */
export interface Covering {
  /** The plan's own gates, and then theirs. */
  gates: ProjectGate[];
  /** The gates that are left out, the configurations that cannot be used, and the strictest `integrity` of all. */
  evidence: Evidence;
}

/** A `qgate.yaml` in such a folder is a test's input, and may be broken on purpose. */
const TEST_DATA = /(?:^|\/)(?:fixtures?|__fixtures__|testdata)(?:\/|$)/;

const BY_STRICTNESS: IntegrityPolicy[] = ['block', 'approval', 'suggest', 'off'];

/** Every `qgate.yaml` above a changed file judges the change, as it stood on the base. */
export async function coverChange(job: Job, { workspace, base }: Change, plan: Plan): Promise<Covering> {
  if (base === null || !plan.covering) return { gates: plan.gates, evidence: NO_EVIDENCE };
  const { worktree } = workspace;
  const changes = new Map(
    diffTrees(worktree, base, await workspace.tree()).map((each) => [toText(each.path), each]),
  );
  return cover(job, plan, [...changes.keys()], (path) => {
    const change = changes.get(path);
    if (!change) return readSource(join(worktree.root, path))?.text;
    return change.kind === 'added'
      ? undefined
      : worktree.bytes(['cat-file', 'blob', change.oldOid]).toString();
  });
}

/** The gates that will judge any change to the job's own folder. They are known before there is a change. */
export async function gatesAboveProject(job: Job, plan: Plan): Promise<ProjectGate[]> {
  const { root, folder } = job.project;
  if (root === null) return plan.gates;
  const own = relative(root, join(folder, PROJECT_FILE));
  return (await cover(job, plan, [own], (path) => readSource(join(root, path))?.text)).gates;
}

async function cover(
  job: Job,
  plan: Plan,
  paths: readonly string[],
  textOnBase: (path: string) => string | undefined,
): Promise<Covering> {
  const { root, folder: own, sources } = job.project;
  const personal = sources.filter(({ path }) => path === personalConfigPath());
  const gates = [...plan.gates];
  const settings = [policyFor(job.config).integrity];
  let evidence = NO_EVIDENCE;

  for (const above of paths.length > 0 ? ['', ...foldersAbove(paths)].sort() : []) {
    const folder = join(root ?? own, above);
    // A folder that the change has removed holds nothing for its gates to check.
    if (folder === own || !existsSync(folder) || TEST_DATA.test(relative(own, folder))) continue;
    const labelOf = (name: string) => `${relative(own, folder)}/${name}`;
    try {
      const text = plan.covering?.chooseText(folder, textOnBase(join(above, PROJECT_FILE)));
      if (text === undefined) continue;
      const project = { root, folder, sources: [...personal, { path: join(folder, PROJECT_FILE), text }] };
      const config = await loadConfig(project, job.store);
      // A folder that is only observed must not hold up a change.
      if (config.mode !== 'enforce' && config.mode !== job.config.mode) continue;
      const { wanted, skipped } = selectGates(config.gates, plan.isForHook);
      gates.push(...prepareGates(project, wanted).map((gate) => ({ ...gate, label: labelOf(gate.name) })));
      evidence = combine(evidence, {
        checks: skipped.map((check) => ({ ...check, name: labelOf(check.name) })),
      });
      settings.push(policyFor(config).integrity);
    } catch (error) {
      evidence = combine(evidence, { gaps: [messageOf(error).replace(/\.$/, '')] });
    }
  }
  return {
    gates,
    evidence: { ...evidence, integrity: BY_STRICTNESS.find((setting) => settings.includes(setting)) },
  };
}
