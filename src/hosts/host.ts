import type { Diagnosis } from '../workflows/setup/diagnosis.ts';
import type { HookEvent, HookReply, HostTools } from '../workflows/turn/hook-event.ts';

/** How much longer than qgate's own deadline a host must wait, for qgate to wind up and say so. */
export const HOST_MARGIN_MS = 10_000;

/** The shortest time that any host waits for a prompt's hook. */
export const PROMPT_TIMEOUT_MS = 30_000;

/** The person's own hooks also serve projects whose gates we have not seen. */
export const LEAST_SHARED_DEADLINE_MS = 30 * 60_000;

export type StopDetails = Pick<Extract<HookEvent, { type: 'stop' }>, 'answer' | 'background'>;

/** One agent program's side of a hook. It is loaded on every turn, so it only translates. */
export interface HostAdapter {
  /** Null for an event that qgate ignores. Throws if the payload cannot be read. */
  read(payload: Record<string, unknown>): HookEvent | null;
  /** What the payload of a stop lacks, as far as it can be had elsewhere. */
  completeStop?(payload: Record<string, unknown>): Promise<StopDetails>;
  /** The JSON to print. `event` is null if there was none, or it could not be read. */
  write(reply: HookReply, event: HookEvent | null): object;
  /** How long the host waits for a stop hook that sets no time-out. */
  defaultTimeoutMs: number;
  /** Whether a hook's folder tells whose settings it came from, and does not follow the agent. */
  runsHooksBesideSettings?: boolean;
  /** Whether this host has started the present hook, though it was installed for the one named. */
  isRunningHookOf?(host: string): boolean;
  /** For a host whose hooks note each call of a tool. */
  tools?: HostTools;
}

/** How qgate's hooks get into, and out of, one agent program's settings. */
export interface HostInstaller {
  /** Throws what `install` would, so that several hosts can be refused before any is changed. */
  preflight?(place: SettingsScope): void;
  /** Idempotent. Throws a `ConfigError`, having changed nothing, if the settings cannot be parsed. */
  install(installation: Installation): Promise<SettingsEdit>;
  uninstall(place: SettingsScope): Promise<SettingsEdit>;
  /** Nothing if the hooks are not installed there. */
  diagnose(installation: Installation): Promise<Diagnosis[]>;
}

export interface SettingsScope {
  /** The project's folder, or null for the person's own settings, which apply to every project. */
  folder: string | null;
}

export interface Installation extends SettingsScope {
  /** Node and qgate's executable by their whole paths, for the launcher. Neither need be on the PATH. */
  qgate: readonly string[];
  /** What to pass as `hook HOST --deadline`. The host must be told to wait longer. */
  deadlineMs: number;
}

export interface SettingsEdit {
  path: string;
  changed: boolean;
  /** What the person must still do, such as telling the host to trust the hook. */
  notes: string[];
}
