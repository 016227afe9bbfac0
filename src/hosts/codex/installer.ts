import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { readSource } from '../../config/read-source.ts';
import { findRoot, gitFolderOf } from '../../git/find-root.ts';
import type { DiagnosisDetail } from '../../workflows/setup/diagnosis.ts';
import { createInstaller } from '../settings/create-installer.ts';
import { neededFallbackPath } from '../settings/fallback.ts';
import type { HookEntry } from '../settings/hook-entries.ts';
import type { Node } from '../settings/json-text.ts';
import { peekSetting, readEntries, type SettingsDialect } from '../settings/read-settings.ts';
import { codex } from './adapter.ts';

const KNOWN_KEYS = ['description', 'hooks'];

const dialect: SettingsDialect = {
  host: 'codex',
  adapter: codex,
  pathIn,
  // In a worktree that has no `.codex` folder, Codex reads only the person's own hooks.
  fallbackIn: () => pathIn(null),
  earlyEvents: ['UserPromptSubmit'],
  toolEvent: 'PreToolUse',
  subagentStartEvent: 'SubagentStart',
  subagentStopEvent: 'SubagentStop',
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
    const entries = readEntries(path, dialect);
    if (entries.length === 0) {
      const finding = `In a linked worktree Codex takes its hooks from ${path}, which lacks qgate's.`;
      return [{ status: 'problem', finding, cure: `Run \`qgate init --host codex\` in ${main}.` }];
    }
    const projects = folder === null ? null : [folder, findRoot(folder), main && findRoot(main)];
    const trust = diagnoseCodexTrust(join(codexHome(), 'config.toml'), { path, projects, entries });
    const isTrusted = trust.every(({ status }) => status === 'ok');
    return [...findUnknownKeys(path), ...trust, ...(isTrusted ? diagnoseFallback(folder) : [])];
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

function diagnoseFallback(folder: string | null): DiagnosisDetail[] {
  const path = neededFallbackPath(dialect, folder);
  if (path === null) return [];
  const entries = readEntries(path, dialect).filter(({ command }) => command.flags.includes('--fallback'));
  return diagnoseCodexTrust(join(codexHome(), 'config.toml'), { path, projects: null, entries })
    .filter(({ status }) => status !== 'ok')
    .map(({ finding, cure }) => ({ status: 'warning', finding: `In a new worktree: ${finding}`, cure }));
}

/** Only a warning, since a later Codex may know more keys. */
function findUnknownKeys(path: string): DiagnosisDetail[] {
  return Object.keys(peekSetting(path) ?? {})
    .filter((key) => !KNOWN_KEYS.includes(key))
    .map((key) => ({
      status: 'warning',
      finding: `Codex ignores the whole file if it does not know the key ${JSON.stringify(key)}.`,
      cure: `Remove it from ${path}.`,
    }));
}

/** The second is the old name, which Codex still obeys. */
const FEATURE_NAMES = ['hooks', 'codex_hooks'];

interface CodexHooks {
  path: string;
  /** The folders by which Codex may know the project, nearest first. Null for the person's own hooks. */
  projects: (string | null)[] | null;
  entries: HookEntry[];
}

/** Codex runs a hook only if its `config.toml` trusts the project, and that very hook. */
function diagnoseCodexTrust(configPath: string, { path, projects, entries }: CodexHooks): DiagnosisDetail[] {
  const toml = readSource(configPath)?.text ?? '';
  const problem = (finding: string, cure: string): DiagnosisDetail[] => [
    { status: 'problem', finding, cure },
  ];
  const feature = FEATURE_NAMES.find((name) => lookUp(toml, 'features', name) !== undefined);
  if (feature && lookUp(toml, 'features', feature) === 'false') {
    return problem('All hooks are off.', `Remove \`${feature} = false\` from ${configPath}.`);
  }
  if (projects && !isProjectTrusted(toml, projects)) {
    return problem(
      'Codex does not trust this project, and skips its hooks.',
      'Start `codex` here, and trust it.',
    );
  }
  const skipped = entries.filter((entry) => !isHookTrusted(toml, path, entry)).map(({ event }) => event);
  if (skipped.length === 0) return [{ status: 'ok', finding: 'Codex trusts the hooks.' }];
  return problem(
    `Codex skips ${new Intl.ListFormat('en-GB').format(skipped)}: new, changed since you trusted it, or turned off.`,
    'Start `codex`, and trust the hooks when it asks, or under /hooks.',
  );
}

function isProjectTrusted(toml: string, projects: (string | null)[]): boolean {
  const levels = projects.map(
    (path) => path && lookUp(toml, `projects.${JSON.stringify(path)}`, 'trust_level'),
  );
  return levels.find(Boolean) === 'trusted';
}

function isHookTrusted(toml: string, path: string, { event, handler, node }: HookEntry): boolean {
  const eventName = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const group = node.parent?.parent?.parent;
  const table = `hooks.state.${JSON.stringify([path, eventName, indexOf(group), indexOf(node)].join(':'))}`;
  // What Codex hashes: the handler with its defaults filled in, as JSON with sorted keys.
  const { async = false, command, statusMessage, timeout = 600, type } = handler;
  const identity = { event_name: eventName, hooks: [{ async, command, statusMessage, timeout, type }] };
  const hash = `sha256:${createHash('sha256').update(JSON.stringify(identity)).digest('hex')}`;
  return lookUp(toml, table, 'trusted_hash') === hash && lookUp(toml, table, 'enabled') !== 'false';
}

function indexOf(node: Node | undefined): number | undefined {
  return node?.parent?.children?.indexOf(node);
}

/** A one-word value, from a table in the form in which Codex writes it. */
function lookUp(toml: string, table: string, key: string): string | undefined {
  const section = toml.split(/^[ \t\uFEFF]*\[/m).find((each) => each.startsWith(`${table}]`)) ?? '';
  return new RegExp(`^\\s*${key}\\s*=\\s*["']?([\\w:]+)`, 'm').exec(section)?.[1];
}
