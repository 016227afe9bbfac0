import { Cell } from './cell.ts';

export type Query = Record<string, string | null | undefined>;

/** Everything that a page shows follows from its address, so each view can be linked to. */
export const address = new Cell(new URL(location.href));

export function go(href: string): void {
  const isOtherPage = new URL(href, location.href).pathname !== location.pathname;
  history.pushState(null, '', href);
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

/** Makes plain links change the page without loading it again. */
export function followLinks(): void {
  addEventListener('popstate', () => address.set(new URL(location.href)));
  addEventListener('click', (event) => {
    const href = event.target instanceof Element ? event.target.closest('a')?.getAttribute('href') : null;
    if (!href?.startsWith('/') || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(href);
  });
}
