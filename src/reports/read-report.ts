import { readFileSync, statSync } from 'node:fs';
import { parseJson } from '../config/parse-json.ts';
import { ConfigError, hasCode, messageOf } from '../errors.ts';
import { isCargoTest, readCargoTest } from './formats/cargo-test.ts';
import { isClippy, readClippy } from './formats/clippy.ts';
import { isIstanbul, isLcov, readCobertura, readIstanbul, readLcov } from './formats/coverage.ts';
import { isEslint, readEslint } from './formats/eslint.ts';
import { isGoTest, readGoTest } from './formats/go-test.ts';
import { isJest, readJest } from './formats/jest.ts';
import { readJunit } from './formats/junit.ts';
import { isMypy, readMypy } from './formats/mypy.ts';
import { isRspec, readRspec } from './formats/rspec.ts';
import { isSarif, readSarif } from './formats/sarif.ts';
import { readTrx } from './formats/trx.ts';
import { isTsc, readTsc } from './formats/tsc.ts';
import { type Relativize, relativizer } from './relativizer.ts';
import type { Report } from './report.ts';
import { childrenNamed, parseXmlRoot } from './xml.ts';

const MAX_REPORT_MB = 64;

export interface ReadReportOptions {
  /** The folder that the tool ran in. Paths below it become relative, so ids hold from checkout to checkout. */
  root?: string;
}

/**
 * Reads a report of tests, findings or coverage, whatever its name. `docs/reference/reports.md` lists the formats.
 * Throws a `ConfigError` when the file is missing, empty, cut short, in no such format, or over 64 MB.
 *
 * @example
 * const { format, summary, fault } = readReport('junit.xml', { root: process.cwd() });
 */
export function readReport(path: string, { root }: ReadReportOptions = {}): Report {
  try {
    return parseReport(readWithinLimit(path), root);
  } catch (error) {
    const cause = hasCode(error, 'ENOENT', 'ENOTDIR')
      ? 'it does not exist. Check the path'
      : messageOf(error);
    throw new ConfigError(`Cannot read the report ${path}: ${cause}.`, { cause: error });
  }
}

function readWithinLimit(path: string): Buffer {
  const stats = statSync(path);
  // Reading a named pipe or a device may never end.
  if (!stats.isFile()) throw new Error('it is not a file. Name the report itself');
  if (stats.size > MAX_REPORT_MB * 2 ** 20) {
    throw new Error(
      `it is over the limit of ${MAX_REPORT_MB} MB. Split it, or leave captured output out of it`,
    );
  }
  return readFileSync(path);
}

const UNKNOWN_FORMAT =
  'it is not JUnit XML, SARIF 2, LCOV or another of the formats in docs/reference/reports.md. Have its tool write one of those';

/** Tells the format from the content. What it throws completes "Cannot read the report: …". */
function parseReport(bytes: Buffer, root?: string): Report {
  const text = decodeReport(bytes).trim();
  if (text === '') throw new Error('it is empty. Check that its tool ran to the end');
  const report = reportIn(text, relativizer(root));
  if (report === undefined) throw new Error(UNKNOWN_FORMAT);
  return report;
}

function reportIn(text: string, relativize: Relativize): Report | undefined {
  const inText = textReport(text, relativize);
  return inText ?? (/^[[{]/.test(text) ? jsonReport(parseJson(text), relativize) : undefined);
}

/** The report in a text that is XML, or is read line by line. */
export function textReport(text: string, relativize: Relativize): Report | undefined {
  if (text.startsWith('<')) return xmlReport(text, relativize);
  if (isGoTest(text)) return readGoTest(text, relativize);
  if (isClippy(text)) return readClippy(text, relativize);
  if (isCargoTest(text)) return readCargoTest(text, relativize);
  if (isMypy(text)) return readMypy(text, relativize);
  if (isTsc(text)) return readTsc(text, relativize);
  return isLcov(text) ? readLcov(text) : undefined;
}

function xmlReport(text: string, relativize: Relativize): Report {
  const root = parseXmlRoot(text);
  if (root.name === 'TestRun') return readTrx(root, relativize);
  // Clover's root is `coverage` too.
  if (root.name === 'coverage' && childrenNamed(root, 'project').length === 0) return readCobertura(root);
  if (/^testsuites?$/.test(root.name) || childrenNamed(root, 'testsuite').length > 0)
    return readJunit(root, relativize);
  throw new Error(UNKNOWN_FORMAT);
}

/** The report in parsed JSON. */
export function jsonReport(data: unknown, relativize: Relativize): Report | undefined {
  if (isSarif(data)) return readSarif(data, relativize);
  if (isEslint(data)) return readEslint(data, relativize);
  if (isRspec(data)) return readRspec(data, relativize);
  if (isJest(data)) return readJest(data, relativize);
  return isIstanbul(data) ? readIstanbul(data) : undefined;
}

/** The text of a report, by its byte order mark or XML declaration, else as UTF-8. */
function decodeReport(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function encodingOf(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, 200);
  if (start.startsWith('\xff\xfe')) return 'utf-16le';
  if (start.startsWith('\xfe\xff')) return 'utf-16be';
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return /^<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.-]+)/i.exec(start)?.[1] ?? 'utf-8';
}
