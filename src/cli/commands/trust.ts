import type { Command } from 'commander';
import { jsonOption } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';
import { renderPowers } from '../render/config.ts';
import { renderDiagnoses } from '../render/diagnoses.ts';

export function addTrustCommand(program: Command): void {
  program
    .command('trust')
    .description('let hooks use qgate.yaml as it now stands')
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { trustProject } = await import('../../workflows/setup/trust.ts');
      const { diagnoseHosts } = await import('../../hosts/diagnose.ts');
      const trusted = await trustProject(process.cwd());
      // New gates may need longer than the installed hooks allow.
      const hosts = await diagnoseHosts(process.cwd(), trusted.config);
      const complaints = hosts.flatMap(({ diagnoses }) => diagnoses).filter(({ status }) => status !== 'ok');
      printResult(trusted, options, ({ path, changed, config }, paint) => [
        paint(`Hooks ${changed ? 'now' : 'already'} trust ${path}`),
        ...renderPowers(config, paint),
        ...renderDiagnoses(complaints, paint),
      ]);
    });
}
