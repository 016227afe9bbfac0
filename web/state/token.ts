import { Cell } from './cell.ts';

const KEY = 'qgate.token';

/** Kept in local storage, so that a link opens in a new tab. Unlike a cookie, it goes to no other port. */
export const access = new Cell({ token: localStorage.getItem(KEY), wasRefused: false });

export function signIn(token: string): void {
  localStorage.setItem(KEY, token);
  access.set({ token, wasRefused: false });
}

export function signOut({ wasRefused }: { wasRefused: boolean }): void {
  // Another tab may just have signed in with a newer token, which this refusal is not about.
  if (!wasRefused || localStorage.getItem(KEY) === access.value.token) localStorage.removeItem(KEY);
  access.set({ token: localStorage.getItem(KEY), wasRefused });
}

/** Signs in and out whenever another tab does. */
export function followOtherTabs(): void {
  const follow = () => {
    const token = localStorage.getItem(KEY);
    if (token !== access.value.token) access.set({ token, wasRefused: false });
  };
  addEventListener('storage', follow);
  // A page that comes back from the browser's cache has missed those events.
  addEventListener('pageshow', follow);
}

/** Takes the token of a printed link out of the address bar. It replaces a stored one only if the server accepts it. */
export async function takeTokenFromLink(): Promise<void> {
  const [, token] = /^#token=([\w-]+)$/.exec(location.hash) ?? [];
  if (!token) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  const stored = access.value.token;
  if (stored === null || (token !== stored && (await isAccepted(token)))) signIn(token);
}

function isAccepted(token: string): Promise<boolean> {
  return fetch('/api/openapi.json', { method: 'HEAD', headers: { authorization: `Bearer ${token}` } }).then(
    ({ ok }) => ok,
    () => false,
  );
}
