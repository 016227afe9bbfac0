import * as z from 'zod/mini';
import type { Check, Decision, Issue, Texts } from '../decision/decision.ts';
import {
  BLOCK_CAUSES,
  CHECK_CAUSES,
  DECISION_KINDS,
  LABELS,
  NOTE_CAUSES,
  OUTCOMES,
  PROMPT_CLASSES,
  SEVERITIES,
  TASK_TYPES,
} from '../decision/decision.ts';

/** Attaches the text that the OpenAPI document shows for a schema. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

export function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  return described(z.optional(schema), description);
}

/** A schema for every field of a type, the optional ones too, so that the two cannot drift apart. */
export type ShapeOf<Type> = { [Field in keyof Required<Type>]: z.ZodMiniType<Type[Field]> };

// The bounds keep a day's totals finite. A clock that is set back makes a duration negative.
const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
const durationMs = between(-1e13, 1e13);

export const textOrNull = z.nullable(z.string());
export const time = described(z.string(), 'ISO 8601, in UTC.');

export const check = z.object({
  name: z.string(),
  status: z.enum(['pass', 'fail', 'skip']),
  score: described(z.nullable(z.number()), 'From 0 to 1; null when skipped.'),
  reason: z.string(),
  cached: z.boolean(),
  durationMs,
  cause: optional(z.enum(CHECK_CAUSES), 'Why a command gave no result of its own.'),
  gate: optional(z.literal(true), "Set on a gate's result, as against a checker's or a critic's."),
  excused: optional(z.number(), 'How many failures were there before the change.'),
  excusedTests: optional(z.array(z.string()), 'The names of the first 20 tests among them.'),
  flaky: optional(z.array(z.string()), 'What passed only on a retry.'),
  output: optional(z.string(), "The failures in a command's report, or the end of its output."),
  log: optional(
    z.string(),
    'A file on the machine that ran the command. Its name without .log is its id in /api/logs.',
  ),
  failures: optional(
    z.array(z.object({ message: z.string(), file: z.optional(z.string()), line: z.optional(z.number()) })),
    "The first failures in a gate's output, as data. A stored decision does not have them.",
  ),
} satisfies ShapeOf<Check>);

export const issue = z.object({
  source: z.string(),
  rule: optional(z.string(), 'The id of the rule that found it, such as skipped-test.'),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  quote: z.optional(z.string()),
  fix: z.optional(z.string()),
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  approved: optional(z.literal(true), 'A person has already accepted it in this session.'),
} satisfies ShapeOf<Issue>);

export const texts = z.object({
  turn: optional(z.string(), "The same for a prompt's first decision and for those on its retries."),
  prompt: optional(z.string(), 'What the agent was asked.'),
  answer: optional(z.string(), 'What it last said.'),
} satisfies ShapeOf<Texts>);

export const decision = z.object({
  id: z.string(),
  at: time,
  kind: z.enum(DECISION_KINDS),
  outcome: z.enum(OUTCOMES),
  reason: z.string(),
  blockedBy: optional(
    z.enum(BLOCK_CAUSES),
    'For a block, and for one that was released: the rule that made it.',
  ),
  enforced: described(z.boolean(), 'False when the mode let the work through whatever the outcome.'),
  score: described(z.nullable(between(0, 100)), 'From 0 to 100; null when nothing was scored.'),
  class: z.nullable(z.enum(PROMPT_CLASSES)),
  taskType: z.nullable(z.enum(TASK_TYPES)),
  phase: textOrNull,
  session: z.string(),
  reviewer: z.enum(['critics', 'heuristics', 'none']),
  degraded: z.nullable(z.enum(['budget', 'model-error'])),
  cost: z.nullable(z.object({ usd: between(0, 1e9), estimated: z.boolean() })),
  checks: z.array(check),
  issues: z.array(issue),
  project: textOrNull,
  task: textOrNull,
  commit: textOrNull,
  branch: optional(z.string(), 'The branch that holds that commit.'),
  attempt: described(textOrNull, 'The attempt that holds a change that was rolled back.'),
  approval: described(textOrNull, 'The request that puts this to a person.'),
  notes: z.array(z.string()),
  noteCauses: optional(z.array(z.enum(NOTE_CAUSES)), 'What each of the notes is about, in their order.'),
  durationMs,
  title: optional(z.string(), "The start of a turn's prompt, while that is kept."),
  turn: texts.shape.turn,
  texts: optional(texts, 'Only with history.shareText.'),
  label: optional(z.enum(LABELS), 'What a person later said of the work.'),
  text: optional(z.string(), 'Only from POST /api/review: what to show the person.'),
} satisfies ShapeOf<Decision>);
