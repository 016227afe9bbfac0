import { lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseDuration } from '../../config/duration.ts';
import { refuseOversizedEdit } from '../../config/read-source.ts';
import { ConfigError } from '../../errors.ts';
import type { HostInstaller, Installation, SettingsEdit, SettingsScope } from '../host.ts';
import { HOST_MARGIN_MS, LEAST_SHARED_DEADLINE_MS, PROMPT_TIMEOUT_MS } from '../host.ts';
import { diagnoseHooks } from './diagnose-hooks.ts';
import { replaceFile } from './edit-file.ts';
import { hideFromGit, neededFallbackPath, projectsUsing, setProjectsUsing } from './fallback.ts';
import { type HookFlag, setEntries, writeHookCommand } from './hook-entries.ts';
import { append, memberOf, treeOf } from './json-text.ts';
import { writeLauncher } from './launcher.ts';
import {
  eventsOf,
  readEntries,
  readSettings,
  readSettingsWithHooks,
  type SettingsDialect,
} from './read-settings.ts';
import { discardReceipt, findReceipt, keepReceipt } from './receipts.ts';

const NOT_SET_UP =
  'This project checks the work of agents with qgate, which is not set up here. Install it and run: qgate init';

/** The installer for a host that keeps its hooks in a JSON file. */
export function createInstaller(dialect: SettingsDialect): HostInstaller {
  return {
    preflight: ({ folder }) => void readSettings(dialect.pathIn(folder), dialect),
    install: async (installation) => install(dialect, installation),
    uninstall: async (place) => uninstall(dialect, place),
    diagnose: async (installation) => diagnoseHooks(dialect, installation),
  };
}

function install(dialect: SettingsDialect, installation: Installation): SettingsEdit {
  const { folder, qgate, deadlineMs } = installation;
  const path = dialect.pathIn(folder);
  const changed = writeHooks(path, dialect, handlersFor(dialect, deadlineMs));
  writeLauncher(qgate);
  const notes = [...(changed ? dialect.notes(folder) : []), ...installFallback(dialect, installation)];
  return { path, changed, notes };
}

/** Returns what to tell the person. The project's own hooks work without a fallback, so a fault is only a note. */
function installFallback(dialect: SettingsDialect, { folder, deadlineMs }: Installation): string[] {
  const path = neededFallbackPath(dialect, folder);
  if (path === null || folder === null) return [];
  try {
    const entries = readEntries(path, dialect);
    // Hooks that the person has put there reach every worktree already.
    if (entries.some(({ command }) => !command.flags.includes('--fallback'))) return [];
    // Other projects may share it, and Codex asks for trust again after every edit.
    const earlierMs = entries.map(({ command }) => parseDuration(command.deadline ?? '') ?? 0);
    const longestMs = Math.max(deadlineMs, LEAST_SHARED_DEADLINE_MS, ...earlierMs);
    const changed = writeHooks(path, dialect, handlersFor(dialect, longestMs, ['--fallback']));
    hideFromGit(path, folder);
    setProjectsUsing(path, [...projectsUsing(path), folder]);
    return changed
      ? [
          `A new git worktree lacks these settings until they are committed, so fallback hooks were added to ${path}.`,
        ]
      : [];
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return [`New worktrees have no hooks until you commit these settings, since ${error.message}`];
  }
}

function uninstall(dialect: SettingsDialect, { folder }: SettingsScope): SettingsEdit {
  const path = dialect.pathIn(folder);
  const fallback = folder === null ? undefined : dialect.fallbackIn?.(folder);
  const notes = fallback && fallback !== path ? uninstallFallback(dialect, fallback, folder) : [];
  return { path, changed: removeHooks(path, dialect) || notes.length > 0, notes };
}

function uninstallFallback(dialect: SettingsDialect, path: string, folder: string | null): string[] {
  const others = projectsUsing(path).filter((each) => each !== folder);
  setProjectsUsing(path, others);
  if (others.length > 0) return [];
  const isFallback = readEntries(path, dialect).some(({ command }) => command.flags.includes('--fallback'));
  return isFallback && removeHooks(path, dialect)
    ? [`The fallback hooks for new worktrees were removed from ${path}.`]
    : [];
}

/** Returns whether the file changed. */
function writeHooks(path: string, dialect: SettingsDialect, handlers: Map<string, object>): boolean {
  const current = readSettings(path, dialect);
  let text = current?.trim() ? current : `${JSON.stringify(dialect.initial ?? {}, null, 2)}\n`;
  for (const [key, value] of Object.entries(dialect.required ?? {})) {
    if (!memberOf(treeOf(text), key)) text = append(text, treeOf(text), value, key);
  }
  text = setEntries(text, dialect.host, handlers, dialect.isFlat);
  if (text === current) return false;

  refuseOversizedEdit({ path, text });
  keepReceipt(path, { before: withoutHooks(path, current, dialect), after: text });
  replaceFile(path, text);
  return true;
}

/** Returns whether the file changed. */
function removeHooks(path: string, dialect: SettingsDialect): boolean {
  const current = readSettingsWithHooks(path, dialect);
  const text = withoutHooks(path, current, dialect);
  if (text !== current) {
    if (text === null && !lstatSync(path).isSymbolicLink()) removeWithEmptyFolder(path);
    else replaceFile(path, text ?? '{}\n');
  }
  discardReceipt(path);
  return text !== current;
}

function handlersFor(
  dialect: SettingsDialect,
  deadlineMs: number,
  extra: HookFlag[] = [],
): Map<string, object> {
  const { host, toolEvent, subagentStopEvent, stopEvent } = dialect;
  const deadlineSeconds = Math.ceil(deadlineMs / 1000);
  const notice = dialect.adapter.write({ message: NOT_SET_UP }, null);
  // A host that has no field for the person logs stderr.
  const tellTeammate =
    Object.keys(notice).length > 0
      ? `echo ${JSON.stringify(JSON.stringify(notice))}`
      : `echo ${NOT_SET_UP} >&2`;

  const handlerAt = (event: string): [string, object] => {
    const isStop = event === stopEvent || event === subagentStopEvent;
    const role: HookFlag[] = toolEvent ? [event === toolEvent ? '--note-tool' : '--tools'] : [];
    const command = writeHookCommand({
      host,
      deadline: isStop ? `${deadlineSeconds}s` : undefined,
      flags: [...role, ...extra],
      withoutQgate: event === stopEvent && extra.length === 0 ? [tellTeammate] : [],
    });
    const timeoutMs = isStop ? deadlineSeconds * 1000 + HOST_MARGIN_MS : PROMPT_TIMEOUT_MS;
    return [event, { ...dialect.handlerKeys(event), command, timeout: timeoutMs / dialect.timeoutUnitMs }];
  };
  return new Map(eventsOf(dialect).map(handlerAt));
}

function withoutHooks(path: string, text: string | null, { host }: SettingsDialect): string | null {
  if (!text?.trim()) return text;
  const receipt = findReceipt(path);
  return receipt?.after === text ? receipt.before : setEntries(text, host, new Map());
}

function removeWithEmptyFolder(path: string): void {
  rmSync(path);
  const folder = dirname(path);
  // A folder of hooks lies in the host's own folder, which may have been made for it.
  for (const each of basename(folder) === 'hooks' ? [folder, dirname(folder)] : [folder]) {
    if (lstatSync(each).isDirectory() && readdirSync(each).length === 0) rmdirSync(each);
  }
}
