import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { findRoot, gitFolderOf } from '../../git/find-root.ts';
import type { Finding } from '../../workflows/setup/diagnosis.ts';
import { codex } from '../adapters/codex.ts';
import { createInstaller } from '../settings/create-installer.ts';
import type { Dialect } from '../settings/dialect.ts';
import { findEntries } from '../settings/hook-entries.ts';
import { peekSetting, readSettingsWithHooks } from '../settings/read-settings.ts';
import { diagnoseCodexTrust } from './codex-trust.ts';

const KNOWN_KEYS = ['description', 'hooks'];

const dialect: Dialect = {
  host: 'codex',
  adapter: codex,
  pathIn,
  earlyEvents: ['UserPromptSubmit'],
  stopEvent: 'Stop',
  timeoutUnitMs: 1000,
  rejectsByteOrderMark: true,
  handlerKeys: () => ({ type: 'command' }),
  notes(folder) {
    const main = folder && inMainCheckout(folder);
    return [
      ...(main ? [`In a linked worktree Codex takes its hooks from ${main}. Run this there too.`] : []),
      `Start \`codex\` once, and trust ${folder ? 'the project and ' : ''}the hooks when it asks. Until then it skips them without a word.`,
    ];
  },
  diagnoseHost(folder) {
    const main = folder && inMainCheckout(folder);
    const path = pathIn(main ?? folder);
    const text = readSettingsWithHooks(path, dialect);
    const entries = text ? findEntries(text, 'codex') : [];
    if (entries.length === 0) {
      const finding = `In a linked worktree Codex takes its hooks from ${path}, which lacks qgate's.`;
      return [{ status: 'problem', finding, cure: `Run \`qgate init --host codex\` in ${main}.` }];
    }
    const projects = folder === null ? null : [folder, findRoot(folder), main && findRoot(main)];
    return [
      ...findUnknownKeys(path),
      ...diagnoseCodexTrust(join(codexHome(), 'config.toml'), { path, projects, entries }),
    ];
  },
};

export const installer = createInstaller(dialect);

function pathIn(folder: string | null): string {
  return join(folder === null ? codexHome() : join(folder, '.codex'), 'hooks.json');
}

/** Codex follows links in the variable, and records its trust under the real path. */
function codexHome(): string {
  const given = process.env.CODEX_HOME;
  if (!given) return join(homedir(), '.codex');
  return existsSync(given) ? realpathSync(given) : given;
}

/** For a folder of a linked worktree, the same folder of the main one. */
function inMainCheckout(folder: string): string | null {
  const root = findRoot(folder);
  const main = root && /^(.+)\/[^/]+\/worktrees\/[^/]+$/.exec(gitFolderOf(root))?.[1];
  // The worktrees of a bare repository have no main one.
  return root && main && existsSync(join(main, '.git')) ? join(main, relative(root, folder)) : null;
}

/** Only a warning, since a later Codex may know more keys. */
function findUnknownKeys(path: string): Finding[] {
  return Object.keys(peekSetting(path) ?? {})
    .filter((key) => !KNOWN_KEYS.includes(key))
    .map((key) => ({
      status: 'warning',
      finding: `Codex ignores the whole file if it does not know the key ${JSON.stringify(key)}.`,
      cure: `Remove it from ${path}.`,
    }));
}
