import { accessSync, constants, createReadStream, statSync } from 'node:fs';
import { ConfigError, hasCode, messageOf } from '../errors.ts';
import { withStore } from '../pipeline/job.ts';
import { type ImportReport, importAudit } from '../workflows/history/import-audit.ts';
import { type OutputOptions, printError, printResult } from './print.ts';
import { nameOfInput } from './read-input.ts';
import { count } from './render/text.ts';
import { EXIT_REFUSED } from './report-decision.ts';

type FileReport = ImportReport & { file: string };

/** `qgate log --import`. A mistyped path stops it before anything is imported; a damaged file does not stop the rest. */
export async function importFiles(paths: string[], options: OutputOptions): Promise<void> {
  for (const path of paths) if (path !== '-') requireReadable(path);
  const files: FileReport[] = [];
  await withStore(async (store) => {
    for (const file of new Set(paths))
      files.push({
        file,
        ...(await importAudit(store, file === '-' ? process.stdin : createReadStream(file))),
      });
  });

  const total = (key: 'added' | 'known' | 'skipped') => files.reduce((sum, file) => sum + file[key], 0);
  const result = { added: total('added'), known: total('known'), skipped: total('skipped'), files };
  printResult(result, options, (_, paint) => files.map((file) => paint(describe(file))));
  for (const { file, failure } of files) {
    if (failure === null) continue;
    printError(`${nameOfInput(file)}: ${failure}. Give a whole audit_wal file, as qgate wrote it.`);
    process.exitCode = EXIT_REFUSED;
  }
}

function requireReadable(path: string): void {
  try {
    accessSync(path, constants.R_OK);
    if (statSync(path).isDirectory()) throw new Error('it is a folder. Name the audit_wal files in it');
  } catch (cause) {
    const problem = hasCode(cause, 'ENOENT') ? 'there is no such file. Check the path' : messageOf(cause);
    throw new ConfigError(`Cannot read ${path}: ${problem}.`, { cause });
  }
}

function describe({ file, added, known, skipped, firstSkipped: first }: FileReport): string {
  const skips = first ? `, ${count(skipped, 'line')} skipped (line ${first.line} ${first.problem})` : '';
  return `${nameOfInput(file)}: ${count(added, 'new decision')}, ${known} already known${skips}.`;
}
