import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Config } from '../config/config.ts';
import type { Project } from '../config/locate.ts';
import type { Check } from '../decision/decision.ts';
import type { Command } from '../process/run-command.ts';
import { isRecord } from '../util/collections.ts';

const INSTALL_BY_LOCK_FILE = {
  'pnpm-lock.yaml': 'pnpm install',
  'yarn.lock': 'yarn install',
  'bun.lock': 'bun install',
  'bun.lockb': 'bun install',
  'package-lock.json': 'npm ci',
};

const NODE_PROGRAM = /\b(?:npm|npx|pnpm|yarn|bunx?|node|node_modules|make)\b/;
const PYTHON_ENVIRONMENT = /(?:^|[\s=;&|(])((?:[\w.-]+\/)*\.?venv)\/bin\//;

export interface MissingDependencies {
  /** Where they belong. */
  folder: string;
  /** What to do there, as the start of a sentence. */
  cure: string;
}

/** Finds that nothing is installed of what a gate's project depends on, as in a new worktree or a fresh clone. */
export function findMissingDependencies(
  { cmd, cwd = '.' }: { cmd: Command; cwd?: string },
  { root, folder }: Project,
): MissingDependencies | undefined {
  const line = [cmd].flat().join(' ');
  const start = resolve(folder, cwd);
  const environment = PYTHON_ENVIRONMENT.exec(line)?.[1];
  if (environment && !existsSync(resolve(start, environment)))
    return { folder: start, cure: `create ${environment} and install the requirements` };
  if (!NODE_PROGRAM.test(line)) return undefined;

  const folders = [start];
  for (let each = start; each !== (root ?? folder) && each !== dirname(each); each = dirname(each))
    folders.push(dirname(each));
  const holds = (each: string, ...names: string[]) => names.some((name) => existsSync(join(each, name)));
  const declaring = folders.find(declaresPackages);
  if (!declaring || folders.some((each) => holds(each, 'node_modules', '.pnp.cjs'))) return undefined;
  for (const each of folders) {
    const [, install] = Object.entries(INSTALL_BY_LOCK_FILE).find(([lock]) => holds(each, lock)) ?? [];
    if (install) return { folder: each, cure: `run \`${install}\`` };
  }
  return { folder: declaring, cure: 'run `npm install`' };
}

function declaresPackages(folder: string): boolean {
  try {
    const { dependencies, devDependencies, workspaces } = JSON.parse(
      readFileSync(join(folder, 'package.json'), 'utf8'),
    );
    return (
      Boolean(workspaces) ||
      [dependencies, devDependencies].some((list) => isRecord(list) && Object.keys(list).length > 0)
    );
  } catch {
    return false;
  }
}

/** How shells, Node, bundlers and package managers say that a program or a package is not there. */
const NOT_THERE =
  /not found|No such file or directory|(?:Cannot find|Could not resolve|Failed to resolve|Can't resolve)\b|missing packages|node_modules (?:missing|state file)/i;

/** The same, where a gate's failure reads as if that were why. A gate may need none of them, and be red for a true reason. */
export function blameMissingDependencies(
  gate: { cmd: Command; cwd: string; project: Project },
  output: string,
): MissingDependencies | undefined {
  return NOT_THERE.test(output) ? findMissingDependencies(gate, gate.project) : undefined;
}

/** Whether a gate that lacked its dependencies has them now. Git ignores them, so no fingerprint shows it. */
export function hasInstalledSince(
  checks: readonly Check[],
  projects: readonly { project: Project; config: Config }[],
): boolean {
  const stillLacks = (name: string) =>
    projects.some(({ project, config }) =>
      config.gates.some((gate) => gate.name === name && findMissingDependencies(gate, project)),
    );
  return checks.some(({ name, cause }) => cause === 'no-dependencies' && !stillLacks(name));
}
