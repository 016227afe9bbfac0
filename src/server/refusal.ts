import { ConfigError, QgateError } from '../errors.ts';

export const STATUSES = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  ALREADY_DECIDED: 409,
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

/** The engine calls all bad input a ConfigError. Only the step that raised it tells which status that is. */
export async function refusingAs<T>(code: RefusalCode, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof ConfigError ? new Refusal(code, error.message) : error;
  }
}
