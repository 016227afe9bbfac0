import * as z from 'zod/mini';
import {
  choice,
  command,
  count,
  defaulted,
  duration,
  flag,
  optional,
  positiveCount,
  text,
} from './values.ts';

const GLOBS = 'a list of one or more globs, such as ["src/**"]';
const REPORTS = 'a path or glob, or a list of them';
const PERCENT = 'a percentage, from 0 to 100';
const VARIABLE = 'the name of an environment variable, without a value';

const settings = z
  .object({
    cmd: command.check(
      z.describe('The command that must exit 0: a line for sh, or a program and its arguments.'),
    ),
    cwd: optional(
      text('a folder'),
      'The folder to run in, relative to qgate.yaml. The default is the folder of that file.',
    ),
    onFail: defaulted(
      choice(['rollback', 'resume-fix', 'autofix']),
      'rollback',
      'What to do when the gate is red: give up, ask the agent to fix it, or run autofixCmd.',
    ),
    autofixCmd: optional(command, 'The command that repairs the files, for onFail: autofix.'),
    timeout: optional(
      duration,
      'How long the command may run. A bare number is milliseconds. The default is 30m.',
    ),
    maxResumeAttempts: optional(
      positiveCount,
      'How many times the agent is asked, for onFail: resume-fix. The default is 1.',
    ),
    when: optional(
      z.array(text('a glob'), GLOBS).check(z.minLength(1, GLOBS)),
      'Globs, relative to qgate.yaml. A change needs the gate only if it touches one. The default is every path.',
    ),
    inputs: optional(
      z.array(text('a glob'), GLOBS).check(z.minLength(1, GLOBS)),
      'Globs, relative to qgate.yaml, of the only files that the cached result depends on. The default is all that git does not ignore.',
    ),
    env: optional(
      z.array(z.string(VARIABLE).check(z.regex(/^[^\s=$]+$/, VARIABLE)), 'a list of names, such as [CI]'),
      'Names of the environment variables that the cached result depends on. It does not set them.',
    ),
    report: optional(
      z.union([text(REPORTS), z.array(text(REPORTS)).check(z.minLength(1, REPORTS))], REPORTS),
      'The reports that the command writes, other than to $QGATE_REPORT, relative to its folder.',
    ),
    retries: optional(
      count,
      'How many times a red gate is run again. What then passes is reported as flaky. The default is 0.',
    ),
    minCoverage: optional(
      z.number(PERCENT).check(z.gte(0, PERCENT), z.lte(100, PERCENT)),
      'The lowest percentage of lines covered that passes.',
    ),
    maxErrors: optional(count, 'How many errors its report may hold. The default is 0.'),
    cache: defaulted(flag, true, 'Whether a green result may be reused.'),
    hook: defaulted(
      flag,
      true,
      "Whether the gate runs in an agent's hooks. Other commands run it either way.",
    ),
  })
  .check(
    z.refine(({ onFail, autofixCmd }) => onFail !== 'autofix' || autofixCmd !== undefined, {
      path: ['autofixCmd'],
      error: 'the command that repairs the files, since onFail is autofix',
    }),
  );

const gate = z.union(
  [
    z.pipe(
      text('a command'),
      z.transform((cmd) => settings.parse({ cmd })),
    ),
    settings,
  ],
  'a command, or settings such as { cmd: npm test }',
);

// A Map, because an object would move a gate named `1` to the front and mistake one named `__proto__`.
export const gates = z.pipe(
  z.map(z.string(), gate, 'a map from names to commands, such as { test: npm test }'),
  z.transform((byName) => Array.from(byName, ([name, rest]) => ({ name, ...rest }))),
);
