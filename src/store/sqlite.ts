import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const PACKAGE = '@photostructure/sqlite';

/** Loads SQLite at the last moment, by when git is already reading the tree. */
export function loadSqlite(): typeof import('@photostructure/sqlite') {
  const load = createRequire(import.meta.url);
  // Asked for by name, a package with `exports` has Node load its ES module resolver, which takes longer than SQLite.
  const file = load.resolve
    .paths(PACKAGE)
    ?.map((folder) => join(folder, PACKAGE, 'dist', 'index.cjs'))
    .find((path) => existsSync(path));
  return load(file ?? PACKAGE);
}
