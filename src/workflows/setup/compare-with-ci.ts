import { type DetectedGate, type Detection, listSome, ProjectFolder } from '../../gates/detect/detection.ts';
import { isWithin } from '../../gates/detect/find-projects.ts';
import { findNeed } from '../../gates/detect/unusable-scripts.ts';
import { identifyCheck } from '../../integrity/scripts/command-rules.ts';
import { traceGate } from '../../replay/trace-gate.ts';
import { groupBy } from '../../util/collections.ts';
import { type CiJob, type CiStep, findBrokenCiFiles, readCiJobs } from './read-ci.ts';
import { withGoalsBeyondTests } from './uncovered-goals.ts';

/** Commands that fetch, move, show or publish things, and judge nothing. */
const PLUMBING =
  /^(?:\w+=\S* +)*(?:sudo +)?(?:\[\[?|\.|:|(?:apt|apt-get|brew|cat|cd|choco|chmod|corepack|cp|curl|dirname|echo|env|exit|export|false|find|gh|git(?! diff.*--(?:exit-code|check))|jq|ln|ls|mkdir|mv|nvm|printf|pwd|rm|rustup|sed|set|sleep|source|tar|test|touch|true|unzip|wget|which|zip))(?!\S)|^(?:yarn|pnpm)(?: -\S+)*$|^docker[ -]|^node -[pe]+ |^npm(?: -\S+)* (?:ls|list|rm)(?!\S)|(?<![\w:-])(?:install|i|(?<=(?:npm|bun) )ci|sync|add|download|get|restore|config|publish|deploy|upload|release|version|--version|-v$|merge-reports|codecov|coveralls)(?![\w:-])/;
const CHECKING_ACTION = /lint|clippy|pre-commit\/action|ruff|typos|spell|test(?!ation)|audit|deny/;
const STARTS_SERVICE = /\bdocker[ -](?:compose\b.* (?:up|start)|run\b.* (?:-d|--detach))(?!\S)/;
const TASK_NAME = /^(?:test|spec|lint|type|check|vet|clippy|cover)/;
/** Runners that may stand for any tests of their folder. */
const GENERAL_RUNNER = /^(?:tox|nox|gotestsum|cargo .*)$/;

/** What a command comes down to, once its scripts and targets are opened up. */
interface Work {
  folder: string;
  commands: string[];
  checks: NonNullable<ReturnType<typeof identifyCheck>>[];
}

/** Keeps the suites for which CI starts a service out of hooks, and says what CI runs that no gate does. */
export function compareWithCi(path: string, detection: Detection): Detection {
  const top = new ProjectFolder(path);
  const jobs = readCiJobs(top);
  const unread = findBrokenCiFiles(top).map(
    (file) => `${file} is not valid YAML, so the commands and services in it may have been missed.`,
  );
  if (jobs.length === 0) return { ...detection, notes: [...detection.notes, ...unread] };
  const gateWork = (gate: DetectedGate) => workOf({ command: gate.cmd, folder: gate.cwd ?? '.' }, top);
  const gates = detection.gates.map(
    (gate): DetectedGate =>
      !gate.needs && alwaysHasService(gateWork(gate), jobs, top) ? { ...gate, needs: 'a service' } : gate,
  );

  const done = gates.filter(({ missing }) => !missing).map(gateWork);
  const open = jobs.flatMap(({ file, steps }) =>
    steps
      .flatMap((step) => uncoveredPartOf(step, done, top))
      .map((step) => ({ file, shown: describe(step) })),
  );
  const firsts = [...groupBy(open, ({ shown }) => shown).values()].flatMap((twins) => twins.slice(0, 1));
  const notes = [...groupBy(firsts, ({ file }) => file)].map(
    ([file, steps]) =>
      `No gate covers these commands of ${file}: ${listSome(steps.map(({ shown }) => shown))}. Add any that you need to qgate.yaml.`,
  );
  return { ...detection, gates, notes: [...detection.notes, ...notes, ...unread] };
}

function workOf({ command, folder }: CiStep, top: ProjectFolder): Work {
  const trace = traceGate({ name: '', command, folder }, (file) =>
    top.isFile(file) ? top.read(file) : undefined,
  );
  const commands = trace.commands
    .flatMap((text) => text.replace(/^\s*#.*/gm, '').split(/[;&|\n]+/))
    .map((text) => text.trim())
    .filter(Boolean);
  const checks = commands.flatMap((text) => identifyCheck(text) ?? []);
  // The name of a script says less than the tools that it was found to run.
  const tools = checks.filter(({ tool }) => !TASK_NAME.test(tool));
  return { folder, commands, checks: tools.length > 0 ? tools : checks };
}

/** Whether CI runs this gate's tests, and only ever beside a service. One job without shows that they can do without. */
function alwaysHasService(gate: Work, jobs: CiJob[], top: ProjectFolder): boolean {
  const runners = gate.checks.filter(({ purpose }) => purpose === 'test').map(({ tool }) => tool);
  if (runners.length === 0) return false;
  const runs = jobs.flatMap(({ steps, hasServices }) => {
    const work = steps.filter(({ isAction }) => !isAction).map((step) => workOf(step, top));
    const at = work.findIndex(
      ({ folder, checks, commands }) =>
        (folder === gate.folder ||
          commands.some((text) => gate.folder !== '.' && text.includes(gate.folder))) &&
        checks.some(({ tool }) => runners.includes(tool) || GENERAL_RUNNER.test(tool)),
    );
    const sofar = work.slice(0, at + 1).flatMap(({ commands }) => commands);
    const isServed = hasServices || sofar.some((text) => STARTS_SERVICE.test(text));
    return at < 0 ? [] : [isServed || findNeed(work[at]?.commands ?? []) === 'a service'];
  });
  return runs.length > 0 && runs.every(Boolean);
}

/** One call of Maven or Gradle may name many goals, of which a gate runs only the tests. */
function uncoveredPartOf(step: CiStep, gates: Work[], top: ProjectFolder): CiStep[] {
  const hasJvmGate = gates.some(
    ({ folder, checks }) =>
      isWithin(step.folder, folder) && checks.some(({ tool }) => /^(?:mvn|gradle)$/.test(tool)),
  );
  const command = hasJvmGate ? withGoalsBeyondTests(step.command, top.subfolder(step.folder)) : undefined;
  if (command !== undefined) return command ? [{ ...step, command }] : [];
  return isUncovered(step, gates, top) ? [step] : [];
}

function isUncovered(step: CiStep, gates: Work[], top: ProjectFolder): boolean {
  if (step.isAction) {
    const isRun = gates.some(({ checks }) => checks.some(({ tool }) => step.command.includes(tool)));
    return CHECKING_ACTION.test(step.command) && !/setup|upload|report|publish/.test(step.command) && !isRun;
  }
  const { commands, checks } = workOf(step, top);
  if (checks.length === 0 && PLUMBING.test(step.command)) return false;
  const near = gates.filter(({ folder }) => isWithin(folder, step.folder) || isWithin(step.folder, folder));
  if (checks.length > 0) {
    const done = near.flatMap((gate) => gate.checks);
    // A script that could not be opened up is known only by its purpose.
    return !checks.every(({ tool, purpose }) =>
      done.some((each) => (TASK_NAME.test(tool) ? each.purpose === purpose : each.tool === tool)),
    );
  }
  const last = commands.at(-1) ?? step.command;
  return !near.some((gate) => gate.commands.some((text) => text.includes(last)));
}

const LONGEST_SHOWN = 70;

function describe({ command, folder }: CiStep): string {
  const shown = command.length > LONGEST_SHOWN ? `${command.slice(0, LONGEST_SHOWN)}…` : command;
  return folder === '.' ? `\`${shown}\`` : `\`${shown}\` in ${folder}`;
}
