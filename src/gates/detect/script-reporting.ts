import { posix } from 'node:path';
import type { Folder } from './folder.ts';
import type { NodePackage } from './node-package.ts';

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
  folder: Folder,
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
