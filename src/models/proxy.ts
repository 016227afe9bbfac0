import type { Dispatcher } from 'undici';
import { UnbilledError } from './completion.ts';

const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Connections are kept between calls, for as long as the variables stay the same. */
const dispatchers = new Map<string, Dispatcher>();

export interface ProxySetting {
  variable: string;
  address: string;
}

/** The proxy that the environment names for a URL, before `NO_PROXY` is applied. No proxy can reach our loopback. */
export function proxyFor(url: string): ProxySetting | undefined {
  const { protocol, hostname } = new URL(url);
  if (LOOPBACK.test(hostname)) return undefined;
  const variables = [
    ...(protocol === 'https:' ? ['https_proxy', 'HTTPS_PROXY'] : []),
    'http_proxy',
    'HTTP_PROXY',
  ];
  const variable = variables.find((name) => process.env[name]?.trim());
  if (variable === undefined) return undefined;
  const value = process.env[variable]?.trim() ?? '';
  // As for curl, an address without a scheme is an HTTP proxy.
  return { variable, address: value.includes('://') ? value : `http://${value}` };
}

/** A `fetch` that goes through the proxy, except to the hosts in `NO_PROXY`. Node's own ignores these variables. */
export async function fetchThrough({ variable, address }: ProxySetting): Promise<typeof fetch> {
  const undici = await import('undici');
  let dispatcher = dispatchers.get(address);
  try {
    // Many proxies allow a tunnel only to port 443, so plain HTTP is forwarded without one.
    dispatcher ??= new undici.EnvHttpProxyAgent({
      httpProxy: address,
      httpsProxy: address,
      proxyTunnel: false,
    });
  } catch {
    // The address is not repeated, since it may hold a password.
    throw new UnbilledError(`${variable} is not the address of a proxy; write it as http://host:port`);
  }
  dispatchers.set(address, dispatcher);
  // Node's types describe the older copy of undici that is inside Node.
  const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>;
  return (url, init) => send(url, { ...init, dispatcher });
}
