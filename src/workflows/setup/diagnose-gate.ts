import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { GateConfig } from '../../config/config.ts';
import { programExists } from '../../process/environment.ts';
import type { Command } from '../../process/run-command.ts';
import type { DiagnosisDetail } from './diagnosis.ts';

const SHELL_WORDS = new Set(
  '. : case cd command eval exec exit export for if set trap ulimit umask unset until while'.split(' '),
);

/** Whether the programs that a gate starts with are there. What they start in turn shows only when it runs. */
export function diagnoseGate(
  { name, cmd, autofixCmd, cwd = '.' }: GateConfig,
  projectFolder: string,
): DiagnosisDetail {
  const folder = resolve(projectFolder, cwd);
  if (!existsSync(folder)) {
    return {
      status: 'problem',
      finding: `${name}: ${folder} does not exist.`,
      cure: "Correct the gate's cwd.",
    };
  }
  const programs = new Set([cmd, autofixCmd].flatMap((command) => (command && programOf(command)) || []));
  const missing = [...programs].find((program) => !programExists(program, folder));
  if (missing) {
    const cure = 'Install it, put it on the PATH, or correct the command.';
    return { status: 'problem', finding: `${name}: ${missing} was not found, or cannot be run.`, cure };
  }
  return programs.size > 0
    ? { status: 'ok', finding: `${name}: found ${[...programs].join(' and ')}.` }
    : {
        status: 'warning',
        finding: `${name}: only a shell can tell what it runs.`,
        cure: 'Try `qgate check`.',
      };
}

/** The first word after any variables, if it means the same to every shell. */
function programOf(command: Command): string | undefined {
  if (typeof command !== 'string') return command[0];
  const word = /^\s*(?:(?!PATH=)\w+=[^\s'"`(;&|]*\s+)*([\p{L}\p{N}_./@+-]+)(?=[\s;&|]|$)/u.exec(command)?.[1];
  return word === undefined || SHELL_WORDS.has(word) ? undefined : word;
}
