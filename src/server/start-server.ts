import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv4, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { locateProject } from '../config/locate.ts';
import { ConfigError, hasCode, messageOf } from '../errors.ts';
import { withJob } from '../pipeline/job.ts';
import { refuseInAgentShell } from '../process/agent-shell.ts';
import { refuseInsideAgent } from '../process/environment.ts';
import { ActionRunner } from './action-runner.ts';
import { createApp } from './create-app.ts';

/** How long requests that are under way get to finish, once the server is told to stop. */
const STOP_GRACE_MS = 1000;

interface ServerOptions {
  cwd: string;
  host: string;
  port: number;
  /** Names that a request's Host may have, beside the obvious ones. */
  names: readonly string[];
  /** Whether a page may apply, merge and restore changes. */
  mayApply: boolean;
  onFault: (message: string) => void;
}

interface RunningServer {
  /** `token` is null when the person chose it: theirs is never printed. */
  address: { url: string; link: string; token: string | null };
  isLoopback: boolean;
  /** Returns the commands that are still cleaning up. */
  stop(): string[];
}

/** Serves the dashboard and the API, with the configuration as it stands now. */
export async function startServer({
  cwd,
  host,
  port,
  names,
  mayApply,
  onFault,
}: ServerOptions): Promise<RunningServer> {
  refuseInsideAgent('serve');
  if (mayApply) refuseUnlessPrivate(host, names);
  const chosen = chosenToken();
  const token = chosen ?? randomBytes(24).toString('base64url');
  const project = locateProject(cwd);
  // A mistake in the configuration is reported now, not to every request.
  await withJob(project, { cwd }, async () => {});

  const stopping = new AbortController();
  const actions = mayApply ? new ActionRunner() : undefined;
  const app = createApp({
    serverContext: { cwd, project, signal: stopping.signal, actions },
    token,
    names: [host, hostname(), ...names],
    onFault,
  });
  // Replacing the global Request and Response would reach into the model clients too.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const bound = await listen(server, host, port);

  const reachable = ['0.0.0.0', '::'].includes(bound.address) ? '127.0.0.1' : host;
  const url = `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${bound.port}`;
  return {
    // A browser keeps the fragment to itself, so the token reaches no log.
    address: chosen ? { url, link: `${url}/`, token: null } : { url, link: `${url}/#token=${token}`, token },
    isLoopback: /^(127\.|::1$)/.test(bound.address),
    stop() {
      stopping.abort();
      server.close();
      setTimeout(() => server.closeAllConnections(), STOP_GRACE_MS).unref();
      return actions?.stop() ?? [];
    },
  };
}

/** With `--apply` the token runs commands, so only a person on this machine may be able to use it. */
function refuseUnlessPrivate(host: string, names: readonly string[]): void {
  refuseInAgentShell('serve --apply');
  const isLoopback = ['localhost', '::1'].includes(host) || (isIPv4(host) && host.startsWith('127.'));
  if (isLoopback && names.length === 0) return;
  throw new ConfigError(
    `--apply lets the page run commands, so it is refused with ${isLoopback ? '--allow-host' : `--host ${host}, which is not a loopback address`}. Leave one of the two out; from another machine, use an SSH tunnel.`,
  );
}

function chosenToken(): string | null {
  const token = process.env.QGATE_TOKEN?.trim();
  if (!token) return null;
  if (/^[!-~]+$/.test(token)) return token;
  throw new ConfigError(
    'QGATE_TOKEN travels in a header, so it must be ASCII without spaces. Choose another.',
  );
}

async function listen(server: Server, host: string, port: number): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), 'listening');
    return server.address() as AddressInfo;
  } catch (cause) {
    const message = hasCode(cause, 'EADDRINUSE')
      ? `Port ${port} is in use, perhaps by another \`qgate serve\`. Choose another with --port; 0 takes any that is free.`
      : `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}. Check --host and --port.`;
    throw new ConfigError(message, { cause });
  }
}
