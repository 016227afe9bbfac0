import * as z from 'zod/mini';
import { AGENT_NAMES, type Agent } from '../agent.ts';
import { gates } from './gates.ts';
import { review } from './review.ts';
import { score } from './score.ts';
import { choice, command, defaulted, duration, flag, mode, optional, text } from './values.ts';

const AGENT = `one of ${AGENT_NAMES.join(', ')}, or settings such as { cmd: ./fix.sh }`;

const cli = choice([...AGENT_NAMES]);

const settings = z
  .object({
    cli: optional(cli, 'The agent program to drive.'),
    args: optional(
      z.array(z.string('text'), 'a list of arguments, such as [--model, opus]'),
      'More arguments for that program, such as a model or wider permissions.',
    ),
    cmd: optional(command, 'A command that gets the request on stdin and edits the files.'),
  })
  .check(
    z.refine(({ cli, cmd }) => cli !== undefined || cmd !== undefined, {
      path: ['cli'],
      error: `one of ${AGENT_NAMES.join(', ')}, unless there is a cmd`,
    }),
    z.refine(({ cli, args, cmd }) => cmd === undefined || (cli ?? args) === undefined, {
      path: ['cmd'],
      error: 'left out when there is a cli or args',
    }),
  );

export const agent = z.pipe(
  // The name is checked as a string first, so that a faulty map gets an error about its settings.
  z.union([z.pipe(z.string(), cli), settings], AGENT),
  z.transform((given) => (typeof given === 'string' ? { cli: given } : given) as Agent),
);

const STORE = 'sqlite, or a URL that starts with postgres://';

/** Every section of the configuration. Unknown keys are refused earlier, by `normalize`. */
export const root = z.object({
  mode: defaulted(mode, 'enforce', 'Whether decisions are enforced, only recorded, or not made.'),
  parallel: defaulted(flag, false, 'Whether the gates run side by side.'),
  gates: defaulted(gates, [], 'The commands that judge a change, by name, in the order they run.'),
  agent: optional(
    agent,
    'Who is asked to fix a gate with onFail: resume-fix. A name alone is short for { cli: NAME }.',
  ),
  integrity: optional(
    choice(['approval', 'block', 'suggest', 'off']),
    'What a weakened check leads to. The default is approval.',
  ),
  replay: optional(
    flag,
    'Whether edited checks also run as they were, on the new code. The default is true.',
  ),
  store: optional(
    z.string(STORE).check(z.regex(/^(sqlite|postgres(ql)?:\/\/\S*)$/, STORE)),
    'Where decisions, budgets and requests are kept: a postgres:// URL, or sqlite for $QGATE_HOME. The default is sqlite.',
  ),
  workspace: optional(
    z.object(
      {
        setup: optional(
          command,
          'Installs the dependencies in a new workspace, and again when a lock file changes.',
        ),
        copy: optional(
          z.array(text('a path or pattern'), 'a list of paths or patterns, such as [data/small]'),
          'Ignored files to copy into a workspace besides node_modules and .env*, relative to qgate.yaml.',
        ),
        overlap: optional(
          flag,
          'Whether the gates of several runs, checks and hooks may run at the same time. The default is false.',
        ),
      },
      'settings such as { setup: uv sync }',
    ),
    'How a workspace is made ready for gates and agents.',
  ),
  notify: optional(command, 'Gets each decision of a run, and any that needs a person, as JSON on stdin.'),
  score: optional(score, 'How qgate score judges a result.'),
  review: optional(review, 'How answers are reviewed.'),
  history: optional(
    z.object(
      {
        keepText: optional(
          z.union([z.literal(false), duration], 'false, or a duration such as 7d'),
          'How long prompts and answers stay on this machine; false keeps none. The default is 30d.',
        ),
        shareText: optional(
          flag,
          'Whether prompts and answers are also stored in the decision, and so in a shared store. The default is false.',
        ),
      },
      'settings such as { keepText: 7d }',
    ),
    'What is kept of turns and runs, for the dashboard.',
  ),
  audit: optional(
    z.object(
      {
        includeText: optional(
          flag,
          'Whether prompts, answers and output are written to the audit file. The default is false.',
        ),
      },
      'settings',
    ),
    'What goes into the audit file.',
  ),
});
