// A gate that is given $QGATE_BASE may run only the tests that the change bears on, or none.
import { plainText } from '../../process/plain-text.ts';
import type { Command, CommandResult } from '../../process/run-command.ts';
import type { TestResult } from '../../reports/report.ts';
import type { GateRun } from '../baseline/gate-run.ts';

const VARIABLE = /\$\{QGATE_BASE\}|\$QGATE_BASE\b/g;
/** How Vitest, Jest, pytest, Turborepo and Nx say that they had nothing to run. */
const NONE_SELECTED =
  /^No (?:affected )?test(?: file)?s found|\bno tests ran in \d|^ *Tasks: +0 successful, 0 total|No tasks were run/m;
const PYTEST_NONE_COLLECTED = 5;

/** No shell expands a list, so the base is filled in here. Without one, an argument that holds it is left out. */
export function withBase(command: Command, base: string | undefined): Command {
  if (typeof command === 'string') return command;
  if (base !== undefined) return command.map((word) => word.replace(VARIABLE, base));
  // An argument with a space in it is a script, whose own shell reads the variable.
  return command.filter((word) => word.search(VARIABLE) < 0 || /\s/.test(word));
}

/** Whether a run that was free to choose its tests chose none. `hasReport` says that it wrote one. */
export function hasSelectedNone(
  { exitCode, output }: CommandResult,
  run: GateRun,
  hasReport: boolean,
): boolean {
  const saysSo = NONE_SELECTED.test(plainText(output));
  if (exitCode !== 0 && !(exitCode === PYTEST_NONE_COLLECTED && saysSo)) return false;
  return hasReport ? run.tests?.length === 0 && !run.findings : saysSo || run.invalidReason !== undefined;
}

/** The tests of a whole run that a later one had to run too. If it chose, those are the tests of the files that it chose. */
export function comparableTo({ isPartial, tests: chosen = [] }: GateRun, tests: TestResult[]): TestResult[] {
  if (!isPartial) return tests;
  const places = new Set(chosen.map(({ file, id }) => file ?? id));
  return tests.filter(({ file, id }) => places.has(file ?? id));
}
