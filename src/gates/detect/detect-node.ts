import { posix } from 'node:path';
import { type ChosenScript, chooseScripts } from './choose-scripts.ts';
import { type DetectedGate, type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';
import { findManager, type Manager } from './node-manager.ts';
import { type NodePackage, type Reporting, readMembers, readPackage, reportingFor } from './node-package.ts';

const EVERY_PACKAGE = /\s(-r|--recursive|-ws|(--)?workspaces)\b/;
const MANAGER_WORD =
  /^(npm|pnpm|yarn|run|-r|-ws|(--)?workspaces|--(recursive|if-present|parallel|stream|color))$/;

type GateScript = ChosenScript & { reporting?: Reporting };
type Member = NodePackage & { chosen: GateScript[] };

export function detectNode(folder: ProjectFolder): Detection {
  if (!folder.has('package.json')) return NOTHING;
  const root = readPackage(folder, '.');
  const manager = findManager(folder, root);

  const own = withScripts(folder, root);
  const members = readMembers(folder, root).map((member) => withScripts(folder, member));
  const handedDown = own.chosen.filter((script) => isBetterRunByMembers(script, root, members));
  const taken = own.roles.filter((role) => !handedDown.some((script) => script.role === role));
  const gates = [
    ...own.chosen
      .filter((script) => !handedDown.includes(script))
      .map((script) => toGate(script, `${manager.program} run`)),
    ...handedDown.flatMap(({ script }) => preparationGate(`pre${script}`, root, manager)),
    ...memberGates(members, manager, taken),
  ].map((gate) => ({ ...gate, missing: firstMissing(manager.program) }));

  const notes = [own, ...members].flatMap(({ path, refusals }) =>
    refusals.map(
      (refusal) => `In ${posix.join(path, 'package.json')}, the script ${refusal}, so it is not a gate.`,
    ),
  );
  const isInstalled = folder.has('node_modules', '.pnp.cjs');
  // Another ecosystem's gate, such as a target of Make, may use what is installed.
  const needsPackages = [own, ...members].some(hasDependencies) && (gates.length > 0 || isInstalled);
  if (needsPackages && !isInstalled) {
    const { program, locks } = manager;
    const install = program === 'npm' && folder.has(...locks) ? 'npm ci' : `${program} install`;
    notes.push(`The dependencies are not installed: run ${install}.`);
  }
  const canInstall = needsPackages && !firstMissing(manager.program);
  return { gates, notes, setup: canInstall ? manager.setup(folder, root) : undefined };
}

function withScripts(folder: ProjectFolder, nodePackage: NodePackage) {
  const { chosen, ...rest } = chooseScripts(nodePackage.scripts);
  const withReporting = (gate: ChosenScript) => ({
    ...gate,
    reporting: reportingFor(folder, nodePackage, gate.script),
  });
  return { ...nodePackage, ...rest, chosen: chosen.map(withReporting) };
}

/** Whether a script of the root only runs its namesakes in the packages, which could write reports. */
function isBetterRunByMembers(
  { role, script }: GateScript,
  { scripts }: NodePackage,
  members: Member[],
): boolean {
  const words = (scripts[script] ?? '').split(/\s+/).filter((word) => !MANAGER_WORD.test(word));
  if (!EVERY_PACKAGE.test(scripts[script] ?? '') || words.join() !== script) return false;
  if (`post${script}` in scripts) return false;
  const namesakes = members
    .filter((member) => script in member.scripts)
    .map(({ chosen }) => chosen.find((gate) => gate.role === role && gate.script === script));
  return namesakes.every(Boolean) && namesakes.some((gate) => gate?.reporting);
}

/** The root's `pre` script, often a build, still has to run before the packages' scripts. */
function preparationGate(script: string, { scripts }: NodePackage, { program }: Manager): DetectedGate[] {
  return script in scripts ? [{ name: script, cmd: `${program} run ${script}`, cache: false }] : [];
}

/**
 * For the roles that the root leaves open: one gate for all packages where they agree, else one for each.
 * Packages that write reports get one each, as a shared run would stop at the first that is red.
 */
function memberGates(members: Member[], manager: Manager, taken: string[]) {
  const all = members.flatMap(({ path, chosen }) => chosen.map((script) => ({ ...script, path })));
  const openRoles = new Set(all.map(({ role }) => role).filter((role) => !taken.includes(role)));

  return [...openRoles].flatMap((role): DetectedGate[] => {
    const scripts = all.filter((script) => script.role === role);
    const [first] = scripts;
    const agree =
      first &&
      scripts.every(({ script, fixer }) => script === first.script && fixer === first.fixer) &&
      scripts.length === members.filter((member) => first.script in member.scripts).length;
    if (agree && manager.runEverywhere && !scripts.some(({ reporting }) => reporting)) {
      return [toGate({ ...first, needsCi: scripts.some(({ needsCi }) => needsCi) }, manager.runEverywhere)];
    }
    return scripts.map((script) => ({ ...toGate(script, `${manager.program} run`), cwd: script.path }));
  });
}

function toGate({ role, script, fixer, needsCi, reporting = {} }: GateScript, run: string): DetectedGate {
  const { variable, flags } = reporting;
  // npm needs `--` before a script's flags. pnpm would hand it on, and reads flags after a bare `pnpm test` itself.
  const isNpm = run.startsWith('npm ');
  // `bun test` is Bun's own runner, and not the script.
  const call =
    flags && !isNpm ? `${run} ${script}` : `${run} ${script}`.replace(/^(?!bun )(\w+) run test$/, '$1 test');
  const cmd = [needsCi && 'CI=true', variable, call, flags && isNpm && '--', flags].filter(Boolean).join(' ');
  return { name: role, cmd, autofixCmd: fixer && `${run} ${fixer}` };
}

function hasDependencies({ dependencies, devDependencies }: NodePackage): boolean {
  return Object.keys({ ...dependencies, ...devDependencies }).length > 0;
}
