import { useEffect, useState } from 'preact/hooks';
import type { ApprovalSummary } from '../../src/decision/approval.ts';
import type { Decision } from '../../src/decision/decision.ts';
import { messageOf } from '../../src/errors.ts';
import { Cell, useCell } from './cell.ts';
import { access, signOut } from './token.ts';

export const LIVE_MS = 2000;
const HIDDEN_MS = 30_000;
const TIMEOUT_MS = 30_000;

export interface Page {
  decisions: Decision[];
  next: string | null;
}

/** The last answer, and what went wrong since. Neither is there while the first request is under way. */
export interface Loaded<Data> {
  data?: Data;
  error?: string;
}

export type Inbox = Loaded<{ approvals: ApprovalSummary[] }>;

/** Sent with a period, so that its days are the reader's and not the server's. */
export const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const refreshes = new Cell(0);

/** Has everything on the page load again. */
export function refresh(): void {
  refreshes.set(refreshes.value + 1);
}

document.addEventListener('visibilitychange', () => document.hidden || refresh());

/** Loads a route of the API and, given a period, keeps it up to date. */
export function useApi<Data>(path: string, everyMs?: number): Loaded<Data> {
  const [state, setState] = useState<Loaded<Data> & { path?: string }>({});
  const generation = useCell(refreshes);
  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const load = async () => {
      const news = await call<Data>(path).then(
        (data) => ({ data, error: undefined }),
        (error) => ({ error: messageOf(error) }),
      );
      if (!isWanted) return;
      setState((earlier) => ({ ...(earlier.path === path && earlier), ...news, path }));
      if (everyMs) timer = setTimeout(load, document.hidden ? HIDDEN_MS : everyMs);
    };
    void load();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, everyMs, generation]);
  return state.path === path ? state : {};
}

/** Posts to the API, one request at a time, and then refreshes the page. `send` says whether it worked. */
export function usePost() {
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const send = async (path: string, body: object) => {
    if (state.isBusy) return false;
    setState({ isBusy: true });
    const error = await call(path, body).then(() => undefined, messageOf);
    setState({ error });
    refresh();
    return error === undefined;
  };
  return { send, error: state.error };
}

export async function call<Data>(path: string, body?: object): Promise<Data> {
  const { token } = access.value;
  const response = await fetch(`/api${path}`, {
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  }).catch(() => {
    throw new Error('The server does not answer. Is `qgate serve` still running?');
  });
  if (response.status === 401 && token === access.value.token) signOut({ wasRefused: true });
  if (response.ok) return response.json();
  // A proxy's error is not JSON.
  const refusal = await response.json().catch(() => null);
  throw new Error(refusal?.error?.message ?? `The server answered with status ${response.status}.`);
}
