import { claude } from './claude/adapter.ts';
import { codex } from './codex/adapter.ts';
import { cursor } from './cursor/adapter.ts';
import { gemini } from './gemini/adapter.ts';
import { hermes } from './hermes/adapter.ts';
import type { HostAdapter, HostInstaller } from './host.ts';

interface Host {
  adapter: HostAdapter;
  /** The installer is loaded on demand, because a hook does not need it. */
  loadInstaller(): Promise<HostInstaller>;
}

export const HOSTS = {
  claude: { adapter: claude, loadInstaller: async () => (await import('./claude/installer.ts')).installer },
  codex: { adapter: codex, loadInstaller: async () => (await import('./codex/installer.ts')).installer },
  gemini: { adapter: gemini, loadInstaller: async () => (await import('./gemini/installer.ts')).installer },
  cursor: { adapter: cursor, loadInstaller: async () => (await import('./cursor/installer.ts')).installer },
  hermes: { adapter: hermes, loadInstaller: async () => (await import('./hermes/installer.ts')).installer },
} satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as HostName[];

export function findHost(name: string | undefined): HostName | undefined {
  return HOST_NAMES.find((each) => each === name?.toLowerCase());
}
