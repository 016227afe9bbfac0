import type { Command } from 'commander';
import { jsonOption } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';
import { renderDiagnoses } from '../render/diagnoses.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say whether the configuration, gates, model and hooks will work')
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { diagnose } = await import('../../hosts/diagnose.ts');
      const diagnoses = await diagnose(process.cwd());
      const ok = diagnoses.every(({ status }) => status !== 'problem');
      printResult({ ok, diagnoses }, options, (_, paint) => renderDiagnoses(diagnoses, paint));
      if (!ok) process.exitCode = 1;
    });
}
