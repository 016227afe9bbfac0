import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { qgateHome } from '../../config/home.ts';
import { refuseOversizedEdit } from '../../config/read-source.ts';
import type { HostInstaller, Installation, SettingsEdit, SettingsScope } from '../host.ts';
import { HOST_MARGIN_MS, PROMPT_TIMEOUT_MS } from '../host.ts';
import { diagnoseHooks } from './diagnose-hooks.ts';
import { replaceFile } from './edit-file.ts';
import { setEntries, writeHookCommand } from './hook-entries.ts';
import { append, memberOf, treeOf } from './json-text.ts';
import { readSettings, readSettingsWithHooks, type SettingsDialect } from './read-settings.ts';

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
  const path = dialect.pathIn(installation.folder);
  const current = readSettings(path, dialect);
  let text = current?.trim() ? current : '{}\n';
  for (const [key, value] of Object.entries(dialect.required ?? {})) {
    if (!memberOf(treeOf(text), key)) text = append(text, treeOf(text), value, key);
  }
  text = setEntries(text, dialect.host, handlersFor(dialect, installation), dialect.isFlat);
  if (text === current) return { path, changed: false, notes: [] };

  refuseOversizedEdit({ path, text });
  keepReceipt(path, { before: withoutHooks(path, current, dialect), after: text });
  replaceFile(path, text);
  return { path, changed: true, notes: dialect.notes(installation.folder) };
}

function uninstall(dialect: SettingsDialect, { folder }: SettingsScope): SettingsEdit {
  const path = dialect.pathIn(folder);
  const current = readSettingsWithHooks(path, dialect);
  const text = withoutHooks(path, current, dialect);
  if (text !== current) {
    if (text === null && !lstatSync(path).isSymbolicLink()) removeWithEmptyFolder(path);
    else replaceFile(path, text ?? '{}\n');
  }
  discardReceipt(path);
  return { path, changed: text !== current, notes: [] };
}

function handlersFor(dialect: SettingsDialect, { qgate, deadlineMs }: Installation): Map<string, object> {
  const handlerAt = (event: string, timeoutMs: number, deadline?: string): [string, object] => [
    event,
    {
      ...dialect.handlerKeys(event),
      command: writeHookCommand({ qgate, host: dialect.host, deadline }),
      timeout: timeoutMs / dialect.timeoutUnitMs,
    },
  ];
  const deadlineSeconds = Math.ceil(deadlineMs / 1000);
  return new Map([
    ...dialect.earlyEvents.map((event) => handlerAt(event, PROMPT_TIMEOUT_MS)),
    handlerAt(dialect.stopEvent, deadlineSeconds * 1000 + HOST_MARGIN_MS, `${deadlineSeconds}s`),
  ]);
}

function withoutHooks(path: string, text: string | null, { host }: SettingsDialect): string | null {
  if (!text?.trim()) return text;
  const receipt = findReceipt(path);
  return receipt?.after === text ? receipt.before : setEntries(text, host, new Map());
}

function removeWithEmptyFolder(path: string): void {
  rmSync(path);
  const folder = dirname(path);
  if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}

// A receipt keeps the settings as they were, so that uninstalling can restore an empty list or a missing file.

interface Receipt {
  /** The settings without qgate's hooks, or null if there was no file. */
  before: string | null;
  after: string;
}

function keepReceipt(settingsPath: string, receipt: Receipt): void {
  const path = receiptPath(settingsPath);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  replaceFile(path, JSON.stringify(receipt));
}

function findReceipt(settingsPath: string): Receipt | null {
  try {
    return JSON.parse(readFileSync(receiptPath(settingsPath), 'utf8')) as Receipt;
  } catch {
    // The hooks can be taken out without it.
    return null;
  }
}

function discardReceipt(settingsPath: string): void {
  rmSync(receiptPath(settingsPath), { force: true });
}

function receiptPath(settingsPath: string): string {
  return join(qgateHome(), 'installed', `${createHash('sha256').update(settingsPath).digest('hex')}.json`);
}
