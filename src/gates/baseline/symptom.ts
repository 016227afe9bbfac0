import { digest } from '../../git/fingerprint.ts';
import { plainText } from '../../process/plain-text.ts';
import type { CommandResult } from '../../process/run-command.ts';

/** What differs between two runs that fail in the same way: times, line numbers, addresses, ports, process ids and temporary paths. */
const NOISE = [
  /\d{4}-\d\d-\d\d[T ][\d:.,]+Z?|\b\d\d?:\d\d:\d\d\b/,
  /\b\d+(?:\.\d+)? ?(?:[mµun]?s|m|min|secs?|seconds?|minutes?)\b|(?<=\b(?:duration|elapsed|time|took)\w{0,9}[ :=]{1,3})[\d.]+/,
  /(?<=\.[a-z]{1,4}[:(]|\bline )\d+(?:[:,]\d+)?/,
  /\b0x[\da-f]+|\b[\da-f]{8}[\da-f-]*\b/,
  /(?<=(?:localhost|\d|\]|node):|\b(?:pid|port|seed)[ :=]{1,2})\d{3,}/,
  /\/(?:tmp|var\/folders)\/[^\s'":]+/,
];
const ANY_NOISE = new RegExp(NOISE.map(({ source }) => source).join('|'), 'gi');

export function withoutNoise(text: string): string {
  return plainText(text).replace(ANY_NOISE, '#');
}

/** Equal for two runs of a command that fail in the same way. Tools that work in parallel print in any order. */
export function symptomOf(
  { exitCode, output }: Pick<CommandResult, 'exitCode' | 'output'>,
  root: string,
): string {
  return digest([exitCode, ...withoutNoise(output.replaceAll(root, '')).split('\n').sort()].join('\n'));
}
