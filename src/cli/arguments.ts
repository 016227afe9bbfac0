import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseDuration } from '../config/duration.ts';
import { parseMoment } from '../config/moment.ts';
import { Calendar } from '../util/calendar.ts';

export function jsonOption(): Option {
  return new Option('--json', 'print only JSON on stdout');
}

export function toDurationMs(text: string): number {
  // In a file a bare number is milliseconds, which nobody means by `--older-than 30`.
  const durationMs = Number.isNaN(Number(text)) && parseDuration(text);
  if (!durationMs) throw new InvalidArgumentError('Give a time such as 90s, 10m, 2h or 30d.');
  return durationMs;
}

export function toCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

export function toText(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

/** For an option that may be repeated. */
export function toList(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** An option whose value is one of some words, in any case. */
export function choiceOption(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser((text) => {
    const word = words.find((each) => each.toLowerCase() === text.toLowerCase().replaceAll('-', '_'));
    if (word === undefined) throw new InvalidArgumentError(`Choose from ${words.join(', ')}.`);
    return word;
  });
}

/** Adds the options that make up `HistoryOptions`. With `inWholeDays`, 7d is today and the six days before. */
export function addHistoryOptions(command: Command, { inWholeDays = false } = {}): Command {
  const read = (edge: 'start' | 'end') => (text: string) =>
    toMomentMs(text, edge, inWholeDays ? new Calendar() : undefined);
  return command
    .addOption(new Option('--all', 'include every project').conflicts('project'))
    .option('--project <path>', 'this project, instead of the current one', toText)
    .option('--session <id>', 'only this session', toText)
    .option('--since <when>', 'from a date or time, or a span ago, such as 2030-01-31 or 7d', read('start'))
    .option('--until <when>', 'up to a time, or the end of a date', read('end'));
}

function toMomentMs(text: string, edge: 'start' | 'end', calendar?: Calendar): number {
  const momentMs = parseMoment(text, edge, calendar);
  if (momentMs === null)
    throw new InvalidArgumentError('Give a date such as 2030-01-31, an ISO time, or a span such as 7d.');
  return momentMs;
}
