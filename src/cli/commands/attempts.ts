import { type Command, Option } from 'commander';
import type { Attempt } from '../../guard/attempts/attempts.ts';
import { DAY_MS } from '../../util/time.ts';
import { jsonOption, toDurationMs, toList, toText } from '../arguments.ts';
import { type OutputOptions, type Paint, printResult } from '../print.ts';
import { count, localTime, oneLine } from '../render/text.ts';

const MONTH_MS = 30 * DAY_MS;
const ID_HELP = 'the attempt, or the start of its id (default: the newest)';

const loadAttempts = () => import('../../workflows/history/attempts.ts');

export function addAttemptsCommand(program: Command): void {
  const attempts = program
    .command('attempts')
    .description('list, show, restore or prune changes that were rolled back');

  attempts
    .command('list', { isDefault: true })
    .description('list them, newest first')
    .addOption(jsonOption())
    .action(list);
  attempts
    .command('show')
    .description("print an attempt's diff")
    .argument('[id]', ID_HELP, toText)
    .option('--stat', 'list the changed files only')
    .addOption(jsonOption())
    .action(show);
  attempts
    .command('restore')
    .description('apply an attempt to the working tree, without overwriting any uncommitted edit')
    .argument('[id]', ID_HELP, toText)
    .addOption(jsonOption())
    .action(restore);
  attempts
    .command('prune')
    .description(
      'delete the old attempts for good, or those that you name; commits that green runs set aside go too',
    )
    .argument('[id...]', 'the attempts to delete, or the whole id of a green run', (id, ids?: string[]) =>
      toList(toText(id), ids),
    )
    .addOption(
      new Option('--older-than <time>', 'what counts as old')
        .argParser(toDurationMs)
        .default(MONTH_MS, '30d'),
    )
    .addOption(
      new Option('--all', 'delete every attempt that does not wait for approval').conflicts('olderThan'),
    )
    .addOption(jsonOption())
    .action(prune);
}

async function list(options: OutputOptions): Promise<void> {
  const { listAttempts } = await loadAttempts();
  printResult(listAttempts(process.cwd()), options, (attempts, paint) =>
    attempts.length > 0
      ? attempts.flatMap((attempt) => renderAttempt(attempt, paint))
      : ['There are no attempts. `qgate run` keeps one whenever it rolls a change back.'],
  );
}

async function show(id: string | undefined, options: OutputOptions & { stat?: boolean }): Promise<void> {
  const { showAttempt } = await loadAttempts();
  printResult(showAttempt(process.cwd(), id, options.stat ?? false), options, (attempt, paint) => [
    ...renderAttempt(attempt, paint),
    '',
    ...attempt.diff
      .trimEnd()
      .split('\n')
      .map((line) => renderDiffLine(line, paint)),
  ]);
}

async function restore(id: string | undefined, options: OutputOptions): Promise<void> {
  const restored = (await loadAttempts()).restore(process.cwd(), id);
  const { files, conflicts, leftOut } = restored;
  printResult(restored, options, (_, paint) => [
    `Restored ${count(files.length, 'file')} from ${restored.id}, uncommitted.`,
    ...conflicts.map((path) => paint(`Conflict in ${path}: resolve it by hand.`, 'yellow')),
    ...leftOut.map((path) =>
      paint(
        `The submodule ${path} was left as it stands: \`qgate attempts show ${restored.id}\` says what became of it.`,
        'yellow',
      ),
    ),
  ]);
  if (conflicts.length + leftOut.length > 0) process.exitCode = 1;
}

async function prune(
  ids: string[],
  options: OutputOptions & { olderThan: number; all?: boolean },
  command: Command,
): Promise<void> {
  if (ids.length > 0 && (options.all || command.getOptionValueSource('olderThan') === 'cli'))
    command.error('error: name the attempts, or give --all or --older-than, but not both');
  const { pruneAttempts } = await import('../../workflows/history/attempts.ts');
  const olderThanMs = options.all ? Number.NEGATIVE_INFINITY : options.olderThan;
  const result = await pruneAttempts(process.cwd(), ids.length > 0 ? { ids } : { olderThanMs });
  printResult(result, options, ({ pruned, kept, parked, prunedRefs, personalRefs }) => [
    `Deleted ${count(pruned.length, 'attempt')}, and kept ${kept}.`,
    ...prunedRefs.map((ref) => `Deleted ${ref}, which a green run had kept.`),
    ...personalRefs.map((ref) => `${ref} holds edits of your own. To delete it, name its run.`),
    ...parked.map((id) => `${id} waits for your approval. To delete it, run \`qgate reject ${id}\` first.`),
    ...(pruned.length === 0 && kept > parked.length
      ? ['To delete newer ones, name them, or give --older-than or --all.']
      : []),
  ]);
}

function renderAttempt({ id, at, task, reason }: Attempt, paint: Paint): string[] {
  return [
    `${paint(localTime(at), 'dim')}  ${paint(id, 'bold')}  ${paint(oneLine(task ?? '', 100))}`,
    paint(`    ${oneLine(reason, 160)}`, 'dim'),
  ];
}

function renderDiffLine(line: string, paint: Paint): string {
  if (line.startsWith('+')) return paint(line, 'green');
  return line.startsWith('-') ? paint(line, 'red') : paint(line);
}
