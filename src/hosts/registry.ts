import { claude } from './claude/adapter.ts';
import { codex } from './codex/adapter.ts';
import { copilot } from './copilot/adapter.ts';
import { cursor } from './cursor/adapter.ts';
import { gemini } from './gemini/adapter.ts';
import { hermes } from './hermes/adapter.ts';
import type { HostAdapter, HostInstaller } from './host.ts';
import { qwen } from './qwen/adapter.ts';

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
  copilot: {
    adapter: copilot,
    loadInstaller: async () => (await import('./copilot/installer.ts')).installer,
  },
  qwen: { adapter: qwen, loadInstaller: async () => (await import('./qwen/installer.ts')).installer },
  hermes: { adapter: hermes, loadInstaller: async () => (await import('./hermes/installer.ts')).installer },
} satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as HostName[];

export function findHost(name: string | undefined): HostName | undefined {
  return HOST_NAMES.find((each) => each === name?.toLowerCase());
}

/** The adapter of the program that has started this hook, which need not be the one that it was installed for. */
export function adapterOfCaller(installedFor: HostName): HostAdapter {
  const caller = HOST_NAMES.find((name) => HOSTS[name].adapter.isRunningHookOf?.(installedFor));
  return HOSTS[caller ?? installedFor].adapter;
}

export function toolsOf(name: string): HostAdapter['tools'] {
  const host = findHost(name);
  return host && HOSTS[host].adapter.tools;
}
