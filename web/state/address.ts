import { Cell } from './cell.ts';
import { leavePlace, returnToPlace } from './place.ts';

export type Query = Record<string, string | null | undefined>;

/** Everything that a page shows follows from its address, so each view can be linked to. */
export const address = new Cell(new URL(location.href));

export function go(href: string): void {
  const isOtherPage = new URL(href, location.href).pathname !== location.pathname;
  leavePlace();
  history.pushState(null, '', href);
  returnToPlace();
  address.set(new URL(location.href));
  if (isOtherPage) scrollTo(0, 0);
}

/** A path with those parts of a query that have a value. */
export function withQuery(path: string, query: Query): string {
  const search = String(
    new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []))),
  );
  return search ? `${path}?${search}` : path;
}

export function pathTo(collection: string, id: string): string {
  return `/${collection}/${encodeURIComponent(id)}`;
}

/** Makes plain links change the page without loading it again, and Back return to the same place. */
export function followLinks(): void {
  history.scrollRestoration = 'manual';
  returnToPlace();
  addEventListener('pagehide', leavePlace);
  addEventListener('popstate', () => {
    leavePlace();
    address.set(new URL(location.href));
    returnToPlace();
  });
  addEventListener('click', (event) => {
    const href = event.target instanceof Element ? event.target.closest('a')?.getAttribute('href') : null;
    if (!href?.startsWith('/') || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(href);
    scrollTo(0, 0);
  });
}
