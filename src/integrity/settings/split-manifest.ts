import { messageOf } from '../../errors.ts';
import { type ManifestKind, manifestKindOf } from './role-of.ts';

export { roleOf } from './role-of.ts';

/** Gives the new manifest with the old checks' settings, or undefined if those are the same on both sides. */
type Restore = (
  before: string,
  after: string,
  path: string,
) => string | undefined | Promise<string | undefined>;

const RESTORERS: Record<ManifestKind, () => Promise<Restore>> = {
  npm: async () => (await import('./manifests/json.ts')).restorePackage,
  composer: async () => (await import('./manifests/json.ts')).restoreComposer,
  pyproject: async () => (await import('./manifests/toml.ts')).restorePyproject,
  cargo: async () => (await import('./manifests/toml.ts')).restoreCargo,
  setupCfg: async () => (await import('./manifests/ini.ts')).restoreSetupCfg,
  maven: async () => (await import('./manifests/xml.ts')).restorePom,
  gradle: async () => (await import('./manifests/gradle.ts')).restoreGradle,
  gradleProperties: async () => (await import('./manifests/ini.ts')).restoreGradleProperties,
  msbuild: async () => (await import('./manifests/xml.ts')).restoreMsbuild,
};

/**
 * The new manifest, with its dependencies and all else about the product, but with the old settings of the checks.
 * It is `after` itself if those settings are the same, or if the change only adds some that no old check can reach.
 * Any other result may lack the file's comments and layout. Throws if a side cannot be parsed.
 */
export async function withOldChecks(path: string, before: string, after: string): Promise<string> {
  const kind = manifestKindOf(path);
  if (!kind || before === after) return after;
  const restore = await RESTORERS[kind]();
  const tidy = (text: string) => text.replace(/^\uFEFF|\r(?=\n)/g, '');
  try {
    return (await restore(tidy(before), tidy(after), path)) ?? after;
  } catch (cause) {
    throw new Error(`${path} cannot be parsed: ${messageOf(cause).split('\n', 1)[0]}`, { cause });
  }
}
