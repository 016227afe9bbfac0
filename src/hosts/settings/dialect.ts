import type { Finding } from '../../workflows/setup/diagnosis.ts';
import type { HostAdapter } from '../host.ts';

/** What sets one host's JSON settings apart from the others'. */
export interface Dialect {
  host: string;
  adapter: HostAdapter;
  /** The settings file of a project's folder, or with null the person's own. */
  pathIn(folder: string | null): string;
  /** The events that come before the stop, at which the hook only takes notes. */
  earlyEvents: string[];
  stopEvent: string;
  timeoutUnitMs: number;
  allowsComments?: boolean;
  rejectsByteOrderMark?: boolean;
  /** Whether an event lists its handlers directly, and not in groups. */
  isFlat?: boolean;
  /** Keys that the file must have. */
  required?: Record<string, unknown>;
  /** The keys of a handler besides its command and time-out. */
  handlerKeys(event: string): object;
  /** What the person must do before the host runs a new hook. */
  notes(folder: string | null): string[];
  /** Whether the host would run the hooks, from its own files. */
  diagnoseHost?(folder: string | null): Finding[];
}
