import { posix } from 'node:path';
import { type ChosenScript, chooseScripts } from './choose-scripts.ts';
import { type DetectedGate, type Detection, NOTHING } from './detection.ts';
import { type Folder, firstMissing } from './folder.ts';
import { type NodePackage, readMembers, readPackage } from './node-package.ts';

interface Manager {
  program: string;
  locks: string[];
  /** How to run a script in every package of a workspace that has it. Yarn's versions share no way. */
  runEverywhere?: string;
}

const NPM = {
  program: 'npm',
  locks: ['package-lock.json'],
  runEverywhere: 'npm --workspaces --if-present run',
};
const MANAGERS: Manager[] = [
  { program: 'pnpm', locks: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'], runEverywhere: 'pnpm -r run' },
  { program: 'yarn', locks: ['yarn.lock'] },
  NPM,
];

export function detectNode(folder: Folder): Detection {
  if (!folder.has('package.json')) return NOTHING;
  const root = readPackage(folder, '.');
  const manager: Manager =
    MANAGERS.find(({ program }) => root.packageManager.startsWith(`${program}@`)) ??
    MANAGERS.find(({ locks }) => folder.has(...locks)) ??
    NPM;

  const own = { ...root, ...chooseScripts(root.scripts) };
  const members = readMembers(folder, root).map((member) => ({
    ...member,
    ...chooseScripts(member.scripts),
  }));
  const gates = [
    ...own.chosen.map((script) => toGate(script, `${manager.program} run`)),
    ...memberGates(members, manager, own.roles),
  ].map((gate) => ({ ...gate, missing: firstMissing(manager.program) }));

  const notes = [own, ...members].flatMap(({ path, refusals }) =>
    refusals.map(
      (refusal) => `In ${posix.join(path, 'package.json')}, the script ${refusal}, so it is not a gate.`,
    ),
  );
  if (
    gates.length > 0 &&
    [own, ...members].some(hasDependencies) &&
    !folder.has('node_modules', '.pnp.cjs')
  ) {
    const install = manager === NPM && folder.has(...NPM.locks) ? 'npm ci' : `${manager.program} install`;
    notes.push(`The dependencies are not installed: run ${install}.`);
  }
  return { gates, notes };
}

/** For the roles that the root leaves open: one gate for all packages where they agree, else one for each. */
function memberGates(
  members: (NodePackage & { chosen: ChosenScript[] })[],
  manager: Manager,
  taken: string[],
) {
  const all = members.flatMap(({ path, chosen }) => chosen.map((script) => ({ ...script, path })));
  const openRoles = new Set(all.map(({ role }) => role).filter((role) => !taken.includes(role)));

  return [...openRoles].flatMap((role): DetectedGate[] => {
    const scripts = all.filter((script) => script.role === role);
    const [first] = scripts;
    const agree =
      first &&
      scripts.every(({ script, fixer }) => script === first.script && fixer === first.fixer) &&
      scripts.length === members.filter((member) => first.script in member.scripts).length;
    if (agree && manager.runEverywhere) {
      return [toGate({ ...first, needsCi: scripts.some(({ needsCi }) => needsCi) }, manager.runEverywhere)];
    }
    return scripts.map((script) => ({ ...toGate(script, `${manager.program} run`), cwd: script.path }));
  });
}

function toGate({ role, script, fixer, needsCi }: ChosenScript, run: string): DetectedGate {
  const cmd = `${run} ${script}`.replace(/^(\w+) run test$/, '$1 test');
  return { name: role, cmd: needsCi ? `CI=true ${cmd}` : cmd, autofixCmd: fixer && `${run} ${fixer}` };
}

function hasDependencies({ dependencies, devDependencies }: NodePackage): boolean {
  return Object.keys({ ...dependencies, ...devDependencies }).length > 0;
}
