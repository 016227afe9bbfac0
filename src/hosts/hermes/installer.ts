import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { installedPath } from '../../config/home.ts';
import { readSource, refuseOversizedEdit } from '../../config/read-source.ts';
import type { Diagnosis } from '../../workflows/setup/diagnosis.ts';
import type { HostInstaller } from '../host.ts';
import { replaceFile } from '../settings/edit-file.ts';
import { type ConfigUndo, HermesConfig } from './config.ts';

const LONGEST_TIMEOUT_MS = 600_000;
/** How long past the deadline the plugin waits, first for qgate's reply and then for qgate to exit. */
const MARGIN_MS = 20_000;
const RECORD = 'installation.json';
const REINSTALL = 'Run `qgate init --host hermes`, then restart Hermes.';

/** The content of `installation.json`. The plugin reads `qgate` and `deadlineMs`. */
interface InstallationRecord {
  qgate: readonly string[];
  deadlineMs: number;
  undo: ConfigUndo;
}

/** Hermes has one set of plugins for all projects, so the folder is ignored. */
export const installer: HostInstaller = {
  preflight: () => void readHermes(),

  async install({ qgate, deadlineMs: wantedMs }) {
    const { folder, path, config, record } = readHermes();
    // Another project may have slower gates.
    const deadlineMs = withinCap(Math.max(wantedMs, record?.deadlineMs ?? 0));
    const undo = config.enable(timeoutSecondsFor(deadlineMs), record?.undo);
    refuseOversizedEdit({ path, text: config.toString() });
    const files: [string, string][] = [
      ...pluginFiles(folder),
      [join(folder, RECORD), `${JSON.stringify({ qgate, deadlineMs, undo }, null, 2)}\n`],
      [path, config.toString()],
    ];
    const stale = files.filter(differs);
    for (const [file, text] of stale) replaceFile(file, text);

    const notes =
      stale.length > 0 ? ['Restart Hermes, and its gateway if one runs, to load the plugin.'] : [];
    if (wantedMs > deadlineMs) {
      notes.push(
        `Hermes allows the gates ${deadlineMs / 1000} s in all. Set \`hook: false\` on any that need longer.`,
      );
    }
    return { path: folder, changed: stale.length > 0, notes };
  },

  async uninstall() {
    if (!existsSync(pluginFolder())) return { path: pluginFolder(), changed: false, notes: [] };
    const { folder, path, config, record } = readHermes();
    config.disable(record?.undo);
    const text = config.toString();
    if (differs([path, text])) replaceFile(path, text);
    rmSync(folder, { recursive: true });
    return {
      path: folder,
      changed: true,
      notes: ['Hermes is no longer gated in any project, once restarted.'],
    };
  },

  async diagnose({ deadlineMs: wantedMs }) {
    if (!existsSync(pluginFolder())) return [];
    const { folder, path, config, record } = readHermes();
    const found: Diagnosis[] = [];
    const report = (status: Diagnosis['status'], finding: string) =>
      found.push({ subject: 'hermes', status, finding, cure: REINSTALL });

    if (!record) report('problem', `${join(folder, RECORD)} is missing or damaged.`);
    if (!config.isEnabled) report('problem', `The plugin is not enabled in ${path}.`);
    if (pluginFiles(folder).some(differs)) report('warning', 'The plugin is from another version of qgate.');
    for (const program of record?.qgate ?? []) {
      if (!existsSync(program)) report('problem', `The plugin runs ${program}, which is gone.`);
    }
    if (record && config.timeoutSeconds < timeoutSecondsFor(record.deadlineMs)) {
      report('problem', `Hermes may give up on qgate after ${config.timeoutSeconds} s, before its deadline.`);
    }
    if (record && record.deadlineMs < withinCap(wantedMs)) {
      report('warning', `The gates may need longer than the deadline of ${record.deadlineMs / 1000} s.`);
    }
    if (found.length > 0) return found;
    return [
      { subject: 'hermes', status: 'ok', finding: `The plugin in ${folder} is installed and enabled.` },
    ];
  },
};

function readHermes() {
  const folder = pluginFolder();
  const path = join(hermesHome(), 'config.yaml');
  const config = new HermesConfig(readSource(path) ?? { path, text: '' });
  return { folder, path, config, record: readRecord(folder) };
}

function pluginFolder(): string {
  return join(hermesHome(), 'plugins', 'qgate');
}

/** The home that a bare `hermes` uses, which `hermes profile use` can move. */
function hermesHome(): string {
  const root = resolve(process.env.HERMES_HOME?.trim() || join(homedir(), '.hermes'));
  if (basename(dirname(root)) === 'profiles') return root;
  const profile = readSource(join(root, 'active_profile'))?.text.trim();
  return profile && profile !== 'default' ? join(root, 'profiles', profile) : root;
}

function readRecord(folder: string): InstallationRecord | null {
  try {
    return JSON.parse(readFileSync(join(folder, RECORD), 'utf8'));
  } catch {
    return null;
  }
}

/** Where each file of the plugin belongs, and its text. */
function pluginFiles(folder: string): [string, string][] {
  const source = installedPath('plugins/hermes');
  return readdirSync(source)
    .filter((name) => /\.(py|yaml)$/.test(name))
    .map((name) => [join(folder, name), readFileSync(join(source, name), 'utf8')]);
}

function differs([path, text]: [string, string]): boolean {
  return (readSource(path)?.text ?? '') !== text;
}

function withinCap(deadlineMs: number): number {
  return Math.min(deadlineMs, LONGEST_TIMEOUT_MS - MARGIN_MS);
}

function timeoutSecondsFor(deadlineMs: number): number {
  return Math.ceil((deadlineMs + MARGIN_MS) / 1000);
}
