import { claude } from './adapters/claude.ts';
import { codex } from './adapters/codex.ts';
import { cursor } from './adapters/cursor.ts';
import { gemini } from './adapters/gemini.ts';
import { hermes } from './adapters/hermes.ts';
import type { HostAdapter, HostInstaller } from './host.ts';

interface Host {
  adapter: HostAdapter;
  /** On demand, because a hook has no use for it. */
  loadInstaller(): Promise<HostInstaller>;
}

export const HOSTS = {
  claude: { adapter: claude, loadInstaller: async () => (await import('./installers/claude.ts')).installer },
  codex: { adapter: codex, loadInstaller: async () => (await import('./installers/codex.ts')).installer },
  gemini: { adapter: gemini, loadInstaller: async () => (await import('./installers/gemini.ts')).installer },
  cursor: { adapter: cursor, loadInstaller: async () => (await import('./installers/cursor.ts')).installer },
  hermes: { adapter: hermes, loadInstaller: async () => (await import('./installers/hermes.ts')).installer },
} satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as HostName[];

export function findHost(name: string | undefined): HostName | undefined {
  return HOST_NAMES.find((each) => each === name?.toLowerCase());
}
