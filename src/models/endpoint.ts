import { type ModelSettings, UnbilledError } from './completion.ts';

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
const NEVER_CONNECTED = /^E(CONNREFUSED|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH)$|CONNECT_TIMEOUT|CERT|SSL/;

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
  | { kind: 'unreachable'; code: string }
  | { kind: 'disconnected' }
  | { kind: 'oversized'; megabytes: number };

/** A `fetch` that follows no redirect, which would carry the key along, and reads no endless body. */
export async function guardedFetch(url: string, init?: RequestInit): Promise<Response> {
  try {
    const response = await fetch(url, { ...init, redirect: 'manual' });
    const { ok, status, headers } = response;
    const body = await readBody(response);
    if (!ok) throw new ExchangeError({ kind: 'status', status, headers, body });
    return new Response(body);
  } catch (error) {
    if (error instanceof ExchangeError) throw error;
    const code = (error as { cause?: { code?: string } }).cause?.code ?? '';
    throw new ExchangeError(
      NEVER_CONNECTED.test(code) ? { kind: 'unreachable', code } : { kind: 'disconnected' },
    );
  }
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
