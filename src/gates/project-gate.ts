import type { GateConfig } from '../config/config.ts';
import type { Project } from '../config/locate.ts';
import { digest } from '../git/fingerprint.ts';
import { projectKey } from '../git/project-key.ts';
import { type Prepared, prepareGate } from './prepare-gate.ts';

export const NO_GATES =
  'no gate is configured; add one to qgate.yaml, or if there is no such file, run `qgate init`';

/** A gate from a `qgate.yaml`, ready to run. */
export interface ProjectGate extends Prepared<GateConfig> {
  project: Project;
  /** What a decision calls it. */
  label: string;
}

export function prepareGates(project: Project, gates: readonly GateConfig[]): ProjectGate[] {
  const place = { base: project.folder, boundary: project.root };
  return gates.map((gate) => ({ ...prepareGate(gate, place), project, label: gate.name }));
}

/** Names a gate in the store. It is the same in every worktree of a repository. */
export function gateKey({ project, name }: ProjectGate): string {
  return `${projectKey(project.root, project.folder)}:${name}`;
}

/** Names a gate's run on some content. It is equal only for the same settings and listed environment variables. */
export function runKey(
  { project: _project, label: _label, ...settings }: ProjectGate,
  content: string,
): string {
  // The values are hashed, since they may be secrets.
  const variables =
    settings.env && digest(JSON.stringify(settings.env.map((name) => process.env[name] ?? null)));
  // An agent chooses the environment of its own checks, so their results are good for it alone.
  return JSON.stringify([settings, variables, process.env.QGATE_AGENT, content]);
}
