import { posix } from 'node:path';
import { installedPath } from '../../config/home.ts';
import { groupBy } from '../../util/collections.ts';
import { chooseScripts, ROLES, unusableReasonOf } from './choose-scripts.ts';
import {
  type DetectedGate,
  type Detection,
  firstMissing,
  listSome,
  NOTHING,
  type ProjectFolder,
  quoteWord,
} from './detection.ts';
import { findManager, type Manager } from './node-manager.ts';
import { type NodePackage, readMembers, readOutsiders, readPackage } from './node-package.ts';
import {
  callsIn,
  chainOf,
  companionOf,
  keyOf,
  type Packages,
  reach,
  type Script,
  textOf,
} from './script-calls.ts';
import { type ScriptGate, ScriptGates } from './script-gates.ts';

const FIXING_LINTER = /^(?:eslint|biome (?:lint|check)) /;
const FIX_FLAG = / --(?:fix|write|unsafe|apply(?:-unsafe)?)(?!\S)/g;
const CHECKS_THEN_BUNDLES = /^((?:vue-)?tsc(?: [^&]*?)?) *&& *vite build/;
const OTHER_CHECK = /^(?:test|lint|check|e2e)(?!.*(?:watch|fix|debug|dev|ui|cov|update|staged|ci$))/;

export function detectNode(folder: ProjectFolder): Detection {
  if (!folder.has('package.json')) return NOTHING;
  const root = readPackage(folder, '.');
  const manager = findManager(folder, root);
  const members = readMembers(folder, root);
  const packages = { members, outsiders: readOutsiders(folder, members) };
  const maker = new ScriptGates(folder, manager, packages);

  const own = gatesOfPackage(root, ROLES, { folder, packages, maker });
  const openRoles = ROLES.filter((role) => !own.some(({ name, needs }) => name === role && !needs));
  const ofMembers = members.flatMap((member) =>
    gatesOfPackage(member, openRoles, { folder, packages, maker }),
  );
  // The root's `pre` script, often a build, still has to run where the packages' scripts replace the root's.
  const preparations = maker.refused
    .filter(({ owner, name }) => owner === root && ofMembers.some(({ script }) => script.name === name))
    .flatMap((script) => companionOf(script, 'pre'))
    .filter((script) => !unusableReasonOf(script, packages))
    .flatMap((script) => maker.of(script, script.name));
  const chosen = inOrder(withoutRepeats([...preparations, ...own, ...ofMembers], packages));
  const gates = [...chosen.map(toDetected), ...gatesForLaterPackages(chosen, packages, manager)].map(
    (gate) => ({
      ...gate,
      missing: firstMissing(manager.program),
    }),
  );

  const notes = describeLeftOut([root, ...members], chosen, maker, packages);
  const isInstalled = folder.has('node_modules', '.pnp.cjs');
  // Another ecosystem's gate, such as a target of Make, may use what is installed.
  const needsPackages = [root, ...members].some(hasDependencies) && (gates.length > 0 || isInstalled);
  if (needsPackages && !isInstalled) {
    const { program, locks } = manager;
    const install = program === 'npm' && folder.has(...locks) ? 'npm ci' : `${program} install`;
    notes.push(`The dependencies are not installed: run ${install}.`);
  }
  const canInstall = needsPackages && !firstMissing(manager.program);
  return {
    gates,
    notes,
    setup: canInstall ? manager.setup(folder, root) : undefined,
    members: members.map(({ path }) => path),
  };
}

interface NodeProject {
  folder: ProjectFolder;
  packages: Packages;
  maker: ScriptGates;
}

function gatesOfPackage(owner: NodePackage, roles: string[], project: NodeProject): ScriptGate[] {
  const { packages, maker } = project;
  const choices = chooseScripts(owner, packages);
  return roles.flatMap((role) => {
    const { usable = [], refused } = choices.find((choice) => choice.role === role) ?? {};
    if (usable.length > 0)
      return usable.flatMap((script, at) => maker.of(script, at === 0 ? role : script.name));
    if (refused) maker.refused.push(refused);
    return standInFor(role, owner, refused, project) ?? [];
  });
}

