import { createInterface } from 'node:readline';
import type { GateConfig } from '../config/config.ts';
import { check } from '../workflows/check/check.ts';
import { printResult } from './print.ts';
import { renderDecision } from './render/decision.ts';
import { withCaller } from './report-decision.ts';

/** Asks the person at the terminal whether to run the new gates, and shows each one's time and what is red today. */
export async function offerFirstCheck(gates: readonly GateConfig[]): Promise<void> {
  // A suite that needs a service may write to whichever one it finds.
  const only = gates.filter(({ hook }) => hook).map(({ name }) => name);
  if (
    only.length === 0 ||
    !(await agrees('Run the gates once now, to see their times and what is red? [Y/n] '))
  )
    return;

  const decision = await withCaller((caller) =>
    check({ ...caller, fix: false, only: only.length < gates.length ? only : [], cache: false }),
  );
  const red = decision.checks.filter(({ status }) => status === 'fail').map(({ name }) => name);
  // The set-up has succeeded whatever the gates say, so the exit code stays 0.
  printResult(decision, {}, (_, paint) => [
    ...renderDecision(decision, paint),
    ...(red.length > 0
      ? [
          paint(
            `Red today: ${red.join(', ')}. \`qgate baseline\` excuses the failures that a report lists.`,
            'yellow',
          ),
        ]
      : []),
  ]);
}

/** The end of input and Ctrl-C both mean no. */
function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(false));
    terminal.question(question, (answer) => {
      resolve(/^(?:y|yes|)$/i.test(answer.trim()));
      terminal.close();
    });
  });
}
