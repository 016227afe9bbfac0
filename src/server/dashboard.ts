import { readdirSync, readFileSync } from 'node:fs';
import type { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';

/** The paths that the page's own router knows. */
const PAGES = ['/', '/inbox/:id?', '/decisions/:id?', '/session', '/attempts/:id?', '/stats'];

/** Serves the built dashboard from memory, so that no request leads to a file. It holds no data, and needs no token. */
export function serveDashboard(app: Hono): void {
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
