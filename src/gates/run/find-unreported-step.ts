import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readParts } from '../../integrity/scripts/split-script.ts';
import type { ProjectGate } from '../project-gate.ts';

/** Steps that prepare for a check, and so write no report of their own. */
const PREPARATION =
  /^(?:(?:\w+=\S*\s*)+$|(?:cd|cp|echo|export|mkdir|mv|rm|set|source|\.|test|touch|\[|tsc|ulimit|unset)(?!\S)|(?:\S+ ){1,2}(?:build|ci|clean|compile|install|sync)(?!\S))/;

const SHELL_CALL = /^(?:ba|da|z)?sh (?:-\w+ )*-\w*c (['"])(.*)\1$/;
const SCRIPT_CALL =
  /^(?<variables>(?:\w+=(?:"(?:\\.|[^"\\])*"|\S*) )*)(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?(?:--silent )?(?<name>\w[\w:.-]*)(?<flags> .*)?$/;
const IN_ANOTHER_PACKAGE = / (?:--prefix|--workspaces?|--filter|-w|-ws|-r)(?![\w-])/;

/** Package scripts may call each other in a circle. */
const MOST_NESTED_SCRIPTS = 5;

interface Step {
  command: string;
  /** Whether the next step runs only if this one passes. */
  guardsNext: boolean;
}

/**
 * Why a red exit code may stand for more than the gate's report holds. The report explains it only if the step
 * that wrote it was the command's last, since any later step may have failed too, or may never have run.
 */
export function findUnreportedStep({
  cmd,
  cwd,
  report = [],
}: Pick<ProjectGate, 'cmd' | 'cwd' | 'report'>): string | undefined {
  const names = ['QGATE_REPORT', ...[report].flat().map((pattern) => fixedPartOf(pattern))].filter(Boolean);
  const namesReport = ({ command }: Step) => names.some((name) => command.includes(name));

  const steps = stepsOf([cmd].flat().join(' '), cwd, MOST_NESTED_SCRIPTS);
  const last = steps.pop();
  const earlier = steps.filter(({ command }) => !PREPARATION.test(command));
  if (!last || earlier.length === 0) return undefined;
  if (namesReport(last) && !earlier.some((step) => step.guardsNext && namesReport(step))) return undefined;
  return `its report does not account for the step \`${last.command.slice(0, 60)}\`; give each step a gate of its own`;
}

/** The part of a report's path that a command would spell out: its file's name, or else its folder's. */
function fixedPartOf(pattern: string): string {
  return pattern.split('/').findLast((part) => /^[^*?{[]+$/.test(part) && part !== '.') ?? '';
}

/** The steps of a shell command, with package scripts and `sh -c` opened up. A pipeline is one step. */
function stepsOf(script: string, folder: string, depthLeft: number): Step[] {
  const stopsAtFailure = /\bset -\w*e/.test(script);
  const steps: Step[] = [];
  let [cwd, pipeline] = [folder, ''];
  for (const part of readParts(script)) {
    pipeline += part.command.replace(/^[({] ?/, '');
    if (part.joint === '|') {
      pipeline += ' | ';
      continue;
    }
    const inner = depthLeft > 0 ? scriptBehind(pipeline, cwd) : undefined;
    const opened = inner ? stepsOf(inner, cwd, depthLeft - 1) : [{ command: pipeline, guardsNext: false }];
    const guardsNext = stopsAtFailure || part.joint === '&&';
    steps.push(
      ...opened.map((step, index) => (index === opened.length - 1 ? { ...step, guardsNext } : step)),
    );
    cwd = resolve(cwd, /^cd ['"]?([^'"]+)/.exec(pipeline)?.[1] ?? '.');
    pipeline = '';
  }
  return steps;
}

function scriptBehind(command: string, cwd: string): string | undefined {
  const { variables = '', name, flags = '' } = SCRIPT_CALL.exec(command)?.groups ?? {};
  if (name === undefined || IN_ANOTHER_PACKAGE.test(flags.replace(/ -- .*/, '')))
    return SHELL_CALL.exec(command)?.[2];
  const { [name]: main, [`post${name}`]: post } = packageScriptsIn(cwd);
  // A package manager adds the caller's flags to the end of the script, and a variable may name the report as they do.
  return main && [`${main}${flags} ${variables}`, post].filter(Boolean).join(' && ');
}

function packageScriptsIn(folder: string): Record<string, string | undefined> {
  try {
    return { ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8').trim()).scripts };
  } catch {
    // The package manager has said what is wrong with the file, or has found one further up.
    return {};
  }
}
