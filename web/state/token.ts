import { Cell } from './cell.ts';

const KEY = 'qgate.token';

/** Kept in local storage, so that a link opens in a new tab. Unlike a cookie, it goes to no other port. */
export const access = new Cell({ token: localStorage.getItem(KEY), wasRefused: false });

export function signIn(token: string): void {
  localStorage.setItem(KEY, token);
  access.set({ token, wasRefused: false });
}

export function signOut({ wasRefused }: { wasRefused: boolean }): void {
  // Another tab may have signed in with a newer token.
  if (localStorage.getItem(KEY) === access.value.token) localStorage.removeItem(KEY);
  access.set({ token: null, wasRefused });
}

/** Signs in with the token of a printed link, and takes it out of the address bar. */
export function takeTokenFromLink(): void {
  const [, token] = /^#token=([\w-]+)$/.exec(location.hash) ?? [];
  if (!token) return;
  history.replaceState(null, '', location.pathname + location.search);
  signIn(token);
}
