import type { Command } from 'commander';
import { jsonOption } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';
import { renderPowers } from '../render/config.ts';

export function addTrustCommand(program: Command): void {
  program
    .command('trust')
    .description('let hooks use qgate.yaml as it now stands')
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { trustProject } = await import('../../engine/trust.ts');
      printResult(await trustProject(process.cwd()), options, ({ path, changed, config }, paint) => [
        paint(`Hooks ${changed ? 'now' : 'already'} trust ${path}`),
        ...renderPowers(config, paint),
      ]);
    });
}
