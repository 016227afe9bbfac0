import { type ModelSettings, UnbilledError } from './completion.ts';
import { fetchThrough, proxyFor } from './proxy.ts';

const ANTHROPIC_URL = 'https://api.anthropic.com';

export interface Endpoint {
  /** Without its query, which has to follow the path of each request. */
  baseUrl: string;
  query: string;
  /** Empty where none is needed. */
  key: string;
}

/** No message here repeats the URL or a value from the environment: either may hold a secret. */
export function findEndpoint({ provider, baseUrl, apiKeyEnv }: ModelSettings): Endpoint {
  const isAnthropic = provider === 'anthropic';
  const address = baseUrl ?? (isAnthropic ? ANTHROPIC_URL : '');
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new UnbilledError('review.model.baseUrl must be an http or https URL');
  }
  const { origin, pathname, search, username, password } = new URL(address);
  if (username || password) {
    throw new UnbilledError(
      'review.model.baseUrl holds credentials; put the key in a variable and set apiKeyEnv',
    );
  }

  const path = pathname.replace(/\/+$/, '');
  // Anthropic's usual key goes to no other host unless it is named.
  const variable = apiKeyEnv ?? (origin === ANTHROPIC_URL ? 'ANTHROPIC_API_KEY' : undefined);
  return {
    // Anthropic's own clients take a base URL without the version.
    baseUrl: origin + (isAnthropic && !path.endsWith('/v1') ? `${path}/v1` : path),
    query: search,
    key: variable === undefined ? '' : readKey(variable),
  };
}

function readKey(variable: string): string {
  const key = process.env[variable]?.trim();
  if (!key) {
    const looksLikeName = /^([A-Z_][A-Z\d_]*|[a-z_]+)$/.test(variable);
    throw new UnbilledError(
      looksLikeName
        ? `${variable} is not set; put the model's key in it`
        : "review.model.apiKeyEnv names no variable that is set; give the variable's name, not the key",
    );
  }
  if (/[^ -~]/.test(key))
    throw new UnbilledError(`${variable} holds characters that no key has; set it again`);
  return key;
}

const MAX_RESPONSE_MEGABYTES = 2;
const NEVER_CONNECTED =
  /^E(CONNREFUSED|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH)$|CONNECT_TIMEOUT|CERT|SSL|UNABLE_TO_VERIFY|_PRX_/;
/** undici gives a proxy's refusal no code of its own. */
const PROXY_REFUSAL = /^Proxy [\w ]+\((\d{3})\)/;

/** An exchange that brought no completion. Its message is ours; `body` is the endpoint's, and is never shown. */
export class ExchangeError extends Error {
  readonly failure: ExchangeFailure;

  constructor(failure: ExchangeFailure) {
    super(failure.kind);
    this.failure = failure;
  }
}

export type ExchangeFailure =
  | { kind: 'status'; status: number; headers: Headers; body: string }
  /** An error in the body of a response whose own status is a success. It may name a status. */
  | { kind: 'reported'; status?: number; headers: Headers; body: string }
  /** `proxy` is the variable that names the proxy. */
  | { kind: 'unreachable'; code: string; proxy?: string }
  | { kind: 'proxy-refusal'; status: number; proxy: string }
  | { kind: 'disconnected' }
  | { kind: 'oversized'; megabytes: number };

/** A `fetch` that follows no redirect, which would carry the key along, and reads no endless body. */
export async function guardedFetch(url: string, init?: RequestInit): Promise<Response> {
  const proxy = proxyFor(url);
  const send = proxy ? await fetchThrough(proxy) : fetch;
  try {
    const response = await send(url, { ...init, redirect: 'manual' });
    const body = await readBody(response);
    const failure = failureOf(response.status, response.headers, body);
    if (failure) throw new ExchangeError(failure);
    return new Response(body);
  } catch (error) {
    throw error instanceof ExchangeError
      ? error
      : new ExchangeError(connectionFailure(error, proxy?.variable));
  }
}

/** What went wrong, if anything. A gateway such as OpenRouter sends its 200 before it knows how the call ends. */
export function failureOf(status: number, headers: Headers, body: string): ExchangeFailure | undefined {
  if (status >= 300) return { kind: 'status', status, headers, body };
  const { error, choices, content } = parseFields(body);
  if (!error || [choices, content].some((reply) => Array.isArray(reply) && reply.length > 0))
    return undefined;
  const { code, status: named } = Object(error);
  const reported = [code, named].map(Number).find((number) => number >= 400 && number < 600);
  return { kind: 'reported', status: reported, headers, body };
}

function parseFields(body: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(body));
  } catch {
    return {};
  }
}

/** Tells a request that never left from one that broke off, by the causes of the error that `fetch` threw. */
export function connectionFailure(thrown: unknown, proxy?: string): ExchangeFailure {
  for (let error = thrown; error instanceof Error; error = error.cause) {
    const status = PROXY_REFUSAL.exec(error.message)?.[1];
    if (proxy && status) return { kind: 'proxy-refusal', status: Number(status), proxy };
    const code = 'code' in error ? `${error.code}` : '';
    if (NEVER_CONNECTED.test(code)) return { kind: 'unreachable', code, proxy };
  }
  return { kind: 'disconnected' };
}

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_RESPONSE_MEGABYTES * 1024 * 1024) {
      throw new ExchangeError({ kind: 'oversized', megabytes: MAX_RESPONSE_MEGABYTES });
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
