import { statSync } from 'node:fs';
import type { Config } from '../config/config.ts';
import type { Project } from '../config/locate.ts';
import type { Store } from '../store/store.ts';
import { parsedConfigs } from './local-state.ts';

/** A project's configuration. Loading the parser takes as long as starting Node, so its result is kept. */
export async function loadConfig({ folder, sources }: Project, store: Store): Promise<Config> {
  // Another build of qgate may read the same text differently.
  const installedAtMs = statSync(new URL(import.meta.url)).ctimeMs;
  const key = JSON.stringify([installedAtMs, sources]);
  const known = parsedConfigs(store).get(folder);
  if (known?.key === key) return known.config;

  const { parseConfig } = await import('../config/parse-config.ts');
  const config = parseConfig(sources);
  parsedConfigs(store).set(folder, { key, config });
  return config;
}
