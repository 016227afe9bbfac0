import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import { readSource } from '../../config/read-source.ts';
import type { Finding } from '../../engine/doctor/diagnosis.ts';
import { findRoot, gitFolderOf } from '../../git/find-root.ts';
import type { HookEntry } from '../settings/hook-entries.ts';
import type { Node } from '../settings/json-text.ts';

interface Hooks {
  path: string;
  folder: string | null;
  entries: HookEntry[];
}

/** Codex runs a hook only if its `config.toml` trusts the project, and that very hook. */
export function diagnoseCodexTrust(configPath: string, { path, folder, entries }: Hooks): Finding[] {
  const toml = readSource(configPath)?.text ?? '';
  const problem = (finding: string, cure: string): Finding[] => [{ status: 'problem', finding, cure }];
  if (lookUp(toml, 'features', 'hooks') === 'false') {
    return problem('All hooks are off.', `Remove \`hooks = false\` from ${configPath}.`);
  }
  if (folder !== null && !isProjectTrusted(toml, folder)) {
    return problem(
      'Codex does not trust this project, and skips its hooks.',
      'Start `codex` here, and trust it.',
    );
  }
  const skipped = entries.filter((entry) => !isHookTrusted(toml, path, entry)).map(({ event }) => event);
  if (skipped.length === 0) return [{ status: 'ok', finding: 'Codex trusts the hooks.' }];
  return problem(
    `Codex skips ${skipped.join(' and ')}: new, changed since you trusted it, or turned off.`,
    'Start `codex`, and trust the hooks when it asks, or under /hooks.',
  );
}

function isProjectTrusted(toml: string, folder: string): boolean {
  const root = findRoot(folder);
  // A linked worktree is trusted along with its main one.
  const main = root && dirname(gitFolderOf(root).replace(/\/worktrees\/[^/]+$/, ''));
  const levels = [folder, root, main].map(
    (path) => path && lookUp(toml, `projects.${JSON.stringify(resolve(path))}`, 'trust_level'),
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
