import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Config, GateConfig } from '../../config/config.ts';
import { locateProject, PROJECT_FILE, type Project } from '../../config/locate.ts';
import { parseConfig } from '../../config/parse-config.ts';
import { messageOf } from '../../errors.ts';
import { findMissingDependencies } from '../../gates/missing-dependencies.ts';
import { warnOfUncheckedSteps } from '../../gates/unchecked-steps.ts';
import { completionFor, type Model } from '../../pipeline/completion-for.ts';
import { programExists } from '../../process/environment.ts';
import type { Command } from '../../process/run-command.ts';
import { diagnosePause } from './diagnose-pause.ts';
import { diagnoseIncludes, diagnosePool } from './diagnose-pool.ts';
import { diagnoseWhen } from './diagnose-when.ts';
import { about, type Diagnosis, type DiagnosisDetail } from './diagnosis.ts';
import { trustStatus } from './trust.ts';
import type { Trust } from './trusted-projects.ts';

/** Looks over a project's configuration, gates and model. It runs no gate. */
export async function diagnoseProject(
  cwd: string,
): Promise<{ config: Config | null; diagnoses: Diagnosis[] }> {
  let project: Project;
  let config: Config;
  try {
    project = locateProject(cwd);
    config = parseConfig(project.sources);
  } catch (error) {
    const cure = 'Correct it, then run `qgate trust`.';
    return {
      config: null,
      diagnoses: [
        ...about('config', [{ status: 'problem', finding: messageOf(error), cure }]),
        ...(await diagnosePause(cwd, null).catch(() => [])),
      ],
    };
  }

  const { folder } = project;
  const trust = await trustStatus(project);
  const model = config.review?.model;
  return {
    config,
    diagnoses: [
      ...about('config', [describeTrust(trust, join(folder, PROJECT_FILE)), ...findLeniency(config)]),
      ...(await diagnosePause(cwd, config)),
      ...about(
        'gates',
        config.gates.map((gate) => diagnoseDependencies(gate, project) ?? diagnoseGate(gate, folder)),
      ),
      ...diagnoseCommands(config),
      ...about('gates', await diagnoseWhen(project, config.gates)),
      ...about(
        'workspaces',
        project.root === null ? [] : [...diagnosePool(project.root), ...diagnoseIncludes(project.root)],
      ),
      ...about(
        'model',
        model ? [await diagnoseModel(model, trust === 'trusted' || trust === 'no-file')] : [],
      ),
    ],
  };
}

/** Warns of each gate that can pass although one of its steps fails. */
export function diagnoseCommands({ gates }: Config): Diagnosis[] {
  return about(
    'gates',
    warnOfUncheckedSteps(gates).map((warning) => ({ status: 'warning', ...warning })),
  );
}

function describeTrust(trust: Trust, path: string): DiagnosisDetail {
  const cure = 'Read it, then run `qgate trust`.';
  switch (trust) {
    case 'trusted':
      return { status: 'ok', finding: `${path} is valid and trusted.` };
    case 'changed':
      return {
        status: 'problem',
        finding: `${path} has changed, and hooks use the copy that you trusted.`,
        cure,
      };
    case 'untrusted':
      return { status: 'problem', finding: `${path} is not trusted, so hooks do not use it.`, cure };
    case 'no-file':
      return {
        status: 'problem',
        finding: `There is no ${path}.`,
        cure: existsSync(path.replace(/yaml$/, 'yml'))
          ? `Rename qgate.yml to ${PROJECT_FILE}.`
          : 'Run `qgate init`.',
      };
  }
}

function* findLeniency({ mode, gates }: Config): Generator<DiagnosisDetail> {
  if (mode !== 'enforce') {
    yield {
      status: 'warning',
      finding: `The mode is ${mode}, so nothing is blocked.`,
      cure: 'Set `mode: enforce`.',
    };
  }
  if (!gates.some(({ hook }) => hook)) {
    const cure = `Add one to ${PROJECT_FILE}, then run \`qgate trust\`.`;
    yield {
      status: 'warning',
      finding: 'There is no gate for hooks to run, so every edit is unverified.',
      cure,
    };
  }
}

