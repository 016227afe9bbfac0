import type { Command } from 'commander';
import { type Decision, OUTCOMES, type Outcome } from '../../decision/decision.ts';
import { addFilterOptions, choiceOption, jsonOption, toCount } from '../arguments.ts';
import { type OutputOptions, type Paint, printResult } from '../print.ts';
import { OUTCOME_STYLES, renderDecision } from '../render/decision.ts';
import { localTime, oneLine } from '../render/text.ts';

interface Options extends OutputOptions {
  all?: boolean;
  session?: string;
  outcome?: Outcome;
  since?: number;
  until?: number;
  limit: number;
}

export function addLogCommand(program: Command): void {
  addFilterOptions(program.command('log'))
    .description("list this repository's decisions, newest first, or show one")
    .argument('[id]', 'a decision to show in full; the start of its id will do')
    .addOption(choiceOption('--outcome <outcome>', 'only this outcome', OUTCOMES))
    .option('--all', 'include every project')
    .option('-n, --limit <count>', 'how many to list', toCount, 50)
    .addOption(jsonOption())
    .action(async (id: string | undefined, options: Options) => {
      const { findDecision, scopeOf } = await import('../../engine/history.ts');
      const { withStore } = await import('../../engine/job.ts');
      if (id !== undefined) {
        const decision = await withStore((store) => findDecision(store, id));
        printResult(decision, options, (_, paint) => [
          heading(decision, paint),
          '',
          ...renderDecision(decision, paint),
        ]);
        return;
      }
      const { all, outcome, limit } = options;
      const scope = scopeOf({ cwd: process.cwd(), ...options });
      const decisions = await withStore((store) => store.decisions.list({ ...scope, outcome, limit }));
      printResult(decisions, options, (_, paint) => {
        if (decisions.length === 0)
          return ['No decisions to show. `qgate check` and `qgate run` each make one.'];
        const spansProjects = all || new Set(decisions.map(({ project }) => project)).size > 1;
        return [
          ...decisions.flatMap((decision) => renderEntry(decision, spansProjects, paint)),
          ...(decisions.length === limit
            ? [paint(`These are the newest ${limit}; --limit shows more.`, 'dim')]
            : []),
        ];
      });
    });
}

function renderEntry(decision: Decision, withProject: boolean, paint: Paint): string[] {
  const { outcome, reason, enforced, commit, attempt, project } = decision;
  const details = [
    withProject && project,
    outcome !== 'pass' && oneLine(reason, 160),
    !enforced && 'not enforced',
    commit && `commit ${commit.slice(0, 10)}`,
    attempt && `attempt ${attempt}`,
  ].filter(Boolean);
  return [
    heading(decision, paint),
    ...(details.length > 0 ? [paint(`    ${details.join(' · ')}`, 'dim')] : []),
  ];
}

function heading({ id, at, kind, outcome, task }: Decision, paint: Paint): string {
  const subject = task === null ? kind : `${kind}: ${oneLine(task, 100)}`;
  return `${paint(`${localTime(at)}  ${id}`, 'dim')}  ${paint(outcome.padEnd(10), OUTCOME_STYLES[outcome])}  ${paint(subject)}`;
}
