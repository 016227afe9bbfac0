import { closeSync, existsSync, fstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { LogEntry, LogPage } from '../decision/work.ts';
import { plainText } from '../process/plain-text.ts';
import { withoutSecretsInText } from '../process/secrets.ts';
import { secretsFileOf } from './command-log.ts';

const PAGE_BYTES = 256 * 1024;
const NEWLINE = 0x0a;
const LOG_NAME = /^(?<id>(?<decision>[^-]+)-(?<name>[\w-]*)-(?<order>\d+))\.log$/;

/** The logs of a decision, or of a job that is yet to make it, in the order in which they were begun. */
export function listLogs(home: string, decision: string): LogEntry[] {
  return findLogs(home, `${decision}-`)
    .filter((log) => log.decision === decision)
    .sort((one, other) => one.order - other.order)
    .map(({ id, name }) => ({ id, name }));
}

/** The end of a log, or of its part before a byte, as plain text without secrets. Null if there is no such log. */
export function readLog(home: string, id: string, before = Infinity): LogPage | null {
  const path = findLogs(home, id).find((log) => log.id === id)?.path;
  if (path === undefined) return null;
  const secrets = readSecrets(path);
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const end = Math.min(before, size);
    const from = Math.max(0, end - PAGE_BYTES);
    const page = Buffer.alloc(end - from);
    readSync(file, page, 0, page.length, from);
    // A page starts with a whole line, unless one line fills it.
    const skipped = from === 0 ? 0 : page.subarray(0, -1).indexOf(NEWLINE) + 1;
    const text = withoutSecretsInText(page.toString('utf8', skipped), secrets);
    return { text: asShown(text), start: from + skipped, bytes: size };
  } finally {
    closeSync(file);
  }
}

/** An id is only ever compared with the names of files, so none can lead out of the folder. */
function findLogs(home: string, prefix: string) {
  const top = join(home, 'logs');
  const days = existsSync(top) ? readdirSync(top, { withFileTypes: true }) : [];
  return days
    .filter((day) => day.isDirectory())
    .flatMap((day) =>
      readdirSync(join(top, day.name), { withFileTypes: true }).flatMap((file) => {
        const parts = file.name.startsWith(prefix) && file.isFile() && LOG_NAME.exec(file.name)?.groups;
        if (!parts) return [];
        const { id = '', decision, name = '', order } = parts;
        return { id, decision, name, order: Number(order), path: join(top, day.name, file.name) };
      }),
    );
}

/** A secret of several lines may lie on two pages, so each of its lines is hidden too. */
function readSecrets(log: string): string[] {
  const path = secretsFileOf(log);
  const rows = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  return rows.map((row) => JSON.parse(row) as string).flatMap((secret) => [secret, ...secret.split('\n')]);
}

/** Each line as a terminal would have left it. */
function asShown(text: string): string {
  const lines = text.split('\n').map((line) => line.trimEnd().split('\r').at(-1));
  return plainText(lines.join('\n'));
}
