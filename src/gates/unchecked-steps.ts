import type { GateConfig } from '../config/config.ts';
import {
  type Pipeline,
  pipelinesOf,
  readShell,
  type Statement,
  stopsAtFailure,
} from '../process/read-shell.ts';

/** What prepares for a check or reports on one, and whose failure says nothing about the work. */
const HARMLESS = new Set(
  `. : alias break cd chmod continue cp echo exit export kill local mkdir mv popd printf pushd readonly return rm
  set shift shopt sleep source touch trap true ulimit umask unset`.split(/\s+/),
);
/** Before `&&`, these ask a question. By themselves they are checks. */
const QUESTIONS = new Set(['[', '[[', 'test', 'command', 'which']);

/**
 * A warning for each gate whose command goes on after a step has failed. The shell reports the status of the last
 * step alone, so such a gate can pass with a red step.
 */
export function warnOfUncheckedSteps(gates: readonly GateConfig[]): { finding: string; cure: string }[] {
  return gates.flatMap(({ name, cmd }) => {
    const step = typeof cmd === 'string' ? findUncheckedStep(cmd) : undefined;
    if (step === undefined) return [];
    return {
      finding: `The gate "${name}" can pass although ${JSON.stringify(step.slice(0, 60))} fails, since only its last command counts.`,
      cure: 'Start its cmd with `set -e`, or join the commands with `&&`.',
    };
  });
}

function findUncheckedStep(script: string): string | undefined {
  const statements = readShell(script);
  const steps = statements.flatMap(stepsIn);
  const lastStart = statements.at(-1)?.start ?? 0;
  for (const [at, { start, text, pipelines, isInBackground }] of steps.entries()) {
    if (start >= lastStart || pipelines.some(({ commands }) => commands.some(stopsAtFailure)))
      return undefined;
    const isHandled = /\$\?|PIPESTATUS|^exit [1-9]/.test(steps[at + 1]?.text ?? '');
    if (!isInBackground && !isHandled && canFail(pipelines)) return text;
  }
  return undefined;
}

/** A statement, or those in the bodies of a block that stands alone. A block uses the status of its conditions. */
function stepsIn(statement: Statement): Statement[] {
  const [command, ...others] = statement.pipelines.flatMap(({ commands }) => commands);
  if (command?.kind !== 'block' || others.length > 0 || statement.isInBackground) return [statement];
  return command.isDefinition ? [] : command.bodies.flat().flatMap(stepsIn);
}

/** What stands before `||` has its failure handled, and the status of a pipeline is that of its last command. */
function canFail(pipelines: Pipeline[]): boolean {
  const unhandled = pipelines.slice(pipelines.findLastIndex(({ joint }) => joint === '||') + 1);
  const lastCommands = unhandled.flatMap(({ commands }) => commands.slice(-1));
  if (pipelinesOf([{ pipelines }]).at(-1)?.commands.at(-1)?.program === 'exit') return false;
  return lastCommands.some((command, at) => {
    if (command.kind === 'block') return command.bodies.flat().some((inner) => canFail(inner.pipelines));
    const { program } = command;
    return (
      program !== '' && !HARMLESS.has(program) && !(QUESTIONS.has(program) && at < lastCommands.length - 1)
    );
  });
}