const PATIENCE_MS = 60_000;

/** Asks the critics' model for one word. A key goes only where a trusted configuration sends it. */
async function diagnoseModel(model: Model, isTrusted: boolean): Promise<DiagnosisDetail> {
  const name = model.name ?? model.provider;
  if (!isTrusted) {
    const finding = `${name} was not asked, since the configuration is not trusted.`;
    return { status: 'warning', finding, cure: 'Run `qgate trust` first.' };
  }
  const signal = AbortSignal.timeout(Math.min(model.timeout ?? PATIENCE_MS, PATIENCE_MS));
  try {
    const request = { system: 'Reply with one word.', prompt: 'Are you there?', maxOutputTokens: 16, signal };
    // A deadline of now forbids retries: the first failure is the finding.
    await completionFor(model)({ ...request, deadline: Date.now() });
    return { status: 'ok', finding: `${name} answers.` };
  } catch (error) {
    const cause = signal.aborted ? 'it took too long' : messageOf(error).replace(/\.$/, '');
    const cure = 'Check `review.model`, its key or sign-in, and that its server is running.';
    return { status: 'problem', finding: `${name} does not answer: ${cause}.`, cure };
  }
}

function diagnoseDependencies(gate: GateConfig, project: Project): DiagnosisDetail | undefined {
  const missing = findMissingDependencies(gate, project);
  return (
    missing && {
      status: 'problem',
      finding: `${gate.name}: no dependencies are installed in ${missing.folder}.`,
      cure: `In that folder, ${missing.cure}.`,
    }
  );
}

const SHELL_WORDS = new Set(
  '. : case cd command eval exec exit export for if set trap ulimit umask unset until while'.split(' '),
);

/** Whether the programs that a gate starts with are there. What they start in turn shows only when it runs. */
function diagnoseGate(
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
  const starts = [cmd, autofixCmd].flatMap((command) => (command && startOf(command)) || []);
  const programs = new Set(starts.map(({ program }) => program));
  const missing = starts.find(({ program, bins }) => !programExists(program, folder, bins))?.program;
  if (missing) {
    const cure = 'Install it, put it on the PATH, or correct the command.';
    return { status: 'problem', finding: `${name}: ${missing} was not found, or cannot be run.`, cure };
  }
  return programs.size > 0
    ? { status: 'ok', finding: `${name}: found ${[...programs].join(' and ')}.` }
    : {
        status: 'warning',
        finding: `${name}: qgate cannot tell which programs its command needs.`,
        cure: 'Try `qgate check`.',
      };
}

/** How `init` puts a project's own programs before the others. */
const OWN_PATH = /^\s*PATH="((?:\$PWD\/[^"$`:\\]+:)+)\$PATH"\s+/;

/** The program that a command starts with, and the folders that it puts first on the PATH. */
function startOf(command: Command): { program: string; bins: string[] } | undefined {
  const [prefix = '', folders = ''] = (typeof command === 'string' && OWN_PATH.exec(command)) || [];
  const program = typeof command === 'string' ? programOf(command.slice(prefix.length)) : command[0];
  const bins = folders
    .split(':')
    .slice(0, -1)
    .map((folder) => folder.replace('$PWD', '.'));
  return program === undefined ? undefined : { program, bins };
}

/** The first word after any variables, if it means the same to every shell. */
function programOf(command: string): string | undefined {
  const word = /^\s*(?:(?!PATH=)\w+=[^\s'"`(;&|]*\s+)*([\p{L}\p{N}_./@+-]+)(?=[\s;&|]|$)/u.exec(command)?.[1];
  return word === undefined || SHELL_WORDS.has(word) ? undefined : word;
}
