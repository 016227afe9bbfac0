import { posix } from 'node:path';
import type { ProjectFolder } from './detection.ts';
import type { NodePackage } from './node-package.ts';
import { mayHaveThresholds } from './vitest-settings.ts';

/** What makes a command write its report: flags to put after it, or a variable to put before it. */
export interface Reporting {
  flags?: string;
  variable?: string;
}

/** A command of a script, and what is known around it. */
interface ToolCall {
  /** From the tool's name on. */
  command: string;
  /** With the variables and launchers before that. */
  written: string;
  /** The text of the steps that run before it. */
  earlier: string;
  /** The text of the tool's settings, from the files whose names match. */
  settings(files: RegExp): string;
  /** Whether the package has this version of a dependency, or a later one. An unknown version counts as new. */
  hasVersion(dependency: string, major: number, minor: number): boolean;
  hasTestFiles: boolean;
}

const LAUNCHER =
  /^(?:(?:cross-env|env|npx|bunx|(?:pnpm|yarn)(?: exec)?|\w+=(?:"[^"]*"|'[^']*'|\S*)) +)*(?:node (?:--\S+ )*(?=\S*node_modules\/))?(?:\S*node_modules\/\S*?(?=[\w-]+(?:\.c?js)?(?!\S)))?/;
const COVERAGE_WRAPPER =
  /^(?:c8|nyc)(?: +-\S*(?: +[^\s-]\S*)??)* +(?=(?:\S*node_modules\/\S*?)?(?:(?:_|ts-)?mocha|jest|node|tsx)(?:\.js)?(?!\S))/;
const NODE_REPORTERS =
  '--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=';

const TOOLS: [RegExp, (call: ToolCall) => Reporting | undefined][] = [
  [/^eslint(?:\.js)?(?!\S)/, eslint],
  [/^(?:(?:vue-)?tsc|tsgo)(?!\S)/, tsc],
  [/^vitest(?!\S)(?! (?:bench|list|typecheck)\b)/, vitest],
  [/^(?:jest(?:\.js)?|(?:react-scripts|craco) test)(?!\S)/, jest],
  [/^(?:_|ts-)?mocha(?:\.js)?(?!\S)/, mocha],
  [/^bun test(?!\S)/, bun],
  [/^(?:node|tsx)(?: .*)? --test(?!\S)/, node],
];

/** How to get a report from a command of a package's script without editing it. */
export function reportingFor(
  folder: ProjectFolder,
  owner: NodePackage,
  written: string,
  earlier = '',
): Reporting | undefined {
  const prefix = owner.path === '.' ? '' : `${owner.path}/`;
  const own = folder.files().flatMap((file) => (file.startsWith(prefix) ? file.slice(prefix.length) : []));
  const settings = (names: RegExp) =>
    folder.read(...own.filter((file) => names.test(file)).map((file) => posix.join(owner.path, file)));
  const command = written.replace(LAUNCHER, '').replace(COVERAGE_WRAPPER, '').replace(LAUNCHER, '');
  // Flags after `--` are taken for files.
  if (/ --(?!\S)/.test(command)) return undefined;

  return TOOLS.find(([pattern]) => pattern.test(command))?.[1]({
    command,
    written,
    earlier,
    settings,
    hasTestFiles: own.some((file) => /\.(?:test|spec)\.[cm]?[jt]sx?$|(?:^|\/)__tests__\//.test(file)),
    hasVersion(dependency, major, minor) {
      const installed = folder.read(
        ...[owner.path, '.'].map((path) => posix.join(path, 'node_modules', dependency, 'package.json')),
      );
      const declared = owner.devDependencies[dependency] ?? owner.dependencies[dependency] ?? '';
      const found = /"version": *"(\d+)\.(\d+)/.exec(installed) ?? /(\d+)\.(\d+)/.exec(declared);
      return !found || (Number(found[1]) - major || Number(found[2]) - minor) >= 0;
    },
  });
}

function eslint({ command }: ToolCall): Reporting | undefined {
  if (/\s(?:-[fo]|--format|--output-file)\b/.test(command)) return undefined;
  return { flags: '--format=json --output-file="$QGATE_REPORT"' };
}

function tsc({ command, hasVersion }: ToolCall): Reporting | undefined {
  // An older build stops at the first project that has an error.
  if (/ (?:-b|--build)(?!\S)/.test(command) && !hasVersion('typescript', 5, 6)) return undefined;
  return { flags: '--pretty false --extendedDiagnostics > "$QGATE_REPORT"' };
}

function vitest({ command, settings, hasTestFiles }: ToolCall): Reporting | undefined {
  const text = settings(/^vite(?:st)?\.config\./);
  // A path among the reporter's options would outrank ours, and Vitest refuses a second `--bail`.
  if (/\bjunit\b/.test(command + text) || /\s--(?:bail|outputFile)/.test(command)) return undefined;
  if (mayHaveNoTests(command + text, hasTestFiles)) return undefined;
  const runAll = /\bbail\b/.test(text) ? '--bail=0 ' : '';
  // Vitest otherwise checks no threshold once a test has failed.
  const isChecked = !mayHaveThresholds(command, text) || command.includes('reportOnFailure');
  const checkCoverage = isChecked ? '' : '--coverage.reportOnFailure ';
  return {
    flags: `${runAll}${checkCoverage}--reporter=default --reporter=junit --outputFile.junit="$QGATE_REPORT"`,
  };
}

function jest({ command, settings, hasTestFiles }: ToolCall): Reporting | undefined {
  const text = command + settings(/^(?:jest\.config\.|package\.json)/);
  if (/\s--(?:json|outputFile)/.test(command) || mayHaveNoTests(text, hasTestFiles)) return undefined;
  // A shared preset may set `bail` where it cannot be seen.
  return { flags: '--bail=0 --json --outputFile="$QGATE_REPORT"' };
}

/** Mocha's JSON reporter writes to a file only from version 9.1 on. Its `xunit` always has. */
function mocha({ command, hasVersion }: ToolCall): Reporting | undefined {
  if (/\s(?:-O|--reporter-options?)\b/.test(command)) return undefined;
  const runAll = hasVersion('mocha', 6, 0) ? '--no-bail ' : '';
  if (!runAll && /\s(?:-b|--bail)\b/.test(command)) return undefined;
  return { flags: `${runAll}--reporter=xunit --reporter-options output="$QGATE_REPORT"` };
}

function bun({ command }: ToolCall): Reporting | undefined {
  if (/\s--reporter/.test(command)) return undefined;
  // Bun refuses `--bail=0`.
  const runAll = /\s--bail/.test(command) ? '--bail=999999 ' : '';
  return { flags: `${runAll}--reporter=junit --reporter-outfile="$QGATE_REPORT"` };
}

function node({ command, written, earlier }: ToolCall): Reporting | undefined {
  if (command.includes('--test-reporter')) return undefined;
  // Node takes whatever follows a file's name for another file.
  if (/ --test(?: +-\S+)*$/.test(command)) return { flags: `${NODE_REPORTERS}"$QGATE_REPORT"` };
  // The variable reaches every step, and an earlier run of tests must not stand for the whole script.
  if (/\s--test(?!\S)/.test(earlier) || written.includes('NODE_OPTIONS=')) return undefined;
  return { variable: `NODE_OPTIONS="$NODE_OPTIONS ${NODE_REPORTERS}\\"$QGATE_REPORT\\""` };
}

/** A report without a test is never green, which such a package must be able to be. */
function mayHaveNoTests(settings: string, hasTestFiles: boolean): boolean {
  return !hasTestFiles && /passWithNoTests/.test(settings);
}
