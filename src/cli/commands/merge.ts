import type { Command } from 'commander';
import type { Decision } from '../../decision/decision.ts';
import { ConfigError } from '../../errors.ts';
import type { WaitingBranch } from '../../workflows/merge/waiting-branches.ts';
import { jsonOption, toList, toText } from '../arguments.ts';
import { type OutputOptions, type Paint, painter, printResult } from '../print.ts';
import { renderDecision } from '../render/decision.ts';
import { localTime, oneLine } from '../render/text.ts';
import { exitCodeOf, exitCodeOfBatch, withCaller } from '../report-decision.ts';

const NOTHING_WAITS = 'No green branch waits to be merged. `qgate run --worktree` makes one.';

const loadMerge = () => import('../../workflows/merge/merge.ts');

export function addMergeCommand(program: Command): void {
  program
    .command('merge')
    .summary('list the green branches that runs have left, or merge them')
    .description(
      'list the green branches that runs have left, or merge them into the current branch, judging each on top of the last',
    )
    .argument('[id...]', 'a run, the start of its id, or its branch', (text, earlier?: string[]) =>
      toList(toText(text), earlier),
    )
    .option(
      '--all',
      'merge them all, oldest first, except a branch that was rewritten, or whose run was killed or had a flaky test',
    )
    .addOption(jsonOption())
    .action(async (ids: string[], options: OutputOptions & { all?: boolean }) => {
      if (options.all && ids.length > 0) throw new ConfigError('Give ids or --all, but not both.');
      if (options.all || ids.length > 0) await land(options.all ? 'all' : ids, options);
      else printResult((await loadMerge()).listMergeable(process.cwd()), options, renderWaiting);
    });
}

async function land(names: string[] | 'all', options: OutputOptions): Promise<void> {
  const { merge } = await loadMerge();
  const paint = painter(process.stderr);
  const say = (line: string) => process.stderr.write(`${line}\n`);
  const decisions: Decision[] = [];
  const left: string[] = [];
  const doubted = await withCaller((caller) =>
    merge({
      ...caller,
      names,
      onDecision(decision, waiting) {
        decisions.push(decision);
        if (waiting && decision.outcome !== 'pass' && !decision.commit) left.push(waiting.branch);
        const source = waiting && { id: waiting.id, branch: waiting.branch };
        printResult({ ...decision, source }, options, renderMerge);
      },
    }),
  );
  if (left.length > 0) say(paint(`Not merged: ${left.join(', ')}`, 'yellow'));
  for (const { id, branch, doubt } of doubted)
    say(paint(`--all skipped ${branch}, because ${doubt}. To merge it anyway: qgate merge ${id}`, 'yellow'));
  if (decisions.length + doubted.length === 0) say(NOTHING_WAITS);
  process.exitCode = exitCodeOfBatch(new Set(decisions.map(exitCodeOf)));
}

function renderMerge(decision: Decision, paint: Paint): string[] {
  const { task, outcome, approval } = decision;
  return [
    paint(task ?? '', 'bold'),
    ...renderDecision(decision, paint),
    ...(outcome === 'approval' && approval
      ? [`To accept it: qgate approve ${approval}, then merge it again.`]
      : []),
    '',
  ];
}

function renderWaiting(waiting: WaitingBranch[], paint: Paint): string[] {
  if (waiting.length === 0) return [NOTHING_WAITS];
  const width = Math.max(...waiting.map(({ branch }) => branch.length));
  return [
    ...waiting.flatMap(({ at, id, branch, task, doubt, tip, commit }) => [
      `${paint(localTime(at), 'dim')}  ${paint(id, 'bold')}  ${paint(branch.padEnd(width), 'cyan')}  ${paint(oneLine(task ?? '', 60))}`,
      ...(doubt ? [paint(`    --all skips it, because ${doubt}.`, 'yellow')] : []),
      ...(!doubt && tip !== commit ? [paint('    It has gained commits since its run.', 'dim')] : []),
    ]),
    'Merge them with `qgate merge ID…` or `qgate merge --all`.',
  ];
}
