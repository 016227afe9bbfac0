import { type Command, Option } from 'commander';
import { PROMPT_CLASSES, TASK_TYPES } from '../../decision/decision.ts';
import { choiceOption, jsonOption, toCount, toText } from '../arguments.ts';
import type { ReviewOptions } from '../report-reviews.ts';

export function addReviewCommand(program: Command): void {
  const single = ['prompt', 'promptFile', 'answer', 'answerFile'];
  program
    .command('review')
    .summary("review an agent's answer")
    .description(
      'review an answer; stdout gets the text to show the person, and stderr the decision; give - as a file to read stdin',
    )
    .addOption(new Option('--prompt <text>', 'what was asked').conflicts('promptFile'))
    .option('--prompt-file <file>', 'the same, from a file')
    .addOption(new Option('--answer <text>', 'what the agent answered').conflicts('answerFile'))
    .option('--answer-file <file>', 'the same, from a file')
    .option(
      '--sources <files...>',
      'what the answer was to be drawn from: documents, or JSON lists of passages',
    )
    .option('--history <file>', 'the conversation before the prompt, as JSON or JSONL messages')
    .addOption(
      new Option('--batch <file>', 'review each {id, prompt, answer} line of a JSONL file').conflicts(single),
    )
    .option(
      '--jobs <n>',
      'how many rows of a batch are reviewed at once (default: 4, or 1 with --session)',
      toCount,
    )
    .option('--session <id>', 'the conversation, by which blocks, budget and approvals are counted', toText)
    .option('--phase <name>', 'the phase of the work, such as phase_1_arch', toText)
    .addOption(
      choiceOption('--task-type <type>', 'the kind of task, if qgate is not to detect it', TASK_TYPES),
    )
    .addOption(
      choiceOption(
        '--class <class>',
        'the class of the prompt, if qgate is not to detect it',
        PROMPT_CLASSES,
      ),
    )
    .addOption(jsonOption())
    .action(async (options: ReviewOptions) => (await import('../report-reviews.ts')).reportReviews(options));
}
