import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { identifyCheck } from '../../integrity/scripts/command-rules.ts';
import { pipelinesOf, readShell, stopsAtFailure } from '../../process/read-shell.ts';
import { recipeLines } from '../detect/detect-make.ts';
import type { ProjectGate } from '../project-gate.ts';

/** Steps that prepare for a check, and so write no report of their own. */
const PREPARATION =
  /^(?:(?:\w+=\S*\s*)+$|(?:cd|cp|echo|export|mkdir|mv|rm|set|source|\.|test|touch|\[|tsc|ulimit|unset)(?!\S)|(?:\S+ ){1,2}(?:build|ci|clean|compile|install|sync)(?!\S))/;

const SHELL_CALL = /^(?:ba|da|z)?sh (?:-\w+ )*-\w*c (['"])(.*)\1$/;
const SCRIPT_CALL =
  /^(?<variables>(?:\w+=(?:"(?:\\.|[^"\\])*"|\S*) )*)(?:npm|pnpm|yarn|bun) (?:run(?:-script)? )?(?:--silent )?(?<name>\w[\w:.-]*)(?<flags> .*)?$/;
const IN_ANOTHER_PACKAGE = / (?:--prefix|--workspaces?|--filter|-w|-ws|-r)(?![\w-])/;

const SCRIPT_FILE = /^(?:(?:ba)?sh ((?:-\w+ )*)|(?=\S*\/))([\w./-]+)(?!\S)/;
const SHELL_CONTROL = /^(?:exit|return|trap|wait)(?!\S)/;
const LONGEST_SCRIPT_BYTES = 64 * 1024;

/** Package scripts may call each other in a circle. */
const MOST_NESTED_SCRIPTS = 5;

interface CommandStep {
  command: string;
  cwd: string;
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
  const namesReport = ({ command }: CommandStep) => names.some((name) => command.includes(name));

  const steps = stepsOf([cmd].flat().join(' '), cwd, MOST_NESTED_SCRIPTS);
  const hidden = steps.flatMap((step) => stepAfterReportIn(step, namesReport));
  const last = steps.pop();
  const earlier = steps.filter(({ command }) => !PREPARATION.test(command));
  const isOnlyReporter =
    last && namesReport(last) && !earlier.some((step) => step.guardsNext && namesReport(step));
  const doubtful = earlier.length === 0 || isOnlyReporter ? hidden[0] : last;
  if (!doubtful) return undefined;
  return `nothing shows that its report covers the step \`${doubtful.command.slice(0, 60)}\`; name the report in the last step, or give each step a gate of its own`;
}

/**
 * Looks into the Makefile target or shell script that a step calls. Such a file may hold any code, so only a plain
 * sign counts: a step that runs tests or names the report, and whose failure keeps a later one from running.
 */
function stepAfterReportIn(
  { command, cwd }: CommandStep,
  namesReport: (step: CommandStep) => boolean,
): CommandStep[] {
  const steps = stepsOf(fileScriptBehind(command, cwd), cwd, MOST_NESTED_SCRIPTS).filter(
    (step) => !PREPARATION.test(step.command) && !SHELL_CONTROL.test(step.command),
  );
  const reporter = steps.findIndex(
    (step) => namesReport(step) || identifyCheck(step.command)?.purpose === 'test',
  );
  return steps[reporter]?.guardsNext ? steps.slice(reporter + 1, reporter + 2) : [];
}

function fileScriptBehind(command: string, cwd: string): string {
  const read = (file: string) => {
    const stats = statSync(resolve(cwd, file), { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= LONGEST_SCRIPT_BYTES
      ? readFileSync(resolve(cwd, file), 'utf8')
      : '';
  };
  const target = /^make (?:-[sj]\d* )*(\w[\w.-]*)(?!\S)/.exec(command)?.[1];
  if (target)
    return recipeLines(read('GNUmakefile') || read('makefile') || read('Makefile'), target).join(' && ');
  const [, flags = '', file] = SCRIPT_FILE.exec(command) ?? [];
  const text = file ? read(file) : '';
  if (!command.startsWith('sh ') && !command.startsWith('bash ') && !/^#!.*\b(?:ba|da|z)?sh\b/.test(text))
    return '';
  return /-\w*e/.test(flags) || /^#!.* -\w*e/.test(text) ? `set -e\n${text}` : text;
}

/** The part of a report's path that a command would spell out: its file's name, or else its folder's. */
function fixedPartOf(pattern: string): string {
  return pattern.split('/').findLast((part) => /^[^*?{[]+$/.test(part) && part !== '.') ?? '';
}

/** The steps of a shell command, with package scripts and `sh -c` opened up. A pipeline is one step. */
function stepsOf(script: string, folder: string, depthLeft: number): CommandStep[] {
  const pipelines = pipelinesOf(readShell(script));
  const isStrict = pipelines.some(({ commands }) => commands.some(stopsAtFailure));
  const steps: CommandStep[] = [];
  let cwd = folder;
  for (const { text: pipeline, joint } of pipelines) {
    const inner = depthLeft > 0 ? scriptBehind(pipeline, cwd) : undefined;
    const opened = inner
      ? stepsOf(inner, cwd, depthLeft - 1)
      : [{ command: pipeline, cwd, guardsNext: false }];
    const guardsNext = joint === '&&' || (isStrict && joint !== '||');
    steps.push(
      ...opened.map((step, index) => (index === opened.length - 1 ? { ...step, guardsNext } : step)),
    );
    cwd = resolve(cwd, /^cd ['"]?([^'"]+)/.exec(pipeline)?.[1] ?? '.');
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
