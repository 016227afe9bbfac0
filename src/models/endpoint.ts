import type { ModelSettings } from './completion.ts';
import { UnbilledError } from './unbilled-error.ts';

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
