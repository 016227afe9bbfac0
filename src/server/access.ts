import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { Refusal } from './route.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];

export const securityHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    // With this, the browser itself refuses to turn a string into markup.
    requireTrustedTypesFor: ["'script'"],
  },
  xFrameOptions: 'DENY',
  // HSTS is left to the proxy that adds TLS.
  strictTransportSecurity: false,
});

/** Refuses what another site's page may send: by pointing its own name at this address, or from its origin. */
export function requireOwnSite(names: readonly string[]): MiddlewareHandler {
  const known = new Set(['localhost', ...names].map((name) => name.toLowerCase()));
  return ({ req }, next) => {
    const { host, hostname } = new URL(req.url);
    if (!known.has(hostname) && !isIP(hostname.replace(/^\[|\]$/g, ''))) {
      throw new Refusal(
        'FORBIDDEN',
        `This server is not ${hostname}. If it is, start it with --allow-host ${hostname}.`,
      );
    }
    const origin = req.header('origin');
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      throw new Refusal(
        'FORBIDDEN',
        `A page from ${origin} may not call ${host}. A proxy must pass Host on unchanged.`,
      );
    }
    return next();
  };
}

export function requireToken(token: string): MiddlewareHandler {
  // Digests are of one length, so the time that a comparison takes says nothing of the token.
  const digest = (text: string) => createHash('sha256').update(text).digest();
  const expected = digest(token);
  return (context, next) => {
    context.header('Cache-Control', 'no-store');
    const [, given] = /^Bearer +(\S+)$/i.exec(context.req.header('authorization') ?? '') ?? [];
    if (given !== undefined && timingSafeEqual(digest(given), expected)) return next();
    context.header('WWW-Authenticate', 'Bearer');
    throw new Refusal(
      'UNAUTHORIZED',
      `The token is ${given ? 'wrong' : 'missing'}. Send "Authorization: Bearer TOKEN", with QGATE_TOKEN or the token that \`qgate serve\` printed.`,
    );
  };
}
