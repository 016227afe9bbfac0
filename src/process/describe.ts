import type { Command, CommandResult } from './run-command.ts';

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

export function describeDuration(durationMs: number): string {
  const rounded = (unitMs: number) => Number((durationMs / unitMs).toFixed(1));
  if (durationMs < 1000) return `${Math.round(durationMs)}ms`;
  if (durationMs < 60_000) return `${rounded(1000)}s`;
  return durationMs < 3_600_000 ? `${rounded(60_000)}m` : `${rounded(3_600_000)}h`;
}

/** A command as one would type it into `sh`. */
export function describeCommand(command: Command): string {
  return typeof command === 'string' ? command : command.map(quoteForShell).join(' ');
}

function quoteForShell(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
