import { type Complete, type ModelObject, UnbilledError } from './completion.ts';
import { connectionFailure, ExchangeError, failureOf } from './endpoint.ts';
import { explainFailure, type FailureAdvice } from './explain-failure.ts';
import { generate, type LanguageModel } from './generate.ts';
import { withRetries } from './with-retries.ts';

/** The fields of the SDK's `APICallError`. It is known by its name, since the caller has its own copy of the SDK. */
interface ApiCallError extends Error {
  statusCode?: number;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
}

/** Asks a model object of the AI SDK, which has its own address, key and `fetch`. */
export function connectObject(model: ModelObject, temperature?: number): Complete {
  return withRetries(
    (request, rejected) =>
      generate(model as LanguageModel, request, {
        ...(!rejected.has('temperature') && { temperature: temperature ?? 0 }),
        ...(request.schema &&
          !rejected.has('response_format') && { responseFormat: { type: 'json', schema: request.schema } }),
      }).catch((thrown) => Promise.reject(toExchangeError(thrown) ?? thrown)),
    (thrown) =>
      thrown instanceof ExchangeError
        ? explainFailure(thrown, { temperature, isObject: true })
        : explainOwnError(thrown),
  );
}

function toExchangeError(thrown: unknown): ExchangeError | undefined {
  if (!(thrown instanceof Error) || thrown.name !== 'AI_APICallError') return undefined;
  const { statusCode, responseHeaders, responseBody = '' }: ApiCallError = thrown;
  const failure =
    statusCode === undefined
      ? connectionFailure(thrown)
      : failureOf(statusCode, new Headers(responseHeaders), responseBody);
  return failure && new ExchangeError(failure);
}

/** The error's message is left out, because it may repeat the key or the answer. */
function explainOwnError(thrown: unknown): FailureAdvice {
  const name = thrown instanceof Error ? thrown.name : 'something that is no error';
  if (name === 'AI_LoadAPIKeyError' || name === 'AI_LoadSettingError')
    return {
      error: new UnbilledError('the model object lacks its key or a setting; give it to its provider'),
    };
  return { error: new Error(`the model object threw ${name}; call it yourself to see why`) };
}
