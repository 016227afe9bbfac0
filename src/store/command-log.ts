import { appendFileSync, closeSync, mkdirSync, openSync, readdirSync, rmSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listSecrets } from '../process/secrets.ts';
import { DAY_MS } from '../util/time.ts';

const LIMIT_BYTES = 64 * 1024 * 1024;
const KEPT_FOR_MS = 30 * DAY_MS;

/** The file beside a log that lists, a JSON string a line, the secrets in it. Whoever serves the log hides those. */
export const secretsFileOf = (log: string) => `${log}.secrets`;

let logsMade = 0;

/** A command's whole output, in `logs/<day>/`. The file appears with the first byte. */
export class CommandLog {
  readonly #path: string;
  readonly #command: string | readonly string[];
  /** The command's secrets that it has not printed so far. */
  #unseen: string[] | undefined;
  #hasSecrets = false;
  /** The end of what was written, since a secret may straddle two chunks. */
  #tail = Buffer.alloc(0);
  #descriptor: number | undefined;
  #bytes = 0;
  #broken = false;

  constructor(home: string, name: string, command: string | readonly string[]) {
    this.#command = command;
    const fileName = `${name.replace(/[^\w-]+/g, '-').slice(0, 60)}-${++logsMade}.log`;
    this.#path = join(home, 'logs', dayOf(Date.now()), fileName);
  }

  write(chunk: Buffer): void {
    if (this.#broken || this.#bytes >= LIMIT_BYTES) return;
    try {
      this.#descriptor ??= this.#open();
      this.#noteSecrets(chunk);
      this.#bytes += writeSync(this.#descriptor, chunk);
      if (this.#bytes >= LIMIT_BYTES) writeSync(this.#descriptor, '\n[qgate: this log is full]\n');
    } catch {
      // A full disk costs the log, and not the verdict.
      this.#broken = true;
    }
  }

  /** Closes the log and returns its path, if anything was written. */
  keep(): string | undefined {
    if (this.#descriptor === undefined) return undefined;
    closeSync(this.#descriptor);
    return this.#path;
  }

  discard(): void {
    if (this.keep()) rmSync(this.#path, { force: true });
    if (this.#hasSecrets) rmSync(secretsFileOf(this.#path), { force: true });
  }

  #noteSecrets(chunk: Buffer): void {
    this.#unseen ??= listSecrets(this.#command);
    if (this.#unseen.length === 0) return;
    const recent = Buffer.concat([this.#tail, chunk]);
    this.#tail = recent.subarray(-Math.max(...this.#unseen.map((secret) => Buffer.byteLength(secret))));
    for (const secret of this.#unseen.filter((each) => recent.includes(each))) {
      appendFileSync(secretsFileOf(this.#path), `${JSON.stringify(secret)}\n`, { mode: 0o600 });
      this.#hasSecrets = true;
      this.#unseen = this.#unseen.filter((each) => each !== secret);
    }
  }

  #open(): number {
    const day = dirname(this.#path);
    const isFirstOfDay = mkdirSync(day, { recursive: true, mode: 0o700 }) !== undefined;
    if (isFirstOfDay) removeOldDays(dirname(day));
    return openSync(this.#path, 'w', 0o600);
  }
}

function removeOldDays(logs: string): void {
  const oldest = dayOf(Date.now() - KEPT_FOR_MS);
  for (const day of readdirSync(logs)) {
    if (/^\d{4}-\d\d-\d\d$/.test(day) && day < oldest)
      rmSync(join(logs, day), { recursive: true, force: true });
  }
}

function dayOf(timeMs: number): string {
  return new Date(timeMs).toISOString().slice(0, 10);
}
