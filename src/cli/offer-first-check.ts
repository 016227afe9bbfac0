import { createInterface } from 'node:readline';
import type { GateConfig } from '../config/config.ts';
import type { Check } from '../decision/decision.ts';
import { promisesReport } from '../gates/run/report-files.ts';
import { check } from '../workflows/check/check.ts';
import { printResult } from './print.ts';
import { renderChecks } from './render/decision.ts';
import { withCaller } from './report-decision.ts';

/** Offers the person at the terminal to run the new gates, and shows each one's time and what is red today. Says whether they ran. */
export async function offerFirstCheck(gates: readonly GateConfig[]): Promise<boolean> {
  // A suite that needs a service may write to whichever one it finds.
  const only = gates.filter(({ hook }) => hook).map(({ name }) => name);
  if (only.length === 0) return false;
  const leftOut = gates.filter(({ hook }) => !hook).map(({ name }) => name);
  const which = leftOut.length > 0 ? `the gates, except ${leftOut.join(', ')},` : 'the gates';
  if (!(await agrees(`Run ${which} once now, to see their times and what is red? [Y/n] `))) return false;

  const { checks, notes } = await withCaller((caller) =>
    check({ ...caller, fix: false, only: leftOut.length > 0 ? only : [], cache: false }),
  );
  // The set-up has succeeded whatever the gates say, so the exit code stays 0.
  printResult(checks, {}, (_, paint) => [
    ...renderChecks(checks, paint),
    '',
    ...[...adviceOnRed(checks, gates), ...notes].map((line) => paint(line, 'yellow')),
  ]);
  return true;
}

function adviceOnRed(checks: readonly Check[], gates: readonly GateConfig[]): string[] {
  const red = checks.filter(({ status }) => status === 'fail');
  const isListed = ({ name, failures }: Check) =>
    failures !== undefined && gates.some((gate) => gate.name === name && promisesReport(gate));
  const advise = (some: Check[], advice: string) =>
    some.length > 0 ? [`Red today: ${some.map(({ name }) => name).join(', ')}. ${advice}`] : [];
  return [
    ...advise(
      red.filter(isListed),
      'Hooks and `qgate run` excuse old failures by themselves, and `qgate check` does after `qgate baseline`.',
    ),
    ...advise(
      red.filter((each) => !isListed(each)),
      'No report lists what fails, so nothing can be excused. Fix the cause, or correct the gate in qgate.yaml.',
    ),
  ];
}

/** The end of input and Ctrl-C both mean no. */
function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    const giveUp = () => {
      process.stdout.write('\n');
      resolve(false);
    };
    terminal.once('close', giveUp);
    terminal.question(question, (answer) => {
      resolve(/^(?:y|yes|)$/i.test(answer.trim()));
      terminal.off('close', giveUp).close();
    });
  });
}
