import type { Command } from 'commander';
import type { GateBaseline } from '../../workflows/check/baseline.ts';
import { jsonOption, toList, toText } from '../arguments.ts';
import { type OutputOptions, type Paint, printResult } from '../print.ts';
import { count, oneLine } from '../render/text.ts';
import type { CheckFlags } from '../report-check.ts';
import { withCaller } from '../report-decision.ts';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('run the gates on the working tree')
    .option('--fix', "run a red gate's autofixCmd, then check again")
    .option(
      '--since <ref>',
      "judge the change since that ref, by that ref's qgate.yaml, and look for weakened checks",
      toText,
    )
    .option('--only <name>', 'run just this gate; may be repeated', toList)
    .option('--no-cache', 'run even the gates that already passed on this content')
    .addOption(jsonOption())
    .action(async (flags: CheckFlags) => (await import('../report-check.ts')).reportCheck(flags));
}

const TESTS_SHOWN = 10;

export function addBaselineCommand(program: Command): void {
  program
    .command('baseline')
    .summary('record what fails now, so that only new failures block')
    .description(
      'run every gate, and record its failing tests and findings, so that `check` and hooks excuse them until they pass',
    )
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { recordBaseline } = await import('../../workflows/check/baseline.ts');
      printResult(await withCaller(recordBaseline), options, ({ gates }, paint) =>
        gates.flatMap((gate) => renderGate(gate, paint)),
      );
    });
}

function renderGate({ name, tests, findings, problem }: GateBaseline, paint: Paint): string[] {
  const known = [
    tests.length > 0 && count(tests.length, 'failing test'),
    findings > 0 && count(findings, 'finding'),
  ].filter(Boolean);
  const state = problem
    ? paint(`stays red, since ${problem}`, 'red')
    : known.length > 0
      ? `${known.join(' and ')} will be excused`
      : 'nothing to excuse';
  return [
    `${paint(name, 'bold')}: ${state}`,
    ...tests.slice(0, TESTS_SHOWN).map((test) => paint(`  ${oneLine(test, 120)}`, 'dim')),
  ];
}
