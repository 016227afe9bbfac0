import type { Command } from 'commander';
import { jsonOption, toList } from '../arguments.ts';
import type { OutputOptions } from '../print.ts';
import { reportDecision } from '../report-decision.ts';

const LIMIT_MEGABYTES = 64;

interface ScoreFlags extends OutputOptions {
  only?: string[];
  tag?: string[];
}

export function addScoreCommand(program: Command): void {
  program
    .command('score')
    .description('score a result with the checkers in qgate.yaml')
    .argument('<file>', 'a JSON or YAML result, a test, lint or coverage report, or - for stdin')
    .option('--only <name>', 'run just this checker; may be repeated', toList)
    .option('--tag <tag>', 'run just the checkers with this tag; may be repeated', toList)
    .addOption(jsonOption())
    .action(async (file: string, options: ScoreFlags) => {
      const { nameOfInput, readInput } = await import('../read-input.ts');
      const { parseResult } = await import('../../workflows/score/parse-result.ts');
      const { score } = await import('../../workflows/score/score.ts');
      const path = nameOfInput(file);
      const parsed = parseResult({ path, text: await readInput(file, LIMIT_MEGABYTES) });
      await reportDecision(options, (caller) =>
        score({ ...parsed, task: path, only: options.only, tags: options.tag }, caller),
      );
    });
}
