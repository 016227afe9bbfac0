import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locateProject, PROJECT_FILE, type Project, personalConfigPath } from '../../config/locate.ts';
import { readSource } from '../../config/read-source.ts';
import { findRoot } from '../../git/find-root.ts';
import { projectKey } from '../../git/project-key.ts';
import type { Store } from '../../store/store.ts';

export type Trust = 'trusted' | 'changed' | 'untrusted' | 'no-file';

/** A project as a hook sees it: its `sources` hold the trusted copy of its file, or none. */
export interface TrustedProject extends Project {
  trust: Trust;
  /** The file as it is now. */
  currentText: string | null;
}

/** Goes by the copies and not the files, so that neither deleting `qgate.yaml` nor adding a nearer one escapes them. */
export function locateTrusted(cwd: string, store: Store): TrustedProject {
  const start = realpathSync(cwd);
  const root = findRoot(start);
  for (let folder = start; ; folder = dirname(folder)) {
    const text = trustedCopies(store).get(projectKey(root, folder));
    if (text !== undefined) {
      const path = join(folder, PROJECT_FILE);
      const sources = [readSource(personalConfigPath()) ?? [], { path, text }].flat();
      const currentText = textIfReadable(path);
      return { root, folder, sources, currentText, trust: trustOf(currentText, text) };
    }
    if (folder === (root ?? dirname(folder))) break;
  }

  const { folder, sources } = locateProject(start);
  const own = sources.find(({ path }) => path === join(folder, PROJECT_FILE));
  const personal = sources.filter((source) => source !== own);
  const currentText = own?.text ?? null;
  return { root, folder, sources: personal, currentText, trust: trustOf(currentText, undefined) };
}

export function trustOf(currentText: string | null, copy: string | undefined): Trust {
  if (copy === undefined) return currentText === null ? 'no-file' : 'untrusted';
  return currentText === copy ? 'trusted' : 'changed';
}

export function isTrusted({ trust }: TrustedProject): boolean {
  return trust === 'trusted' || trust === 'changed';
}

function textIfReadable(path: string): string | null {
  try {
    return readSource(path)?.text ?? null;
  } catch {
    // The copy is what counts, so a file that the agent has spoiled must not stop the gates.
    return null;
  }
}

/** By `projectKey`: the text of `qgate.yaml` that the person last trusted. */
export const trustedCopies = (store: Store) => store.records<string>('trusted-copy', null);

/** By `projectKey`: the text of `qgate.yaml` that the person was last told is not in use. */
export const trustWarnings = (store: Store) => store.records<string | null>('trust-warning', null);
