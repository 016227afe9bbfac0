import { InvalidArgumentError, Option } from 'commander';
import { parseDuration } from '../config/duration.ts';

export function jsonOption(): Option {
  return new Option('--json', 'print only JSON on stdout');
}

export function toDurationMs(text: string): number {
  const durationMs = parseDuration(text);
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
