import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../config/config.ts';
import { locateProject, PROJECT_FILE, type Project } from '../../config/locate.ts';
import { parseConfig } from '../../config/parse-config.ts';
import { ConfigError } from '../../errors.ts';
import { projectKey } from '../../git/project-key.ts';
import { copyCheckerFiles, trustedCheckerFiles } from '../../pipeline/checker-files.ts';
import { projectPath, withStore } from '../../pipeline/job.ts';
import { refuseInsideAgent } from '../../process/environment.ts';
import { copyScripts, trustedScripts } from '../../workspace/scripts/copy-scripts.ts';
import { noteIfByAgent } from './agent-commands.ts';
import { type Trust, trustedCopies, trustOf, trustWarnings } from './trusted-projects.ts';

/** Stores the project's configuration, and the files that its `notify` and checkers name, as the copies that hooks use. */
export async function trustProject(
  cwd: string,
): Promise<{ path: string; changed: boolean; config: Config; scripts: string[] }> {
  refuseInsideAgent('trust');
  const { root, folder, sources } = locateProject(cwd);
  const path = join(folder, PROJECT_FILE);
  const text = sources.find((source) => source.path === path)?.text;
  if (text === undefined)
    throw new ConfigError(`There is no ${path} to trust. Run \`qgate init\` to write one.`);
  const config = parseConfig(sources);
  const scripts = config.notify ? copyScripts({ root, folder, sources }, config.notify) : undefined;
  const checkerFiles = copyCheckerFiles(folder, config);

  return withStore(async (store) => {
    const key = projectKey(root, folder);
    const changed =
      trustedCopies(store).get(key) !== text ||
      !isDeepStrictEqual(trustedCheckerFiles(store).get(key) ?? {}, checkerFiles) ||
      !isDeepStrictEqual(trustedScripts(store).get(key)?.files, scripts?.files);
    if (scripts) trustedScripts(store).set(key, scripts);
    else trustedScripts(store).delete(key);
    trustedCheckerFiles(store).set(key, checkerFiles);
    trustedCopies(store).set(key, text);
    trustWarnings(store).delete(key);
    await noteIfByAgent(store, {
      command: 'trust',
      project: projectPath({ root, folder }),
      effect: changed ? `Hooks now use ${path} as it stands, so read it.` : `${path} was trusted already.`,
    });
    return { path, changed, config, scripts: Object.keys(scripts?.files ?? {}) };
  });
}

/** How this very file stands. A trusted one further up does not vouch for it. */
export function trustStatus({ root, folder, sources }: Project): Promise<Trust> {
  const text = sources.find(({ path }) => path === join(folder, PROJECT_FILE))?.text;
  return withStore(async (store) =>
    trustOf(text ?? null, trustedCopies(store).get(projectKey(root, folder))),
  );
}
