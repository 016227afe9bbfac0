import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { parseJson } from '../config/parse-json.ts';
import { ConfigError, hasCode, messageOf } from '../errors.ts';
import { isExecutable } from '../process/is-executable.ts';
import { isCargoTest, readCargoTest } from './formats/cargo-test.ts';
import { isClippy, readClippy } from './formats/clippy.ts';
import { coberturaReader, isIstanbul, isLcov, readIstanbul, readLcov } from './formats/coverage.ts';
import { isEslint, readEslint } from './formats/eslint.ts';
import { isGoTest, readGoTest } from './formats/go-test.ts';
import { isJest, readJest } from './formats/jest.ts';
import { junitReader } from './formats/junit.ts';
import { isMypy, readMypy } from './formats/mypy.ts';
import { isRspec, readRspec } from './formats/rspec.ts';
import { isSarif, readSarif } from './formats/sarif.ts';
import { trxReader } from './formats/trx.ts';
import { isTsc, readTsc } from './formats/tsc.ts';
import { type Relativize, relativizer } from './relativizer.ts';
import { type Report, unknownFormat } from './report.ts';
import { readXml } from './xml.ts';

const MAX_REPORT_MB = 64;
const LARGE_REPORT_MB = 8;
const PIECE_BYTES = 32 * 1024;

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
    if (sizeOf(path) > LARGE_REPORT_MB * 2 ** 20) collectGarbageSooner();
    return parseReport(path, relativizer(root));
  } catch (error) {
    const cause = hasCode(error, 'ENOENT', 'ENOTDIR')
      ? 'it does not exist. Check the path'
      : messageOf(error);
    throw new ConfigError(`Cannot read the report ${path}: ${cause}.`, { cause: error });
  }
}

/** Throws for what must not be read. */
function sizeOf(path: string): number {
  const stats = statSync(path);
  // Reading a named pipe or a device may never end.
  if (!stats.isFile()) throw new Error('it is not a file. Name the report itself');
  if (stats.size > MAX_REPORT_MB * 2 ** 20) {
    throw new Error(
      `it is over the limit of ${MAX_REPORT_MB} MB. Split it, or leave captured output out of it`,
    );
  }
  return stats.size;
}

/**
 * V8 lets its heap grow to four times what is in use, so what one report leaves behind would still be there when the
 * next is read. A program that uses the library keeps its own flags.
 */
function collectGarbageSooner(): void {
  if (isExecutable) process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=30');
}

/** Tells the format from the content. What it throws completes "Cannot read the report: …". */
function parseReport(path: string, relativize: Relativize): Report {
  const [start = Buffer.alloc(0)] = piecesOf(path);
  const encoding = encodingOf(start);
  const decoder = () => new TextDecoder(encoding);
  if (decoder().decode(start).trimStart().startsWith('<'))
    return xmlReport(decodeEach(piecesOf(path), decoder()), relativize);
  // Node reads UTF-8 without a buffer, which would stay in memory beside the text while that is parsed.
  const whole = encoding === 'utf-8' ? readFileSync(path, encoding) : decoder().decode(readFileSync(path));
  const text = whole.trim();
  if (text === '') throw new Error('it is empty. Check that its tool ran to the end');
  const report = reportIn(text, relativize);
  if (report === undefined) throw unknownFormat();
  return report;
}

/** A file's bytes, in one buffer that each piece overwrites. */
function* piecesOf(path: string): Generator<Buffer> {
  const file = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(PIECE_BYTES);
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer))
      yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

function* decodeEach(pieces: Iterable<Buffer>, decoder: InstanceType<typeof TextDecoder>): Generator<string> {
  let isFirst = true;
  for (const piece of pieces) {
    const text = decoder.decode(piece, { stream: true });
    // XML allows nothing before its declaration, but some tools print a blank line first.
    yield isFirst ? text.trimStart() : text;
    isFirst = false;
  }
  yield decoder.decode();
}

function reportIn(text: string, relativize: Relativize): Report | undefined {
  const inText = textReport(text, relativize);
  return inText ?? (/^[[{]/.test(text) ? jsonReport(parseJson(text), relativize) : undefined);
}

/** The report in a text that is XML, or is read line by line. */
export function textReport(text: string, relativize: Relativize): Report | undefined {
  if (text.startsWith('<')) return xmlReport([text], relativize);
  if (isGoTest(text)) return readGoTest(text, relativize);
  if (isClippy(text)) return readClippy(text, relativize);
  if (isCargoTest(text)) return readCargoTest(text, relativize);
  if (isMypy(text)) return readMypy(text, relativize);
  if (isTsc(text)) return readTsc(text, relativize);
  return isLcov(text) ? readLcov(text) : undefined;
}

function xmlReport(pieces: Iterable<string>, relativize: Relativize): Report {
  return readXml(pieces, (rootName) => {
    if (rootName === 'TestRun') return trxReader(relativize);
    return rootName === 'coverage' ? coberturaReader() : junitReader(relativize);
  });
}

/** The report in parsed JSON. */
export function jsonReport(data: unknown, relativize: Relativize): Report | undefined {
  if (isSarif(data)) return readSarif(data, relativize);
  if (isEslint(data)) return readEslint(data, relativize);
  if (isRspec(data)) return readRspec(data, relativize);
  if (isJest(data)) return readJest(data, relativize);
  return isIstanbul(data) ? readIstanbul(data) : undefined;
}

/** By a report's byte order mark or XML declaration, else UTF-8. */
function encodingOf(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, 200);
  if (start.startsWith('\xff\xfe')) return 'utf-16le';
  if (start.startsWith('\xfe\xff')) return 'utf-16be';
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return /^<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.-]+)/i.exec(start)?.[1] ?? 'utf-8';
}
