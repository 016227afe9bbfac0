import type { Command } from 'commander';
import { jsonOption, toDurationMs } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';
import { localTime } from '../render/text.ts';

const HOUR_MS = 60 * 60_000;

const loadPause = () => import('../../workflows/setup/pause-hooks.ts');

export function addPauseCommands(program: Command): void {
  program
    .command('pause')
    .description("stop this repository's hooks from checking turns, for an hour")
    .argument('[time]', 'for how long instead, such as 20m or 3h', toDurationMs)
    .addOption(jsonOption())
    .action(async (durationMs: number | undefined, options: OutputOptions) => {
      const pause = await (await loadPause()).pauseHooks(process.cwd(), durationMs ?? HOUR_MS);
      printResult(pause, options, ({ project, until }, paint) => [
        paint(`Hooks are paused in ${project} until ${localTime(until)}.`),
        'A turn that changes files is recorded as unverified. `qgate resume` ends the pause.',
      ]);
    });

  program
    .command('resume')
    .description('end a pause of the hooks')
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const resumed = await (await loadPause()).resumeHooks(process.cwd());
      printResult(resumed, options, ({ project, wasPaused }, paint) => [
        paint(wasPaused ? `Hooks check turns in ${project} again.` : `Hooks were not paused in ${project}.`),
      ]);
    });
}
