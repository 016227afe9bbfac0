import { posix } from 'node:path';
import { composeYaml } from '../../config/parse-yaml.ts';
import type { ProjectFolder } from '../../gates/detect/detection.ts';
import { pipelinesOf, readShell } from '../../process/read-shell.ts';
import { type Fields, fieldsOf, listOf, stringOf } from '../../reports/json.ts';

export interface CiJob {
  file: string;
  /** Whether the CI system starts containers beside it. */
  hasServices: boolean;
  steps: CiStep[];
}

export interface CiStep {
  /** One command, or the name of an action. */
  command: string;
  folder: string;
  isAction?: boolean;
}

const WORKFLOWS = '.github/workflows';
const GITLAB = '.gitlab-ci.yml';
/** A line whose program, script or target is one of GitHub's expressions. */
const VARIABLE_TASK =
  /^([ \t]*(?:(?:npm|pnpm|yarn|bun)(?: run)? |make )?)\$\{\{ *([^}\n]*?) *\}\}((?:.*\\\n)*.*)/gm;

/** The jobs that judge a change, from GitHub's workflows and GitLab's file. What cannot be read is passed over. */
export function readCiJobs(top: ProjectFolder): CiJob[] {
  return [...workflowsIn(top).flatMap((file) => githubJobs(file, top)), ...gitlabJobs(top)];
}

/** The CI files that are not valid YAML, of which some or all is therefore missed. */
export function findBrokenCiFiles(top: ProjectFolder): string[] {
  return [...workflowsIn(top), GITLAB].filter(
    (file) => composeYaml(top.read(file)).document.errors.length > 0,
  );
}

function workflowsIn(top: ProjectFolder): string[] {
  return top
    .subfolder(WORKFLOWS)
    .files()
    .filter((name) => /^[^/]+\.ya?ml$/.test(name))
    .map((name) => `${WORKFLOWS}/${name}`);
}

function githubJobs(file: string, top: ProjectFolder): CiJob[] {
  const workflow = readYaml(top.read(file));
  const { on } = workflow;
  const events = typeof on === 'string' || Array.isArray(on) ? [on].flat() : Object.keys(fieldsOf(on));
  const { tags, branches } = fieldsOf(fieldsOf(on).push);
  const runsOnChange =
    (events.includes('push') && (branches || !tags)) ||
    events.includes('pull_request') ||
    events.includes('workflow_call');
  if (!runsOnChange || /release|publish|deploy|pages/.test(file)) return [];

  const defaultFolder = (holder: Fields) =>
    stringOf(fieldsOf(fieldsOf(holder.defaults).run)['working-directory']);
  return Object.values(fieldsOf(workflow.jobs))
    .map(fieldsOf)
    .map((job) => ({
      file,
      hasServices: job.services !== undefined,
      steps: [
        ...scriptsGivenTo(job, top),
        ...listOf(job.steps)
          .map(fieldsOf)
          .flatMap((step): CiStep[] => {
            const folder =
              stringOf(step['working-directory']) ?? defaultFolder(job) ?? defaultFolder(workflow) ?? '.';
            const action = stringOf(step.uses)?.replace(/@.*/, '');
            const tasks = action?.startsWith('gradle/') && stringOf(fieldsOf(step.with).arguments);
            if (tasks) return [{ command: `gradle ${tasks}`, folder: '.' }];
            return action
              ? [{ command: action, folder: '.', isAction: true }]
              : stepsOf(withMatrixTasks(stringOf(step.run) ?? '', job), folder);
          }),
      ],
    }));
}

/** Writes such a line out for each value in the job's matrix. Any other expression names nothing, so its line is dropped. */
function withMatrixTasks(script: string, { strategy }: Fields): string {
  const matrix = fieldsOf(fieldsOf(strategy).matrix);
  return script.replace(VARIABLE_TASK, (_, start: string, expression: string, rest: string) => {
    const [context, key = '', ...path] = expression.split('.');
    if (context !== 'matrix') return '';
    return [...listOf(matrix[key]), ...listOf(matrix.include).map((entry) => fieldsOf(entry)[key])]
      .flatMap((value) => stringOf(path.reduce((holder, field) => fieldsOf(holder)[field], value)) ?? [])
      .map((task) => start + task + rest)
      .join('\n');
  });
}

/** A workflow from another repository cannot be read, but it is often told which package scripts to run. */
function scriptsGivenTo({ uses, with: inputs }: Fields, top: ProjectFolder): CiStep[] {
  if (typeof uses !== 'string' || uses.startsWith('./')) return [];
  const scripts = fieldsOf(readYaml(top.read('package.json')).scripts);
  const words = new Set(
    Object.values(fieldsOf(inputs))
      .join(' ')
      .match(/[\w:-]+/g),
  );
  return [...words]
    .filter((word) => Object.hasOwn(scripts, word))
    .map((name) => ({ command: `npm run ${name}`, folder: '.' }));
}

function gitlabJobs(top: ProjectFolder): CiJob[] {
  const settings = readYaml(top.read(GITLAB));
  return Object.values(settings)
    .map(fieldsOf)
    .filter(
      ({ script, stage }) => script !== undefined && !/deploy|release|publish/.test(stringOf(stage) ?? ''),
    )
    .map((job) => ({
      file: GITLAB,
      hasServices: (job.services ?? fieldsOf(settings.default).services ?? settings.services) !== undefined,
      steps: stepsOf(
        [job.before_script, job.script]
          .flat(3)
          .flatMap((line) => stringOf(line) ?? [])
          .join('\n'),
        '.',
      ),
    }));
}

function stepsOf(script: string, start: string): CiStep[] {
  let folder = posix.join(start, '.');
  return pipelinesOf(readShell(script)).flatMap(({ commands: [first] }) => {
    if (first?.program === 'cd') folder = posix.join(folder, first.text.slice(3).replace(/["']/g, ''), '.');
    return first?.program ? { command: first.text, folder } : [];
  });
}

function readYaml(text: string): Fields {
  try {
    return fieldsOf(composeYaml(text).document.toJS());
  } catch {
    // The CI system says what is wrong with its own file.
    return {};
  }
}
