import { groupBy } from '../../util/collections.ts';
import { type FileSetting, readSettings, readYamlSettings } from '../settings/read-settings.ts';

/** Lines for a shell, with the name that they are run by. */
export interface Script {
  file: string;
  line: number;
  owner: string;
  text: string;
  /** Whatever runs it goes on when it fails, or does not run it. */
  isIgnored?: boolean;
}

const READERS: [RegExp, (file: string, text: string) => Script[] | Promise<Script[]>][] = [
  [/(^|\/)(package|composer)\.json$/, readPackageScripts],
  [/(^|\/)\.mvn\/(maven|jvm)\.config$/, readOptionsOf('mvn verify')],
  [/(^|\/)\.rspec$/, readOptionsOf('rspec')],
  [/(^|\/)((GNU)?[mM]akefile|[jJ]ustfile)$|\.mk$/, readRecipes],
  [/(^|\/)(tox\.ini|\.?pytest\.ini|setup\.cfg|pyproject\.toml)$/, readPythonSettings],
  [
    /(^|\/)(\.github\/(workflows|actions)\/.*|\.circleci\/config|\.gitlab-ci|\.travis|azure-pipelines|Taskfile|\.pre-commit-config)\.ya?ml$/,
    readSteps,
  ],
  [/\.(ba)?sh$|(^|\/)\.husky\/[\w-]+$/, (file, text) => [{ file, line: 1, owner: file, text }]],
];

export async function readScripts(file: string, text: string): Promise<Script[]> {
  return READERS.find(([pattern]) => pattern.test(file))?.[1](file, text) ?? [];
}

export function holdsScripts(file: string): boolean {
  return READERS.some(([pattern]) => pattern.test(file));
}

function fromSettings(settings: FileSetting[], keys: RegExp): Script[] {
  return settings
    .filter(({ key }) => keys.test(key))
    .map(({ file, line, key, value }) => ({ file, line, owner: key, text: value }));
}

async function readPackageScripts(file: string, text: string): Promise<Script[]> {
  const scripts = fromSettings((await readSettings(file, text)) ?? [], /^scripts\./);
  // In Composer's scripts, `@lint` calls another script.
  return scripts.map((script) => ({
    ...script,
    text: script.text.replace(/^@(?=[\w:-]+(?: |$))/, 'composer '),
  }));
}

/** For a file of arguments that every run of a program gets. Without the file, the program runs with none. */
function readOptionsOf(program: string) {
  return (file: string, text: string): Script[] => {
    const options = text.split('\n').filter((line) => !line.trimStart().startsWith('#'));
    return [{ file, line: 1, owner: file, text: [program, ...options].join(' ') }];
  };
}

async function readPythonSettings(file: string, text: string): Promise<Script[]> {
  const settings = (await readSettings(file, text)) ?? [];
  const [options, ...more] = fromSettings(settings, /\baddopts$/);
  const pytest = {
    file,
    line: 1,
    ...options,
    owner: 'addopts',
    text: `pytest ${[options, ...more].map((part) => part?.text ?? '').join(' ')}`,
  };
  const commands = fromSettings(settings, /(?:testenv|tox).*\.commands$/).map((script) => ({
    ...script,
    isIgnored: /^-(?: |$)/.test(script.text),
  }));
  return text === '' ? [] : [pytest, ...commands];
}

function readRecipes(file: string, text: string): Script[] {
  const ignoresAll = /^\.IGNORE:/m.test(text);
  const scripts: Script[] = [];
  let owner = '';
  let line = 1;
  for (const written of text.split(/(?<!\\)\n/)) {
    const [, target, needs = ''] = /^([\w-]+) *:(?!=)([^#]*)/.exec(written) ?? [];
    const [, prefix, recipe] = /^\s+([@+-]*)(\S[\s\S]*)/.exec(written) ?? [];
    owner = target ?? owner;
    for (const need of needs.match(/\S+/g) ?? []) scripts.push({ file, line, owner, text: `make ${need}` });
    // `$(GO) test` is `go test`.
    const expanded = recipe?.replace(/\$[({](\w+)[)}]/g, (_, name: string) => name.toLowerCase());
    if (expanded)
      scripts.push({ file, line, owner, text: expanded, isIgnored: ignoresAll || prefix?.includes('-') });
    line += written.split('\n').length;
  }
  return scripts;
}

async function readSteps(file: string, text: string): Promise<Script[]> {
  const settings = await readYamlSettings(file, text);
  const switches = settings.filter(({ key, value }) =>
    /\b(?:continue-on-error|continueOnError|allow_failure|ignore_error)=true$|\bif=(?:\$\{\{ *)?false\b|\bwhen=(?:manual|never)$/.test(
      `${key}=${value}`,
    ),
  );
  const parentOf = (key: string) => key.slice(0, key.lastIndexOf('.'));
  const ignoredSteps = new Set(switches.map(({ holder }) => holder));
  const ignoredJobs = new Set(switches.map(({ key }) => parentOf(key)));
  const holders = groupBy(settings, ({ holder }) => holder);
  return settings
    .filter(({ key }) => /(?:^|\.)(?:run|script|command|cmds|uses|hooks\.id)$/.test(key))
    .map(({ key, value, line, holder }) => {
      const owner = key.replace(/\.(?:steps\..*|\w+)$/, '');
      const args =
        holders
          .get(holder)
          ?.slice(0, 20)
          .filter((setting) => setting.key.endsWith('hooks.args')) ?? [];
      return {
        file,
        line: line + Number(value.includes('\n')),
        owner,
        text: key.endsWith('uses')
          ? value.replace(/.*\/|-action.*|@.*/g, '')
          : [value, ...args.map((arg) => arg.value)].join(' '),
        isIgnored: ignoredSteps.has(holder) || ignoredJobs.has(owner),
      };
    });
}
