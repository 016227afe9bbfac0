import { type ModelSettings, TooLongError, UnbilledError } from './completion.ts';
import { ExchangeError, type ExchangeFailure } from './endpoint.ts';

const TOO_LONG =
  /context[ _](length|size|window|limit)|(prompt|input) is too long|too many tokens|input (length|token count)/i;
const OUT_OF_CREDIT = /insufficient_quota|credit balance/i;
/** OpenAI's 429 for a request that is over a whole minute's allowance, which no wait cures. */
const OVER_ALLOWANCE = /request too large/i;
const OUTPUT_SPENT = /output limit was reached/i;
const EFFORT = /effort/i;
/** The statuses that go with OpenAI's and Anthropic's names for errors that pass. */
const NAMED_STATUSES: [number, RegExp][] = [
  [429, /rate.limit/i],
  [500, /overloaded|server_error|api_error/i],
];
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

export interface FailureAdvice {
  /** What to report if nothing helps. */
  error: Error;
  /** Parameters that it may help to do without. */
  suspects?: RejectableParameter[];
  /** Present if waiting may help; zero if the endpoint did not say how long. */
  retryAfterMs?: number;
  isRateLimit?: boolean;
}

/** The settings that an error can point to. A model object has no `baseUrl`, `name` or `apiKeyEnv`. */
type Settings = Pick<ModelSettings, 'temperature' | 'reasoningEffort'> & { isObject?: boolean };

const check = ({ isObject }: Settings, keys: string) =>
  `check ${isObject ? 'the model object' : `review.model.${keys}`}`;

/** OpenAI may answer 400, and not a cut-off reply, when a model spends all its tokens on reasoning. */
export function isOutputSpent(thrown: unknown): boolean {
  return (
    thrown instanceof ExchangeError && 'body' in thrown.failure && OUTPUT_SPENT.test(thrown.failure.body)
  );
}

/** Describes a failure in qgate's own words, because an endpoint's own words may repeat the key or the request. */
export function explainFailure(thrown: unknown, settings: Settings): FailureAdvice {
  if (thrown instanceof UnbilledError) return { error: thrown };
  if (!(thrown instanceof ExchangeError)) {
    return { error: new Error('the response was not a completion; check review.model.provider and baseUrl') };
  }
  const { failure } = thrown;
  switch (failure.kind) {
    case 'status':
    case 'reported':
      return explainResponse(failure, settings);
    case 'unreachable': {
      const proxy = failure.proxy ? `, ${failure.proxy} and NO_PROXY` : '';
      return {
        error: new UnbilledError(
          `the endpoint cannot be reached (${failure.code}); ${check(settings, 'baseUrl')}${proxy}`,
        ),
        retryAfterMs: 0,
      };
    }
    case 'proxy-refusal':
      return {
        error: new UnbilledError(
          `the proxy refused the request (HTTP ${failure.status}); check ${failure.proxy} and NO_PROXY`,
        ),
        ...(failure.status >= 500 && { retryAfterMs: 0 }),
      };
    case 'disconnected':
      return { error: new Error('the connection to the endpoint broke; see its log') };
    case 'oversized':
      return {
        error: new Error(`the response was over ${failure.megabytes} MB; check review.model.baseUrl`),
      };
  }
}

function explainResponse(
  failure: Extract<ExchangeFailure, { body: string }>,
  settings: Settings,
): FailureAdvice {
  const { headers, body } = failure;
  const isReported = failure.kind === 'reported';
  const status = failure.status ?? NAMED_STATUSES.find(([, name]) => name.test(body))?.[0] ?? 400;
  const code = isReported
    ? `error ${failure.status ? `${status} ` : ''}inside an HTTP 200`
    : `HTTP ${status}`;
  const say = (cause: string, advice?: string) => `${cause} (${code})${advice ? `; ${advice}` : ''}`;
  const refusal = (cause: string, advice?: string) => ({ error: new UnbilledError(say(cause, advice)) });

  if (status < 400) return refusal('the endpoint redirects', 'set review.model.baseUrl to its final address');
  if (status === 401 || status === 403) return refusal('access was denied', check(settings, 'apiKeyEnv'));
  if (status === 404)
    return refusal('the model was not found', check(settings, isReported ? 'name' : 'name and baseUrl'));
  if (status === 402 || OUT_OF_CREDIT.test(body)) return refusal('the account is out of credit');
  if (status === 429 && OVER_ALLOWANCE.test(body)) {
    return { error: new TooLongError(say('the request is larger than the rate limit allows')) };
  }
  if (status === 429)
    return {
      ...refusal('the rate limit was reached'),
      retryAfterMs: retryAfterMs(headers),
      isRateLimit: true,
    };
  if (status === 413 || TOO_LONG.test(body)) {
    return { error: new TooLongError(say("the request does not fit the model's context")) };
  }
  if (GATEWAY_TIMEOUTS.includes(status) && !isReported)
    return { error: new Error(say('a gateway timed out')) };

  const named = MENTIONS.filter(([, mention]) => mention.test(body)).map(([parameter]) => parameter);
  // What the person has set is never dropped in silence.
  const isDroppable = (parameter: RejectableParameter) =>
    parameter !== 'temperature' || settings.temperature === undefined;
  if (status >= 500 || PASSING_FAULTS.includes(status)) {
    return {
      ...refusal('the endpoint failed'),
      suspects: named.filter(isDroppable),
      retryAfterMs: retryAfterMs(headers),
    };
  }
  const refused = (advice: string) => refusal('the endpoint refused the request', advice);
  if (!named.every(isDroppable)) return refused('check review.model.temperature');
  if (settings.reasoningEffort && named.length === 0 && EFFORT.test(body))
    return refused('check review.model.reasoningEffort');
  return {
    ...refused(named.includes('max_tokens') ? 'check review.model.maxOutputTokens' : 'see its log'),
    suspects: named.length > 0 ? named : (['temperature', 'response_format'] as const).filter(isDroppable),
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
