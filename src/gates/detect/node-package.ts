import { posix } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod/mini';
import { parseJson } from '../../config/parse-json.ts';
import { parseYaml } from '../../config/parse-yaml.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import type { ProjectFolder } from './detection.ts';

const PNPM_WORKSPACE = 'pnpm-workspace.yaml';

// Other people's files are read loosely: a field of an unexpected shape counts as absent.
const strings = z.catch(z.record(z.string(), z.catch(z.string(), '')), {});
const globs = z.array(z.string());
const packageList = z.pipe(
  z.object({ packages: globs }),
  z.transform(({ packages }) => packages),
);
const workspaces = z.catch(z.union([globs, packageList]), []);
const manifest = z.object({
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
  packageManager: z.catch(z.string(), ''),
  workspaces,
});

export interface NodePackage extends z.output<typeof manifest> {
  /** Its folder, relative to the project's. */
  path: string;
}

export function readPackage(folder: ProjectFolder, path: string): NodePackage {
  const file = posix.join(path, 'package.json');
  try {
    return { path, ...manifest.parse({ ...Object(parseJson(folder.read(file))) }) };
  } catch (cause) {
    throw new ConfigError(`${file} cannot be read: ${messageOf(cause)}.`, {
      cause,
    });
  }
}

/** The packages of a workspace, without its root. */
export function readMembers(folder: ProjectFolder, root: NodePackage): NodePackage[] {
  const { document } = parseYaml({ path: PNPM_WORKSPACE, text: folder.read(PNPM_WORKSPACE) });
  const patterns = [...root.workspaces, ...workspaces.parse(document.toJS())]
    .map((glob) => glob.replace(/\/$/, ''))
    .filter((glob) => glob !== '' && glob !== '!');
  if (patterns.length === 0) return [];
  const isMember = picomatch(
    patterns.filter((glob) => !glob.startsWith('!')),
    { ignore: patterns.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)) },
  );
  return folder
    .files()
    .filter((file) => file.endsWith('/package.json') && isMember(posix.dirname(file)))
    .map((file) => readPackage(folder, posix.dirname(file)));
}

/** What makes a script write its report: flags to put after it, or a variable to put before it. */
export interface Reporting {
  flags?: string;
  variable?: string;
}

const LAUNCHER = /^(?:(?:cross-env|npx|\w+=\S*) +)*/;
// Reporters of its own would clash with ours, and a run that stops early or has no tests proves nothing.
const CLASHES =
  /(?:^|\s)(?:-[fo]|--(?:format|output|(?:test-)?reporter|bail|passWithNoTests)\S*|--)(?!\S)|NODE_OPTIONS=.*--test\b/;
const VITEST_SETTINGS = ['vitest', 'vite'].flatMap((name) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `${name}.config.${extension}`),
);
const NODE_REPORTERS =
  '--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=';

/**
 * How to get a report from a script without editing it. The runner has to be the last step: flags
 * reach no other, and excusing its old failures would pass the steps that they kept from running.
 */
export function reportingFor(
  folder: ProjectFolder,
  { path, scripts }: NodePackage,
  script: string,
): Reporting | undefined {
  const text = scripts[script] ?? '';
  const steps = text.split('&&').map((step) => step.trim());
  const last = steps.pop() ?? '';
  if (
    `post${script}` in scripts ||
    /[;|&<>#`()\n]/.test(text.replace(/&&|"[^"]*"|'[^']*'/g, '')) ||
    CLASHES.test(last)
  ) {
    return undefined;
  }

  const command = last.replace(LAUNCHER, '');
  if (/^eslint(?!\S)/.test(command)) return { flags: '--format=json --output-file="$QGATE_REPORT"' };
  if (/^vitest(?!\S)(?! (?:bench|list|typecheck)\b)/.test(command)) {
    return vitestReporting(folder.read(...VITEST_SETTINGS.map((file) => posix.join(path, file))));
  }
  if (/^(?:node|tsx)(?: .*)? --test(?!\S)/.test(command)) {
    return nodeReporting(command, [scripts[`pre${script}`], ...steps].join(' '));
  }
  return undefined;
}

function vitestReporting(settings: string): Reporting | undefined {
  // A path among the reporter's options would outrank ours.
  if (/\b(?:junit|passWithNoTests)\b/.test(settings)) return undefined;
  const runAll = /\bbail\b/.test(settings) ? '--bail=0 ' : '';
  return { flags: `${runAll}--reporter=default --reporter=junit --outputFile.junit="$QGATE_REPORT"` };
}

function nodeReporting(command: string, earlierSteps: string): Reporting | undefined {
  // Node takes whatever follows a file's name for another file.
  if (/ --test(?: +-\S+)*$/.test(command)) return { flags: `${NODE_REPORTERS}"$QGATE_REPORT"` };
  // The variable reaches every step, and an earlier run of tests must not stand for the whole script.
  if (/test/.test(earlierSteps)) return undefined;
  return { variable: `NODE_OPTIONS="$NODE_OPTIONS ${NODE_REPORTERS}\\"$QGATE_REPORT\\""` };
}
