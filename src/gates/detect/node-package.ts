import { posix } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod/mini';
import { parseJson } from '../../config/parse-json.ts';
import { parseYaml } from '../../config/parse-yaml.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import type { ProjectFolder } from './detection.ts';

const PNPM_WORKSPACE = 'pnpm-workspace.yaml';

// Other people's files are read loosely: a field of an unexpected shape counts as absent.
const strings = z.catch(z.record(z.string(), z.catch(z.string(), '')), {});
const globs = z.array(z.string());
const packageList = z.pipe(
  z.object({ packages: globs }),
  z.transform(({ packages }) => packages),
);
const workspaces = z.catch(z.union([globs, packageList]), []);
const manifest = z.object({
  name: z.catch(z.string(), ''),
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
  packageManager: z.catch(z.string(), ''),
  workspaces,
});

export interface NodePackage extends z.output<typeof manifest> {
  /** Its folder, relative to the project's. */
  path: string;
}

export function readPackage(folder: ProjectFolder, path: string): NodePackage {
  const file = posix.join(path, 'package.json');
  try {
    return { path, ...manifest.parse({ ...Object(parseJson(folder.read(file))) }) };
  } catch (cause) {
    throw new ConfigError(`${file} cannot be read: ${messageOf(cause)}.`, {
      cause,
    });
  }
}

/** The packages of a workspace, without its root. */
export function readMembers(folder: ProjectFolder, root: NodePackage): NodePackage[] {
  const { document } = parseYaml({ path: PNPM_WORKSPACE, text: folder.read(PNPM_WORKSPACE) });
  const patterns = [...root.workspaces, ...workspaces.parse(document.toJS())]
    .map((glob) => glob.replace(/\/$/, ''))
    .filter((glob) => glob !== '' && glob !== '!');
  if (patterns.length === 0) return [];
  const isMember = picomatch(
    patterns.filter((glob) => !glob.startsWith('!')),
    { ignore: patterns.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)) },
  );
  return folder
    .files()
    .filter((file) => file.endsWith('/package.json') && isMember(posix.dirname(file)))
    .map((file) => readPackage(folder, posix.dirname(file)));
}

/** The packages below the root that no workspace lists, which a script may still call. A broken one is passed over. */
export function readOutsiders(folder: ProjectFolder, members: NodePackage[]): NodePackage[] {
  return folder
    .files()
    .filter((file) => file.endsWith('/package.json'))
    .map((file) => posix.dirname(file))
    .filter((path) => !members.some((member) => member.path === path))
    .flatMap((path) => {
      try {
        return readPackage(folder, path);
      } catch {
        return [];
      }
    });
}
