import { TooLongError, UnbilledError } from './completion.ts';
import { ExchangeError, type ExchangeFailure } from './endpoint.ts';

const TOO_LONG =
  /context[ _](length|size|window|limit)|(prompt|input) is too long|too many tokens|input (length|token count)/i;
const OUT_OF_CREDIT = /insufficient_quota|credit balance/i;
/** OpenAI's 429 for a request that is over a whole minute's allowance, which no wait cures. */
const OVER_ALLOWANCE = /request too large/i;
const OUTPUT_SPENT = /output limit was reached/i;
/** Parameters that some endpoints reject. */
export type RejectableParameter = 'temperature' | 'response_format' | 'max_tokens';

const MENTIONS: [RejectableParameter, RegExp][] = [
  ['temperature', /temperature/i],
  ['response_format', /response.format|json.(schema|mode)/i],
  ['max_tokens', /max_(completion_)?tokens/i],
];
/** A gateway stopped waiting, while the model behind it may have gone on. */
const GATEWAY_TIMEOUTS = [504, 524];
/** The statuses, besides 429 and 5xx, that the vendors' own clients retry. */
const PASSING_FAULTS = [408, 409];

interface FailureAdvice {
  /** What to report if nothing helps. */
  error: Error;
  /** Parameters that it may help to do without. */
  suspects?: RejectableParameter[];
  /** Present if waiting may help; zero if the endpoint did not say how long. */
  retryAfterMs?: number;
}

/** OpenAI may answer 400, and not a cut-off reply, when a model spends all its tokens on reasoning. */
export function isOutputSpent(thrown: unknown): boolean {
  return (
    thrown instanceof ExchangeError &&
    thrown.failure.kind === 'status' &&
    OUTPUT_SPENT.test(thrown.failure.body)
  );
}

/** Describes a failure in qgate's own words, because an endpoint's own words may repeat the key or the request. */
export function explainFailure(thrown: unknown): FailureAdvice {
  if (!(thrown instanceof ExchangeError)) {
    return { error: new Error('the response was not a completion; check review.model.provider and baseUrl') };
  }
  const { failure } = thrown;
  switch (failure.kind) {
    case 'status':
      return explainStatus(failure);
    case 'unreachable':
      return {
        error: new UnbilledError(
          `the endpoint cannot be reached (${failure.code}); check review.model.baseUrl`,
        ),
        retryAfterMs: 0,
      };
    case 'disconnected':
      return { error: new Error('the connection to the endpoint broke; see its log') };
    case 'oversized':
      return {
        error: new Error(`the response was over ${failure.megabytes} MB; check review.model.baseUrl`),
      };
  }
}

function explainStatus({
  status,
  headers,
  body,
}: Extract<ExchangeFailure, { kind: 'status' }>): FailureAdvice {
  const say = (cause: string, advice?: string) => `${cause} (HTTP ${status})${advice ? `; ${advice}` : ''}`;
  const refusal = (cause: string, advice?: string) => ({ error: new UnbilledError(say(cause, advice)) });

  if (status < 400) return refusal('the endpoint redirects', 'set review.model.baseUrl to its final address');
  if (status === 401 || status === 403) return refusal('access was denied', 'check review.model.apiKeyEnv');
  if (status === 404) return refusal('the model was not found', 'check review.model.name and baseUrl');
  if (status === 402 || OUT_OF_CREDIT.test(body)) return refusal('the account is out of credit');
  if (status === 429 && OVER_ALLOWANCE.test(body)) {
    return { error: new TooLongError(say('the request is larger than the rate limit allows')) };
  }
  if (status === 429)
    return { ...refusal('the rate limit was reached'), retryAfterMs: retryAfterMs(headers) };
  if (status === 413 || TOO_LONG.test(body)) {
    return { error: new TooLongError(say("the request does not fit the model's context")) };
  }
  if (GATEWAY_TIMEOUTS.includes(status)) return { error: new Error(say('a gateway timed out')) };

  const named = MENTIONS.filter(([, mention]) => mention.test(body)).map(([parameter]) => parameter);
  if (status >= 500 || PASSING_FAULTS.includes(status)) {
    return { ...refusal('the endpoint failed'), suspects: named, retryAfterMs: retryAfterMs(headers) };
  }
  const advice = named.includes('max_tokens') ? 'check review.model.maxOutputTokens' : 'see its log';
  return {
    ...refusal('the endpoint refused the request', advice),
    suspects: named.length > 0 ? named : ['temperature', 'response_format'],
  };
}

/** `Retry-After` holds seconds or a date. The vendors' own clients prefer `Retry-After-Ms`. */
function retryAfterMs(headers: Headers): number {
  const exactMs = Number(headers.get('retry-after-ms'));
  if (exactMs > 0) return exactMs;
  const value = headers.get('retry-after') ?? '';
  const waitMs = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Math.max(waitMs || 0, 0);
}
