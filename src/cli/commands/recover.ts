import type { Command } from 'commander';
import { jsonOption } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';
import { renderDecision } from '../render/decision.ts';

export function addRecoverCommand(program: Command): void {
  program
    .command('recover')
    .summary('finish a run that was killed')
    .description(
      'Finishes a run that was killed: keeps whatever is in the tree as an attempt, then rolls back.',
    )
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { recoverRun } = await import('../../workflows/run/recover.ts');
      const decision = await recoverRun(process.cwd());
      printResult({ recovered: decision !== null, decision }, options, (_, paint) =>
        decision
          ? [paint(`Recovered the run ${decision.session}.`), ...renderDecision(decision, paint)]
          : ['There is nothing to recover.'],
      );
    });
}
