import * as z from 'zod/mini';
import { DECISION_KINDS, type Decision, OUTCOMES, PROMPT_CLASSES, TASK_TYPES } from '../decision/decision.ts';

const between = (least: number, most: number) => z.number().check(z.gte(least), z.lte(most));
/** Text that both databases can hold in an index. */
const key = (mostBytes: number) =>
  z.string().check(z.refine((text) => /^[^\0]+$/.test(text) && Buffer.byteLength(text) <= mostBytes));
const id = z.string().check(z.regex(/^[\w-]{1,64}$/));
const text = z.nullable(z.string());
// A clock that is set back makes a duration negative.
const durationMs = between(-1e13, 1e13);

const check = z.object({
  name: z.string(),
  status: z.enum(['pass', 'fail', 'skip']),
  score: z.nullable(z.number()),
  reason: z.string(),
  cached: z.boolean(),
  durationMs,
  gate: z.optional(z.literal(true)),
  excused: z.optional(z.number()),
  flaky: z.optional(z.array(z.string())),
  output: z.optional(z.string()),
  log: z.optional(z.string()),
});

const issue = z.object({
  source: z.string(),
  severity: z.enum(['critical', 'major', 'minor']),
  message: z.string(),
  quote: z.optional(z.string()),
  fix: z.optional(z.string()),
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  approved: z.optional(z.literal(true)),
});

// What is not named here is dropped: above all `prompt`, `answer` and `text`.
const decision = z.object({
  id,
  at: z.pipe(
    z.iso.datetime({ offset: true }).check(z.refine((at) => Date.parse(at) >= 0)),
    z.transform((at) => new Date(at).toISOString()),
  ),
  kind: z.enum(DECISION_KINDS),
  outcome: z.enum(OUTCOMES),
  reason: z.string(),
  enforced: z.boolean(),
  score: z.nullable(between(0, 100)),
  class: z.nullable(z.enum(PROMPT_CLASSES)),
  taskType: z.nullable(z.enum(TASK_TYPES)),
  phase: text,
  session: key(800),
  reviewer: z.enum(['critics', 'heuristics', 'none']),
  degraded: z.nullable(z.enum(['budget', 'model-error'])),
  cost: z.nullable(z.object({ usd: between(0, 1e9), estimated: z.boolean() })),
  checks: z.array(check),
  issues: z.array(issue),
  project: z.nullable(key(1800)),
  task: text,
  commit: z.nullable(id),
  attempt: z.nullable(id),
  approval: z.nullable(id),
  notes: z.array(z.string()),
  durationMs,
});

const UTF8 = new TextDecoder('utf-8', { fatal: true });

/** The decision on a line of an audit file, or what is wrong with it. Null for a blank line. */
export function parseLine(line: Buffer): { decision: Decision } | { problem: string } | null {
  let value: unknown;
  try {
    const json = UTF8.decode(line).trim();
    if (json === '') return null;
    value = JSON.parse(json);
  } catch (error) {
    return { problem: error instanceof SyntaxError ? 'is torn, or is not JSON' : 'is torn, or is not UTF-8' };
  }
  const result = decision.safeParse(value);
  if (result.success) return { decision: result.data };
  const field = result.error.issues[0]?.path.join('.');
  return { problem: field ? `has no valid "${field}"` : 'is not a JSON object' };
}
