import { readdirSync, readFileSync } from 'node:fs';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getMimeType } from 'hono/utils/mime';
import { requireOwnSite, requireToken, securityHeaders } from './access.ts';
import { describeApi } from './describe-api.ts';
import { Refusal, type ServerContext, toRefusal } from './route.ts';
import { actionRoutes } from './routes/actions.ts';
import { approvalRoutes } from './routes/approvals.ts';
import { attemptRoutes } from './routes/attempts.ts';
import { decisionRoutes } from './routes/decisions.ts';
import { gateRoutes } from './routes/gate.ts';
import { healthRoute } from './routes/health.ts';
import { nightRoutes } from './routes/nights.ts';
import { workRoutes } from './routes/work.ts';

const BODY_LIMIT_MEGABYTES = 4;
const ROUTES = [
  ...approvalRoutes,
  ...decisionRoutes,
  ...workRoutes,
  ...nightRoutes,
  ...attemptRoutes,
  ...actionRoutes,
  ...gateRoutes,
];

interface AppOptions {
  serverContext: ServerContext;
  token: string;
  names: readonly string[];
  /** Told of an error that is qgate's own fault. */
  onFault: (message: string) => void;
}

export function createApp({ serverContext, token, names, onFault }: AppOptions): Hono {
  // Without `strict`, an address may end in a slash.
  const app = new Hono({ strict: false });
  app.use(securityHeaders, requireOwnSite(names));
  app.get(healthRoute.path, async (context) =>
    context.json(await healthRoute.answer(context.req, serverContext), 200, { 'Cache-Control': 'no-store' }),
  );
  app.use('/api/*', requireToken(token), useNativeRequest, limitBody);

  app.get('/api/openapi.json', (context) => context.json(describeApi([...ROUTES, healthRoute])));
  for (const { method, path, answer } of ROUTES) {
    app.on(method, path, async (context) => context.json(await answer(context.req, serverContext)));
  }
  serveDashboard(app);

  app.notFound(({ req }) => {
    throw new Refusal(
      'NOT_FOUND',
      `There is no ${req.method} ${req.path}. /api/openapi.json lists the routes.`,
    );
  });
  app.onError((error, context) => {
    const { code, message, status } = toRefusal(error);
    if (code === 'UNEXPECTED') onFault(error.stack ?? message);
    return context.json({ error: { code, message } }, status);
  });
  return app;
}

/** `bodyLimit` copies a request that has no Content-Length, and Node can copy only a native `Request`. */
const useNativeRequest: MiddlewareHandler = ({ req }, next) => {
  const { url, method, headers, body } = req.raw;
  if (body) req.raw = new Request(url, { method, headers, body, duplex: 'half' });
  return next();
};

const limitBody = bodyLimit({
  maxSize: BODY_LIMIT_MEGABYTES * 1024 * 1024,
  onError() {
    throw new Refusal(
      'TOO_LARGE',
      `The body is over ${BODY_LIMIT_MEGABYTES} MB. The command line takes more.`,
    );
  },
});

/** The paths that the page's own router knows. */
const PAGES = ['/', '/inbox/:id?', '/decisions/:id?', '/session', '/nights/:id?', '/attempts/:id?', '/stats'];

/** Serves the built dashboard from memory, so that no request leads to a file. It holds no data, and needs no token. */
function serveDashboard(app: Hono): void {
  // It is built beside the executable's folder.
  const folder = new URL('../web/', import.meta.url);
  for (const name of readdirSync(folder)) {
    const content = readFileSync(new URL(name, folder), 'utf8');
    const headers = { 'Content-Type': getMimeType(name) ?? 'text/plain', 'Cache-Control': 'no-cache' };
    app.on('GET', name === 'index.html' ? PAGES : [`/assets/${name}`], (context) =>
      context.body(content, 200, headers),
    );
  }
}
