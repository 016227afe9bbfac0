import * as z from 'zod/mini';
import { agent } from './agent.ts';
import { gates } from './gates.ts';
import { review } from './review.ts';
import { score } from './score.ts';
import { choice, defaulted, flag, mode, optional } from './values.ts';

const STORE = 'sqlite, or a URL that starts with postgres://';

/** Every section of the configuration. Unknown keys are refused earlier, by `normalize`. */
export const root = z.object({
  mode: defaulted(mode, 'enforce', 'Whether decisions are enforced, only recorded, or not made.'),
  parallel: defaulted(flag, false, 'Whether the gates run side by side.'),
  gates: defaulted(gates, [], 'The commands that judge a change, by name, in the order they run.'),
  agent: optional(agent, 'Who is asked to fix a gate with onFail: resume-fix.'),
  integrity: optional(
    choice(['approval', 'block', 'suggest', 'off']),
    'What a weakened check leads to. The default is approval.',
  ),
  store: optional(
    z.string(STORE).check(z.regex(/^(sqlite|postgres(ql)?:\/\/\S*)$/, STORE)),
    'Where decisions, budgets and approvals are kept. The default is sqlite, in $QGATE_HOME.',
  ),
  score: optional(score, 'How qgate score judges a result.'),
  review: optional(review, 'How answers are reviewed.'),
  audit: optional(
    z.object(
      { includeText: optional(flag, 'Whether prompts, answers and output are written too.') },
      'settings',
    ),
    'What goes into the audit file.',
  ),
});
