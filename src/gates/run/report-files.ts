import { readdirSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { GateConfig } from '../../config/config.ts';
import type { Command } from '../../process/run-command.ts';
import { makeScratchFolder, removeScratchFolder } from '../../process/scratch-folder.ts';

const VARIABLE = /\$\{QGATE_REPORT\}|\$QGATE_REPORT\b/g;
const NEVER_SEARCHED = ['.git', 'node_modules'];

type ReportingGate = GateConfig & { cwd: string };

export interface WrittenReports {
  files: string[];
  /** Whether this run wrote any of them. */
  hasFresh: boolean;
  invalidReason?: string;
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

  return {
    env: { QGATE_REPORT: path },
    /** No shell expands a list, so the one variable that it needs is filled in here. */
    command: (typeof gate.cmd === 'string'
      ? gate.cmd
      : gate.cmd.map((word) => word.replace(VARIABLE, () => path))) as Command,

    collect(): WrittenReports {
      const own = filesUnder(folder);
      const named = patterns.map(find);
      const files = [...new Set([...own, ...named.flat()])];
      const absent = patterns.find((_, index) => named[index]?.length === 0);
      const stale = files.filter((file) => stamps.get(file) === stampOf(file));
      const found = { files, hasFresh: stale.length < files.length };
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
