import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { GateConfig } from '../../config/config.ts';
import type { Command } from '../../process/run-command.ts';
import { makeScratchFolder, removeScratchFolder } from '../../process/scratch-folder.ts';
import { BuildNotices } from './build-notices.ts';

const VARIABLE = /\$\{QGATE_REPORT\}|\$QGATE_REPORT\b/g;
const TAKES_ALL_OUTPUT = /> *"?\$\{?QGATE_REPORT\}?"? 2>&1/;
const NEVER_SEARCHED = ['.git', 'node_modules'];
/** Java's tools write a report for each class, and Maven never removes that of a class which is gone. */
const REPORT_OF_CLASS = /^TEST-.*\.xml$/;
const LONGEST_OUTPUT_BYTES = 256 * 1024;
const LARGEST_READ_BYTES = 64 * 2 ** 20;

type ReportingGate = GateConfig & { cwd: string };

export interface WrittenReports {
  files: string[];
  /** Whether this run wrote any of them. */
  hasFresh: boolean;
  invalidReason?: string;
  /** What a build tool printed about its reports, at any point of its output. */
  notices: string;
}

/** Whether a gate's own settings promise a report. One that a script writes unannounced is read too. */
export function promisesReport({ cmd, report, minCoverage, maxErrors }: GateConfig): boolean {
  return (
    [report, minCoverage, maxErrors].some((setting) => setting !== undefined) ||
    `${cmd}`.search(VARIABLE) >= 0
  );
}

/** Watches for the reports of one run of a gate. Call `dispose` when they have been read. */
export async function watchReports(gate: ReportingGate) {
  const patterns = [gate.report ?? []].flat();
  const find = patterns.length > 0 ? await finder(gate.cwd) : () => [];
  const stamps = new Map(patterns.flatMap(find).map((file) => [file, stampOf(file)]));
  const folder = makeScratchFolder();
  const path = join(folder, 'report');
  const notices = new BuildNotices();

  return {
    env: { QGATE_REPORT: path },
    /** No shell expands a list, so the one variable that it needs is filled in here. */
    command: (typeof gate.cmd === 'string'
      ? gate.cmd
      : gate.cmd.map((word) => word.replace(VARIABLE, () => path))) as Command,

    /** Takes each chunk that the command prints. */
    observe(chunk: Buffer): void {
      notices.add(chunk);
    },

    /** The end of what the command printed, if it sent that to its report. */
    divertedOutput(): Buffer | undefined {
      if (!TAKES_ALL_OUTPUT.test(`${gate.cmd}`)) return undefined;
      const stats = statSync(path, { throwIfNoEntry: false });
      const isReadable = stats?.isFile() && stats.size <= LARGEST_READ_BYTES;
      return isReadable ? readFileSync(path).subarray(-LONGEST_OUTPUT_BYTES) : undefined;
    },

    collect(): WrittenReports {
      const own = withoutAttachments(filesUnder(folder));
      const isConfirmed = notices.confirmer();
      const isStale = (file: string) =>
        stamps.get(file) === stampOf(file) && !isConfirmed(dirname(relative(gate.cwd, file)));
      const named = patterns.map(find).map((matches) => {
        const current = matches.filter((file) => !REPORT_OF_CLASS.test(basename(file)) || !isStale(file));
        return current.length > 0 ? current : matches;
      });
      const files = [...new Set([...own, ...named.flat()])];
      const absent = patterns.find((_, index) => named[index]?.length === 0);
      const stale = files.filter(isStale);
      const found = { files, hasFresh: stale.length < files.length, notices: notices.text() };
      if (absent !== undefined) return { ...found, invalidReason: `wrote no report at ${absent}` };
      if (stale[0])
        return {
          ...found,
          invalidReason: `left a stale report, ${relative(gate.cwd, stale[0])}, which this run did not write`,
        };
      const isOwed = `${gate.cmd}`.search(VARIABLE) >= 0 || (promisesReport(gate) && files.length === 0);
      return isOwed && own.length === 0
        ? { ...found, invalidReason: 'wrote no report to $QGATE_REPORT' }
        : found;
    },
    dispose: () => removeScratchFolder(folder),
  };
}

/** `dotnet test` puts coverage dumps and other attachments in folders beside its reports. */
function withoutAttachments(files: string[]): string[] {
  const reports = files.filter((file) => file.endsWith('.trx'));
  return reports.length > 0 ? reports : files;
}

async function finder(cwd: string): Promise<(pattern: string) => string[]> {
  const { default: picomatch } = await import('picomatch');
  return (pattern) => {
    const { base, glob } = picomatch.scan(pattern, { unescape: true });
    const top = resolve(cwd, base);
    if (glob === '') return filesUnder(top);
    const matches = picomatch(glob, { dot: true });
    return filesUnder(top, glob.includes('**') ? undefined : glob.split('/').length).filter((file) =>
      matches(relative(top, file)),
    );
  };
}

function filesUnder(path: string, depth = Number.POSITIVE_INFINITY): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  if (depth === 0) return [];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink() && !NEVER_SEARCHED.includes(entry.name))
    .flatMap((entry) =>
      entry.isFile() ? [join(path, entry.name)] : filesUnder(join(path, entry.name), depth - 1),
    );
}

/** Any write changes this, even one that sets the modification time back. */
function stampOf(file: string): string {
  const { ino, ctimeNs } = statSync(file, { bigint: true });
  return `${ino} ${ctimeNs}`;
}
