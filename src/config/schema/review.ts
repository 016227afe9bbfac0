import * as z from 'zod/mini';
import { PROMPT_CLASSES, TASK_TYPES, type TaskType } from '../../decision/decision.ts';
import { AGENT_NAMES, isAgentName } from '../agent.ts';
import { reviewCheckers } from './review-checkers.ts';
import { choice, count, duration, flag, mode, notNegative, optional, positiveCount, text } from './values.ts';

const SCORE = 'a number from 0 to 100';
const URL = 'an address that starts with http:// or https://';
const VARIABLE = 'the name of the environment variable that holds the key, not the key';
const MODEL = 'the name of a model';
const BUILT_IN_CRITICS = ['correctness', 'completeness', 'reasoning', 'grounding'];
const CRITIC = `one of ${BUILT_IN_CRITICS.join(', ')}, or your own as { name, focus }`;
const TEMPERATURE = 'a number from 0 to 2';
const FOCUS = 'what this critic looks for';
const NOT_FOR_ANTHROPIC = ['none', 'minimal'];
const RESERVED_SOURCES = ['integrity', 'heuristics'];

const model = z
  .object(
    {
      provider: choice(['openai-compatible', 'anthropic', ...AGENT_NAMES]),
      baseUrl: optional(z.string(URL).check(z.regex(/^https?:\/\/\S+$/, URL)), 'Where the API is.'),
      name: optional(text(MODEL), 'Which model. An agent program has a default of its own.'),
      apiKeyEnv: optional(
        z.string(VARIABLE).check(z.regex(/^[A-Za-z_]\w*$/, VARIABLE)),
        'The variable that holds the key.',
      ),
      timeout: optional(duration, 'How long a whole review may take. The default is 2m.'),
      maxCharacters: optional(positiveCount, 'How much of an answer a critic reads. The default is 100000.'),
      maxOutputTokens: optional(positiveCount, 'How long a critic may reply. The default is 2000.'),
      temperature: optional(
        z.number(TEMPERATURE).check(z.gte(0, TEMPERATURE), z.lte(2, TEMPERATURE)),
        'How freely the model chooses its words. The default is 0.',
      ),
      reasoningEffort: optional(
        choice(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']),
        'How long a reasoning model thinks. The default is its own.',
      ),
      price: optional(
        z.object({ input: notNegative, output: notNegative }, 'settings such as { input: 3, output: 15 }'),
        'Dollars for a million tokens.',
      ),
    },
    'settings such as { provider: anthropic, name: …, apiKeyEnv: ANTHROPIC_API_KEY }',
  )
  .check(
    z.refine(({ provider, baseUrl }) => provider !== 'openai-compatible' || baseUrl !== undefined, {
      path: ['baseUrl'],
      error: URL,
    }),
    z.refine(({ provider, name }) => isAgentName(provider) || name !== undefined, {
      path: ['name'],
      error: MODEL,
    }),
    z.refine(
      ({ provider, reasoningEffort = '' }) =>
        provider !== 'anthropic' || !NOT_FOR_ANTHROPIC.includes(reasoningEffort),
      {
        path: ['reasoningEffort'],
        error: 'low or more, since Anthropic has no lower effort',
      },
    ),
    ...(['temperature', 'reasoningEffort'] as const).map((key) =>
      z.refine<{ provider: string; temperature?: number; reasoningEffort?: string }>(
        (settings) => !isAgentName(settings.provider) || settings[key] === undefined,
        { path: [key], error: 'left out, since an agent program uses its own settings' },
      ),
    ),
    ...(['baseUrl', 'apiKeyEnv'] as const).map((key) =>
      z.refine<{ provider: string; baseUrl?: string; apiKeyEnv?: string }>(
        (settings) => !isAgentName(settings.provider) || settings[key] === undefined,
        {
          path: [key],
          error: 'left out, since an agent program uses its own sign-in',
        },
      ),
    ),
  );

const critic = z.union(
  [
    z.pipe(
      z.string(CRITIC).check(z.refine((name) => BUILT_IN_CRITICS.includes(name), CRITIC)),
      z.transform((name): { name: string; focus?: string; required?: boolean } => ({ name })),
    ),
    z
      .object({
        name: text('a name').check(
          z.refine((name) => !RESERVED_SOURCES.includes(name), 'a name that qgate does not use'),
        ),
        focus: optional(text(FOCUS), 'What it looks for. A built-in critic has its own.'),
        required: optional(flag, 'Whether it blocks by its own score, and must answer.'),
      })
      .check(
        z.refine(({ name, focus }) => focus !== undefined || BUILT_IN_CRITICS.includes(name), {
          path: ['focus'],
          error: FOCUS,
        }),
      ),
  ],
  CRITIC,
);

const limits = {
  scoreThreshold: optional(
    z.number(SCORE).check(z.gte(0, SCORE), z.lte(100, SCORE)),
    'The lowest score that is not blocked.',
  ),
  maxIssues: optional(count, 'How many issues above minor may stand before a person is asked.'),
};

const override = optional(
  z.object(
    { ...limits, mode: optional(mode, 'Whether this type is enforced, observed or not reviewed.') },
    'settings',
  ),
  'The settings for this type of task.',
);
const overrides = Object.fromEntries(TASK_TYPES.map((type) => [type, override])) as Record<
  TaskType,
  typeof override
>;

export const review = z.object(
  {
    preset: optional(
      choice(['initial', 'stable', 'mature']),
      'The defaults to start from. The default is stable.',
    ),
    model: optional(model, 'The model that the critics run on. Without one, heuristics decide.'),
    critics: optional(
      z.array(critic, 'a list of critics').check(
        z.minLength(1, 'a list of one or more critics'),
        z.refine(
          (list) => new Set(list.map(({ name }) => name)).size === list.length,
          'a list with each name once',
        ),
      ),
      'Who reviews an answer.',
    ),
    checkers: optional(reviewCheckers, 'Your own checks of every answer. One that fails blocks.'),
    requireCritics: optional(
      flag,
      'Whether an answer that should have had critics is unverified without them.',
    ),
    fastPath: optional(
      z.array(text('a phrase'), 'a list of phrases'),
      'Phrases that mark a prompt as a QUERY.',
    ),
    class: optional(choice([...PROMPT_CLASSES]), 'Gives every prompt this class.'),
    taskType: optional(choice([...TASK_TYPES]), 'Gives every prompt this type.'),
    convergence: optional(
      z.object(
        {
          ...limits,
          taskTypeOverride: optional(z.object(overrides, 'a map of task types'), 'Settings by type of task.'),
        },
        'settings',
      ),
      'What is good enough.',
    ),
    approvals: optional(flag, 'Whether a person is asked about a doubtful answer.'),
    approvalPhases: optional(
      z.array(text('a phase'), 'a list of phases'),
      'The phases in which any issue needs approval.',
    ),
    maxConsecutiveBlocks: optional(positiveCount, 'After this many blocks in a row, the next is released.'),
    budget: optional(
      z.object(
        {
          maxReviews: optional(count, 'How many answers critics may review in a session.'),
          maxUsd: optional(notNegative, 'What a session may spend.'),
          maxUsdPerDay: optional(notNegative, 'What all sessions may spend in a day.'),
        },
        'settings such as { maxUsd: 2 }',
      ),
      'Limits on what the critics cost.',
    ),
    diff: optional(flag, 'Whether qgate run has the critics review a change once its gates are green.'),
  },
  'settings such as { preset: stable }',
);

export type ReviewConfig = z.output<typeof review>;

/** The section as it is written, with durations such as `2m`. */
export type ReviewSettings = z.input<typeof review>;
