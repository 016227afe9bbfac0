import * as z from 'zod/mini';
import {
  check,
  decision,
  described,
  issue,
  optional,
  type ShapeOf,
  textOrNull,
  time,
} from '../audit/decision-schema.ts';
import { APPROVAL_STATUSES, type ListedFile } from '../decision/approval.ts';
import { type ChangeDiff, FILE_STATUSES, type FileDiff } from '../decision/change-diff.ts';
import { OUTCOMES, PROMPT_CLASSES } from '../decision/decision.ts';
import { BLOCK_BANDS, SCORE_BANDS } from '../store/tally.ts';
import type { TitledRequest } from '../workflows/approvals/request-work.ts';
import { ATTEMPT_STATES, type TrackedAttempt } from '../workflows/history/machine-attempts.ts';

const count = z.number();

export const rate = z.object({
  count,
  of: count,
  rate: described(z.nullable(z.number()), 'From 0 to 1; null when `of` is 0.'),
});

const outcomes = z.object({ decisions: count, outcomes: each(OUTCOMES, count), blockRate: rate });
const approvals = { asked: count, pending: count, approved: count, rejected: count, uptake: rate };
const gate = z.object({
  project: z.nullable(z.string()),
  name: z.string(),
  runs: count,
  meanMs: z.number(),
  red: rate,
  flaky: rate,
});

export const stats = z.object({
  decisions: count,
  perDay: z.nullable(z.number()),
  timeZone: z.string(),
  days: z.array(
    z.object({
      day: described(z.string(), 'Such as 2030-01-31, in `timeZone`.'),
      since: described(z.string(), 'With `until`, it selects the decisions that this day counts.'),
      until: z.string(),
      decisions: count,
      blockRate: rate,
      observedBlockRate: rate,
      meanScore: z.nullable(z.number()),
      usd: z.number(),
    }),
  ),
  queries: count,
  enforced: outcomes,
  observed: outcomes,
  scores: z.object({
    mean: z.nullable(z.number()),
    bands: each(SCORE_BANDS, rate),
    lowBlocked: rate,
  }),
  blocksByBand: each(BLOCK_BANDS, rate),
  classes: each(PROMPT_CLASSES, rate),
  approvals: z.object({
    ...approvals,
    byPhase: z.array(z.object({ phase: z.nullable(z.string()), ...approvals })),
  }),
  fixes: rate,
  releases: rate,
  labels: z.object({
    good: count,
    bad: count,
    precision: rate,
    byOutcome: z.array(z.object({ outcome: z.enum(OUTCOMES), good: count, bad: count })),
  }),
  spend: z.object({ usd: z.number(), estimatedUsd: z.number(), reviews: count }),
  degradedSessions: each(['any', 'budget', 'modelError'], rate),
  gates: each(['slowest', 'reddest', 'flakiest'], z.array(gate)),
});

function each<const Key extends string, Value extends z.ZodMiniType>(keys: readonly Key[], value: Value) {
  return z.object(Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>);
}

const fileDiff = z.object({
  path: z.string(),
  oldPath: optional(z.string(), 'Where a renamed file was.'),
  status: z.enum(FILE_STATUSES),
  added: count,
  removed: count,
  binary: optional(z.literal(true), 'Set for a file that has no lines to count.'),
  patch: described(textOrNull, 'Null if it was left out for its size. The counts are true either way.'),
} satisfies ShapeOf<FileDiff>);

export const changeDiff = z.object({
  files: described(z.array(fileDiff), 'Every file that changed. Those that an issue names come first.'),
  added: count,
  removed: count,
} satisfies ShapeOf<ChangeDiff>);

export const approvalSummary = z.object({
  id: described(z.string(), 'The id of the decision that first asked.'),
  at: time,
  status: described(
    z.enum(APPROVAL_STATUSES),
    'A consented change is approved, and waits for `qgate approve` in its repository. A replaced request has given way to a later one of its session and phase.',
  ),
  project: textOrNull,
  session: z.string(),
  phase: textOrNull,
  task: textOrNull,
  reason: z.string(),
  issues: z.array(issue),
  attempt: described(textOrNull, 'The attempt that holds a parked change.'),
  branch: optional(z.string(), 'The branch that a parked change was made for.'),
  isolated: optional(z.literal(true), 'Set if that branch does not exist yet, and approving creates it.'),
  textKind: z.enum(['answer', 'diff']),
  note: textOrNull,
  decidedAt: z.nullable(time),
  failure: optional(
    z.object({ at: time, reason: z.string(), decision: z.string() }),
    'Why the last try to apply a consented change failed.',
  ),
  commit: optional(z.string(), 'The commit that holds a parked change, once it is applied.'),
  appliedBy: optional(z.string(), 'The decision that made that commit; absent if it was made by hand.'),
  title: optional(z.string(), 'The start of the prompt of the turn that asked, if this machine has kept it.'),
} satisfies ShapeOf<TitledRequest>);

const listedFile = z.object({
  ...z.omit(fileDiff, { patch: true }).shape,
  patchLength: described(z.nullable(count), 'How much of the text is its patch; null if that was left out.'),
} satisfies ShapeOf<ListedFile>);

export const approval = z.extend(approvalSummary, {
  files: optional(z.array(listedFile), 'For a diff: every file of the change, in the order of the text.'),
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
  project: z.string(),
  state: described(z.enum(ATTEMPT_STATES), 'What has become of it. A parked one waits for a person.'),
  approval: described(textOrNull, 'The request that put it to a person.'),
  restoredAt: z.nullable(time),
  committedAs: textOrNull,
} satisfies ShapeOf<TrackedAttempt>);

const refusal = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** The schemas that the description names, so that a generated client has one type for each. */
export const COMPONENTS = {
  Check: check,
  Issue: issue,
  Decision: decision,
  ApprovalSummary: approvalSummary,
  Approval: approval,
  Attempt: attempt,
  ChangeDiff: changeDiff,
  Rate: rate,
  Stats: stats,
  Error: refusal,
};
