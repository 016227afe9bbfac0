import * as z from 'zod/mini';
import { PROMPT_CLASSES, TASK_TYPES, type TaskType } from '../../decision/decision.ts';
import { AGENT_NAMES, isAgentName } from '../agent.ts';
import { reviewCheckers } from './review-checkers.ts';
import {
  choice,
  count,
  described,
  duration,
  flag,
  mode,
  notNegative,
  optional,
  positiveCount,
  text,
} from './values.ts';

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
      provider: described(
        choice(['openai-compatible', 'anthropic', ...AGENT_NAMES]),
        'The kind of API, or an agent program.',
      ),
      baseUrl: optional(
        z.string(URL).check(z.regex(/^https?:\/\/\S+$/, URL)),
        'Where the API is. Needed for openai-compatible; anthropic has an address of its own.',
      ),
      name: optional(
        text(MODEL),
        'The model, as its API calls it. Needed unless the provider is an agent program.',
      ),
      apiKeyEnv: optional(
        z.string(VARIABLE).check(z.regex(/^[A-Za-z_]\w*$/, VARIABLE)),
        "The environment variable that holds the key. At Anthropic's own address, ANTHROPIC_API_KEY is read without it.",
      ),
      timeout: optional(
        duration,
        'How long a whole review may take, with its retries and second round. The default is 2m.',
      ),
      maxCharacters: optional(
        positiveCount,
        'How much a critic reads of each of the answer, prompt, sources and history. The default is 100000.',
      ),
      maxOutputTokens: optional(
        positiveCount,
        'The most tokens in a reply, thinking included. The default is 2000.',
      ),
      temperature: optional(
        z.number(TEMPERATURE).check(z.gte(0, TEMPERATURE), z.lte(2, TEMPERATURE)),
        'How freely the model chooses its words. The default is 0.',
      ),
      reasoningEffort: optional(
        choice(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']),
        "How long a reasoning model thinks; for anthropic, low or more. The default is the model's own.",
      ),
      price: optional(
        z.object({ input: notNegative, output: notNegative }, 'settings such as { input: 3, output: 15 }'),
        'Dollars for a million tokens. The default is an estimate of 3 and 15.',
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
        name: described(
          text('a name').check(
            z.refine((name) => !RESERVED_SOURCES.includes(name), 'a name that qgate does not use'),
          ),
          `One of ${BUILT_IN_CRITICS.join(', ')}, or a name of your own.`,
        ),
        focus: optional(text(FOCUS), 'What it looks for. A built-in critic has its own.'),
        required: optional(
          flag,
          'Whether it blocks by its own score, and must answer. The default is false.',
        ),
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
    'The lowest score that is not blocked. The default is 60.',
  ),
  maxIssues: optional(
    count,
    'How many issues above minor may stand before a person is asked. The default is 2.',
  ),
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
      'Who reviews an answer. The default is correctness, completeness and reasoning.',
    ),
    checkers: optional(reviewCheckers, 'Your own checks of every answer. One that fails blocks.'),
    requireCritics: optional(
      flag,
      'Whether an answer that should have had critics is unverified without them. The default is false.',
    ),
    fastPath: optional(
      z.array(text('a phrase'), 'a list of phrases'),
      'Phrases that mark a short prompt as a QUERY.',
    ),
    class: optional(choice([...PROMPT_CLASSES]), 'Gives every prompt this class, instead of detecting it.'),
    taskType: optional(
      choice([...TASK_TYPES]),
      'Gives every prompt this task type, instead of detecting it.',
    ),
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
    approvals: optional(flag, 'Whether a person is asked about a doubtful answer. The default is true.'),
    approvalPhases: optional(
      z.array(text('a phase'), 'a list of phases'),
      'The phases in which any issue needs approval. The default is [phase_1_arch].',
    ),
    maxConsecutiveBlocks: optional(
      positiveCount,
      'After this many blocks in a row, the next is released. The default is 3.',
    ),
    budget: optional(
      z.object(
        {
          maxReviews: optional(count, 'How many answers critics may review in a session. The default is 20.'),
          maxUsd: optional(notNegative, 'How many dollars a session may spend. The default is 2.'),
          maxUsdPerDay: optional(
            notNegative,
            'How many dollars all sessions may spend in a UTC day. The default is 20.',
          ),
        },
        'settings such as { maxUsd: 2 }',
      ),
      'Limits on what the critics cost.',
    ),
    diff: optional(
      flag,
      'Whether qgate run has the critics review a change once its gates are green. The default is false.',
    ),
  },
  'settings such as { preset: stable }',
);

export type ReviewConfig = z.output<typeof review>;

/** The section as it is written, with durations such as `2m`. */
export type ReviewSettings = z.input<typeof review>;
