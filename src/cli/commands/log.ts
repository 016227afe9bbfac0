import { type Command, Option } from 'commander';
import {
  DECISION_KINDS,
  type Decision,
  type DecisionKind,
  OUTCOMES,
  type Outcome,
} from '../../decision/decision.ts';
import { describeStanding } from '../../decision/read-request.ts';
import { ConfigError } from '../../errors.ts';
import type { HistoryOptions } from '../../workflows/history/history.ts';
import { addHistoryOptions, choiceOption, jsonOption, toCount, toText } from '../arguments.ts';
import { type OutputOptions, type Paint, printResult } from '../print.ts';
import { OUTCOME_STYLES, renderDecision } from '../render/decision.ts';
import { localTime, oneLine } from '../render/text.ts';

interface LogFlags extends OutputOptions, Omit<HistoryOptions, 'cwd'> {
  outcome?: Outcome;
  kind?: DecisionKind;
  limit: number;
  import?: string[];
}

const FILTERS = ['project', 'session', 'since', 'until', 'outcome', 'kind'] as const;

export function addLogCommand(program: Command): void {
  addHistoryOptions(program.command('log'))
    .description("list this repository's decisions, newest first, or show one")
    .argument('[id]', 'a decision to show in full; the start of its id will do', toText)
    .addOption(choiceOption('--outcome <outcome>', 'only this outcome', OUTCOMES))
    .addOption(choiceOption('--kind <kind>', 'only this kind', DECISION_KINDS))
    .option('-n, --limit <count>', 'how many to list', toCount, 50)
    .addOption(
      new Option('--import <files...>', 'add the decisions in audit files, plain or gzipped').conflicts([
        ...FILTERS,
        'all',
        'limit',
      ]),
    )
    .addOption(jsonOption())
    .action(async (id: string | undefined, options: LogFlags) => {
      if (!options.import) return id === undefined ? list(options) : show(id, options);
      if (id !== undefined) throw new ConfigError(`Put every file after --import, "${id}" too.`);
      return (await import('../import-files.ts')).importFiles(options.import, options);
    });
}

async function show(id: string, options: OutputOptions): Promise<void> {
  const { findDecision } = await import('../../workflows/history/history.ts');
  const { withStore } = await import('../../pipeline/job.ts');
  const decision = await withStore((store) => findDecision(store, id));
  const { showApproval } = await import('../../workflows/approvals/approvals.ts');
  // A decision that was imported may name a request that this store never had.
  const request = decision.approval ? await showApproval(decision.approval).catch(() => null) : null;
  const answered = request?.status === 'pending' ? null : request;
  printResult(decision, options, (_, paint) => [
    heading(decision, paint),
    '',
    ...renderDecision(answered ? { ...decision, approval: null } : decision, paint),
    ...(answered ? [paint(`Its request ${answered.id} ${describeStanding(answered)}.`)] : []),
    ...(answered?.note ? [paint(`Note: ${answered.note}`)] : []),
  ]);
}

async function list(options: LogFlags): Promise<void> {
  const { scopeOf } = await import('../../workflows/history/history.ts');
  const { withStore } = await import('../../pipeline/job.ts');
  const { all, outcome, kind, limit } = options;
  const scope = scopeOf({ cwd: process.cwd(), ...options });
  const decisions = await withStore((store) => store.decisions.list({ ...scope, outcome, kind, limit }));
  printResult(decisions, options, (_, paint) => {
    if (decisions.length === 0) {
      return FILTERS.some((name) => options[name] !== undefined)
        ? ['No decision matches. `qgate log --all` lists those of every project.']
        : ['No decisions to show. `qgate check` and `qgate run` each make one.'];
    }
    const spansProjects = all || new Set(decisions.map(({ project }) => project)).size > 1;
    return [
      ...decisions.flatMap((decision) => renderEntry(decision, spansProjects, paint)),
      ...(decisions.length === limit
        ? [paint(`These are the newest ${limit}; --limit shows more.`, 'dim')]
        : []),
    ];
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

function heading({ id, at, kind, outcome, task, label }: Decision, paint: Paint): string {
  const subject = task === null ? kind : `${kind}: ${oneLine(task, 100)}`;
  return `${paint(`${localTime(at)}  ${id}`, 'dim')}  ${paint(outcome.padEnd(10), OUTCOME_STYLES[outcome])}  ${paint(subject)}${label ? paint(` (labelled ${label})`, 'dim') : ''}`;
}
