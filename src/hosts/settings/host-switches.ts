// The settings by which several hosts decide whether to run hooks at all.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { DiagnosisDetail } from '../../workflows/setup/diagnosis.ts';
import { peekSetting } from './read-settings.ts';

/** Of these files, the first that has `disableAllHooks` decides. */
export function findAllHooksOff(paths: string[]): DiagnosisDetail[] {
  const decisive = paths.find((path) => peekSetting(path, 'disableAllHooks') !== undefined);
  if (!decisive || !peekSetting(decisive, 'disableAllHooks')) return [];
  return [
    { status: 'problem', finding: 'All hooks are off.', cure: `Remove disableAllHooks from ${decisive}.` },
  ];
}

/** Whether trust in a place covers a folder. */
export function isWithin(folder: string, place: string): boolean {
  return realFolder(folder).startsWith(realFolder(place));
}

/** Ends in a slash, so that it is the start of no neighbour's path. */
function realFolder(path: string): string {
  return join(existsSync(path) ? realpathSync(path) : path, '/');
}
