import { statSync } from 'node:fs';
import type { Config } from '../config/config.ts';
import type { Project } from '../config/locate.ts';
import type { ParsedConfigs } from '../store/parsed-configs.ts';

/** A project's configuration. Loading the parser takes as long as starting Node, so its result is kept. */
export async function loadConfig({ folder, sources }: Project, parsed: ParsedConfigs): Promise<Config> {
  // Another build of qgate may read the same text differently.
  const installedAtMs = statSync(new URL(import.meta.url)).ctimeMs;
  const key = JSON.stringify([installedAtMs, sources]);
  let json = parsed.get(folder, key);
  if (json === undefined) {
    const { parseConfig } = await import('../config/parse-config.ts');
    json = JSON.stringify(parseConfig(sources));
    parsed.set(folder, key, json);
  }
  return JSON.parse(json) as Config;
}
