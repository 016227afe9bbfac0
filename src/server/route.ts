import type { HonoRequest } from 'hono';
import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { ConfigError, messageOf, QgateError } from '../errors.ts';
import { type Job, withJob } from '../pipeline/job.ts';
import type { ActionRunner } from './action-runner.ts';

/** What every request works with. The project holds the text of its configuration as it stood at the start. */
export type ServerContext = Pick<Job, 'cwd' | 'project' | 'signal'> & {
  /** Only with `--apply`. */
  actions?: ActionRunner;
};

interface RouteDescription<Input, Output> {
  method: 'GET' | 'POST';
  path: string;
  /** What a generated client calls it. */
  name: string;
  summary: string;
  /** The query of a GET, or the body of a POST. */
  input: Input;
  output: Output;
  /** Beside those that any route may give. */
  refusals?: RefusalCode[];
}

export interface Route extends RouteDescription<z.ZodMiniObject, z.ZodMiniType> {
  /** Set if it needs no token. */
  isPublic?: true;
  answer(request: HonoRequest, context: ServerContext): Promise<object>;
}

/** A route whose schemas check its input, type its answer and write its share of the OpenAPI description. */
export function route<Input extends z.ZodMiniObject, Output extends z.ZodMiniType<object>>(
  description: RouteDescription<Input, Output>,
  handle: (call: {
    id: string;
    input: z.output<Input>;
    job: Job;
    actions?: ActionRunner;
  }) => Promise<z.output<Output>>,
): Route {
  return {
    ...description,
    async answer(request, { actions, ...context }) {
      const given = description.method === 'GET' ? request.query() : await readBody(request);
      const id = parse(z.object({ id: z.optional(storableText) }), request.param()).id ?? '';
      const input = parse(description.input, given);
      // Each request opens the store anew, so a database that was down is tried again.
      return withJob(context.project, { ...context, startsNoProgram: true }, (job) =>
        handle({ id, input, job, actions }),
      );
    },
  };
}

/** Text that goes to the store. PostgreSQL cannot hold a NUL. */
export const storableText = z.string().check(
  z.minLength(1),
  z.maxLength(4096),
  z.refine((text) => !text.includes('\0'), 'must not hold a NUL'),
);

async function readBody(request: HonoRequest): Promise<unknown> {
  try {
    return JSON.parse((await request.text()) || '{}');
  } catch (error) {
    throw new Refusal('BAD_REQUEST', `The body is not JSON: ${messageOf(error)}.`);
  }
}

function parse<Schema extends z.ZodMiniType>(schema: Schema, given: unknown): z.output<Schema> {
  const parsed = z.safeParse(schema, given, { error: en().localeError });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new Refusal('BAD_REQUEST', `${problems.join('; ')}. /api/openapi.json describes the input.`);
}

export const STATUSES = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  ALREADY_DECIDED: 409,
  NOT_READY: 409,
  TOO_LARGE: 413,
  UNEXPECTED: 500,
  UNAVAILABLE: 503,
} as const;

export type RefusalCode = keyof typeof STATUSES;

/** An error as the API reports it. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly status: (typeof STATUSES)[RefusalCode];

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
    this.status = STATUSES[code];
  }
}

export function toRefusal(error: Error): Refusal {
  const { message } = error;
  if (error instanceof Refusal) return error;
  if (error instanceof ConfigError) return new Refusal('BAD_REQUEST', message);
  return new Refusal(error instanceof QgateError ? 'UNAVAILABLE' : 'UNEXPECTED', message);
}

/** Workflows throw a `ConfigError` for any bad input, so the caller says which status it means for this step. */
export async function refusingAs<T>(code: RefusalCode, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof ConfigError ? new Refusal(code, error.message) : error;
  }
}
