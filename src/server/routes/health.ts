import * as z from 'zod/mini';
import type { Route } from '../route.ts';

/** Anyone may call it, so it opens no store and says nothing of the server, not even its version. */
export const healthRoute: Route = {
  method: 'GET',
  path: '/api/health',
  name: 'health',
  summary: 'Says that the server is up. It needs no token, and does not try the store or the model.',
  isPublic: true,
  input: z.object({}),
  output: z.object({ status: z.literal('ok') }),
  answer: async () => ({ status: 'ok' }),
};
