import * as z from 'zod/mini';
import { AGENT_NAMES, type Agent } from '../agent.ts';
import { choice, command, optional } from './values.ts';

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
  // A name is a string first, so that a map is not blamed for being no name.
  z.union([z.pipe(z.string(), cli), settings], AGENT),
  z.transform((given) => (typeof given === 'string' ? { cli: given } : given) as Agent),
);
