import { Argument, type Command } from 'commander';
import { LABELS, type Label } from '../../decision/decision.ts';
import { Calendar } from '../../util/calendar.ts';
import type { HistoryOptions } from '../../workflows/history/history.ts';
import { addHistoryOptions, jsonOption, toText } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';

type HistoryFlags = OutputOptions & Omit<HistoryOptions, 'cwd'>;

export function addStatsCommands(program: Command): void {
  addHistoryOptions(program.command('stats'), { inWholeDays: true })
    .description("count this repository's decisions: blocks, scores, approvals, spend and gates")
    .addOption(jsonOption())
    .action(async (options: HistoryFlags) => {
      const { scopeOf } = await import('../../workflows/history/history.ts');
      const { statsOf } = await import('../../workflows/history/history.ts');
      const { withStore } = await import('../../pipeline/job.ts');
      const { renderStats } = await import('../render/stats.ts');
      const scope = scopeOf({ cwd: process.cwd(), ...options });
      const stats = await withStore((store) => statsOf(store, scope, new Calendar()));
      printResult(stats, options, (_, paint) => renderStats(stats, scope, paint));
    });

  program
    .command('label')
    .description('say whether the work behind a decision was in fact good')
    .argument('<id>', 'a decision; the start of its id will do', toText)
    .addArgument(
      new Argument('<label>', 'what the work was, whatever the outcome; none clears the label').choices([
        ...LABELS,
        'none',
      ]),
    )
    .addOption(jsonOption())
    .action(async (id: string, word: Label | 'none', options: OutputOptions) => {
      const { labelDecision } = await import('../../workflows/history/history.ts');
      const { withStore } = await import('../../pipeline/job.ts');
      const label = word === 'none' ? null : word;
      const decision = await withStore((store) => labelDecision(store, id, label));
      printResult(decision, options, () => [
        `The work of ${decision.id} (${decision.outcome}) ${label ? `is labelled ${label}` : 'has no label'}.`,
      ]);
    });

  addHistoryOptions(program.command('tune'))
    .description('propose score thresholds from labelled decisions; changes no file')
    .addOption(jsonOption())
    .action(async (options: HistoryFlags) => {
      const { tune } = await import('../../workflows/history/history.ts');
      const { withStore } = await import('../../pipeline/job.ts');
      const { renderTuning } = await import('../render/stats.ts');
      printResult(
        await withStore((store) => tune(store, { cwd: process.cwd(), ...options })),
        options,
        renderTuning,
      );
    });
}
