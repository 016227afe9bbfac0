import * as z from 'zod/mini';
import { DECISION_KINDS, LABELS, OUTCOMES, PROMPT_CLASSES, TASK_TYPES } from '../decision/decision.ts';
import { described, optional } from './route.ts';
import { rate, stats } from './stats-schema.ts';

const textOrNull = z.nullable(z.string());
const time = described(z.string(), 'ISO 8601, in UTC.');

const check = z.object({
  name: z.string(),
  status: z.enum(['pass', 'fail', 'skip']),
  score: described(z.nullable(z.number()), 'From 0 to 1; null when skipped.'),
  reason: z.string(),
  cached: z.boolean(),
  durationMs: z.number(),
  gate: optional(z.literal(true), "Set on a gate's result, as against a checker's or a critic's."),
  excused: optional(z.number(), 'How many failures were there before the change.'),
  flaky: optional(z.array(z.string()), 'What passed only on a retry.'),
  output: optional(z.string(), "The failures in a command's report, or the end of its output."),
  log: optional(z.string(), 'A file on the machine that ran the command. The API does not serve it.'),
});

const issue = z.object({
  source: z.string(),
  severity: z.enum(['critical', 'major', 'minor']),
  message: z.string(),
  quote: z.optional(z.string()),
  fix: z.optional(z.string()),
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  approved: optional(z.literal(true), 'A person has already accepted it in this session.'),
});

export const decision = z.object({
  id: z.string(),
  at: time,
  kind: z.enum(DECISION_KINDS),
  outcome: z.enum(OUTCOMES),
  reason: z.string(),
  enforced: described(z.boolean(), 'False when the mode let the work through whatever the outcome.'),
  score: described(z.nullable(z.number()), 'From 0 to 100; null when nothing was scored.'),
  class: z.nullable(z.enum(PROMPT_CLASSES)),
  taskType: z.nullable(z.enum(TASK_TYPES)),
  phase: textOrNull,
  session: z.string(),
  reviewer: z.enum(['critics', 'heuristics', 'none']),
  degraded: z.nullable(z.enum(['budget', 'model-error'])),
  cost: z.nullable(z.object({ usd: z.number(), estimated: z.boolean() })),
  checks: z.array(check),
  issues: z.array(issue),
  project: textOrNull,
  task: textOrNull,
  commit: textOrNull,
  attempt: described(textOrNull, 'The attempt that holds a change that was rolled back.'),
  approval: described(textOrNull, 'The request that puts this to a person.'),
  notes: z.array(z.string()),
  durationMs: z.number(),
  label: optional(z.enum(LABELS), 'What a person later said of the work.'),
  text: optional(z.string(), 'Only from POST /api/review: what to show the person.'),
});

export const approvalSummary = z.object({
  id: described(z.string(), 'The id of the decision that first asked.'),
  at: time,
  status: described(
    z.enum(['pending', 'consented', 'approved', 'rejected']),
    'A consented change is approved, and waits for `qgate approve` in its repository.',
  ),
  project: textOrNull,
  session: z.string(),
  phase: textOrNull,
  task: textOrNull,
  reason: z.string(),
  issues: z.array(issue),
  attempt: described(textOrNull, 'The attempt that holds a parked change.'),
  note: textOrNull,
  decidedAt: z.nullable(time),
});

export const approval = z.extend(approvalSummary, {
  text: described(
    textOrNull,
    'The answer, or the diff of the change. It is dropped once the request is closed.',
  ),
});

export const attempt = z.object({
  id: z.string(),
  ref: z.string(),
  commit: z.string(),
  baseline: z.string(),
  at: time,
  task: textOrNull,
  reason: z.string(),
});

export const refusal = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** The schemas that the description names, so that a generated client has one type for each. */
export const COMPONENTS = {
  Check: check,
  Issue: issue,
  Decision: decision,
  ApprovalSummary: approvalSummary,
  Approval: approval,
  Attempt: attempt,
  Rate: rate,
  Stats: stats,
  Error: refusal,
};