/** A check that the package plainly has, though no script runs just that. */
function standInFor(
  role: string,
  owner: NodePackage,
  refused: Script | undefined,
  { folder, maker }: NodeProject,
): ScriptGate | undefined {
  if (role === 'lint' && refused) {
    const [command = '', ...more] = chainOf(refused) ?? [];
    const check = command.replace(FIX_FLAG, '');
    if (more.length > 0 || check === command || !FIXING_LINTER.test(command)) return undefined;
    const autofixCmd = command.includes('unsafe') ? undefined : maker.run(refused);
    return { ...maker.ofCommand(check, refused, role), autofixCmd };
  }
  if (role === 'types') {
    const build = { owner, name: 'build' };
    const check = CHECKS_THEN_BUNDLES.exec(textOf(build))?.[1];
    return check === undefined ? undefined : maker.ofCommand(check, build, role);
  }
  const hasBunTests = () =>
    folder
      .files()
      .some((file) => /[._](?:test|spec)\.[jt]sx?$/.test(file) && /['"]bun:test['"]/.test(folder.read(file)));
  return role === 'test' &&
    owner.path === '.' &&
    folder.has('bun.lock', 'bun.lockb', 'bunfig.toml') &&
    hasBunTests()
    ? maker.ofCommand('bun test', { owner, name: role }, role)
    : undefined;
}

/** A script that another gate runs anyway is dropped, unless it brings a repair or a report. */
function withoutRepeats(gates: ScriptGate[], packages: Packages): ScriptGate[] {
  const alike = groupBy(gates, ({ cwd, cmd }) => `${cwd}\0${cmd}`);
  const kept = new Set([...alike.values()].flatMap((twins) => twins.slice(0, 1)));
  const reached = new Map([...kept].map((gate) => [gate, reach(gate.script, packages).map(keyOf)]));
  for (const gate of kept) {
    if (gate.autofixCmd || gate.hasReport || gate.cache === false) continue;
    const isRunBy = (other: ScriptGate) =>
      other !== gate && other.isWhole && !other.needs && reached.get(other)?.includes(keyOf(gate.script));
    if ([...kept].some(isRunBy)) kept.delete(gate);
  }
  return [...kept];
}

/** What the root builds for its tests comes first, since a check of types mostly needs it too. */
function inOrder(gates: ScriptGate[]): ScriptGate[] {
  const prepares = ({ cwd, cache, hasReport }: ScriptGate) => !cwd && cache === false && !hasReport;
  // A step before the build, such as one that empties its folder, stays before it.
  // One that reads the coverage of the tests stays after them, or it would judge an earlier tree.
  const feeder = gates.findIndex(({ cache, hasReport }) => cache === false && hasReport);
  const lastBuild = gates
    .slice(0, feeder === -1 ? undefined : feeder)
    .findLastIndex((gate) => prepares(gate) && /^(?:pre|build)/.test(gate.name));
  const isFirst = (gate: ScriptGate) => prepares(gate) && gates.indexOf(gate) <= lastBuild;
  return [...gates.filter(isFirst), ...gates.filter((gate) => !isFirst(gate))];
}

function toDetected({
  script: _script,
  isWhole: _isWhole,
  hasReport: _hasReport,
  ...gate
}: ScriptGate): DetectedGate {
  return gate;
}

/** A list of packages goes out of date, so one more gate runs each script in whatever package gets it later. */
function gatesForLaterPackages(gates: ScriptGate[], packages: Packages, manager: Manager): DetectedGate[] {
  const { members } = packages;
  if (members.length === 0 || gates.length === 0) return [];
  const runEverywhere = gates
    .filter(({ isWhole, needs }) => isWhole && !needs)
    .flatMap(({ script }) => reach(script, packages).flatMap((each) => callsIn(each, packages)))
    .flatMap(({ scripts, isEverywhere }) => (isEverywhere ? scripts.map(({ name }) => name) : []));
  const listed = gates
    .filter(({ cwd, name, script }) => cwd && ROLES.includes(name) && script.name !== 'build')
    .map(({ script }) => script.name);
  return [...new Set([...listed, 'test'])]
    .filter((name) => !runEverywhere.includes(name))
    .map((name) => {
      const known = members.filter(({ scripts }) => name in scripts).map(({ path }) => path);
      return {
        name: `${name}:new-packages`,
        cmd: `CI=true ${manager.runInOthers(quoteWord(name), known)}`,
        remark: `Runs "${name}" in each package that gets such a script from now on.`,
      };
    });
}

function describeLeftOut(
  owners: NodePackage[],
  gates: ScriptGate[],
  maker: ScriptGates,
  packages: Packages,
): string[] {
  const manifestOf = ({ owner }: Script) => posix.join(owner.path, 'package.json');
  const refusals = maker.refused.map((script) => {
    const hasStandIn = gates.some((gate) => gate.name === 'lint' && keyOf(gate.script) === keyOf(script));
    const outcome = hasStandIn ? 'its gate runs the linter without the flags that do' : 'it is not a gate';
    return `In ${manifestOf(script)}, the script "${script.name}" ${unusableReasonOf(script, packages)}, so ${outcome}.`;
  });

  const run = new Set(gates.flatMap(({ script }) => reach(script, packages)).map(keyOf));
  const unused = owners
    .flatMap((owner) => Object.keys(owner.scripts).map((name) => ({ owner, name })))
    .filter((script) => OTHER_CHECK.test(script.name) && !unusableReasonOf(script, packages))
    .filter((script) => !reach(script, packages).some((each) => run.has(keyOf(each))))
    .map(({ owner, name }) => (owner.path === '.' ? `"${name}"` : `"${name}" in ${owner.path}`));
  const unreported = groupBy(
    gates.filter(({ name, hasReport, needs }) => name === 'test' && !hasReport && !needs),
    ({ script }) => [...new Set(maker.obstaclesIn(script))].join(', and '),
  );
  return [
    ...new Set(refusals),
    ...(unused.length > 0
      ? [
          `init takes one script for each kind of check, so no gate runs ${listSome(unused)}. Add any that you need to qgate.yaml.`,
        ]
      : []),
    ...Array.from(unreported, ([reasons, alike]) => {
      const manifests = listSome([...new Set(alike.map(({ script }) => manifestOf(script)))]);
      return `The tests of ${manifests} get no report, as ${reasons}. Without one, a test that already fails cannot be excused. To add one, see ${installedPath('docs/reference/reports.md')}.`;
    }),
  ];
}

function hasDependencies({ dependencies, devDependencies }: NodePackage): boolean {
  return Object.keys({ ...dependencies, ...devDependencies }).length > 0;
}
