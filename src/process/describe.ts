import { describeDuration } from '../util/time.ts';
import type { Command, CommandResult } from './run-command.ts';
import { withoutSecrets } from './secrets.ts';

// How dash, bash and zsh report a missing program.
const NOT_FOUND = /([^\s:][^:\n]*): (?:command )?not found$|command not found: (.+)$/m;

/** How a command ended, in a few words that follow its name: "timed out after 10m". */
export function describeEnding({ ending, output }: CommandResult): string {
  switch (ending.kind) {
    case 'timed-out':
      return `timed out after ${describeDuration(ending.timeoutMs)}`;
    case 'cancelled':
      return 'was interrupted';
    case 'not-started':
      return `could not start: ${ending.cause}`;
    case 'killed':
      return `was killed by ${ending.signal}`;
    case 'exited': {
      const missing = ending.code === 127 ? NOT_FOUND.exec(output.slice(-500)) : null;
      return missing
        ? `needs the program "${missing[1] ?? missing[2]}", which was not found; install it or correct the command`
        : `exited with code ${ending.code}`;
    }
  }
}

/** A command as one would type it into `sh`, with `***` for its secrets. The text is for reading, and is never run. */
export function describeCommand(command: Command): string {
  const shown = withoutSecrets(command);
  return typeof shown === 'string' ? shown : shown.map(quoteForShell).join(' ');
}

export function quoteForShell(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
