import { installedPath } from '../config/home.ts';

/** One test case of a report. */
export interface TestResult {
  /** The same for the same test from run to run, wherever the project lies. It need not be unique. */
  id: string;
  name: string;
  status: 'passed' | 'failed' | 'errored' | 'skipped';
  message?: string;
  /** The failure as the runner laid it out, where that says more than `message`, as with a diff. */
  detail?: string;
  file?: string;
  line?: number;
  /** Of a failing test: each failure, if it has several or fails in subtests. Empty if it failed once, as a whole. */
  subfailures?: Subfailure[];
}

export interface Subfailure extends SourceLocation {
  message: string;
  detail?: string;
}

/** One thing that a linter or an analyser found, and that is not suppressed. */
export interface Finding {
  /** The same for the same finding when its line moves. It need not be unique. */
  id: string;
  rule: string | null;
  level: 'error' | 'warning' | 'note';
  message: string;
  file?: string;
  line?: number;
}

export interface TestReport {
  format: 'junit' | 'jest' | 'go-test' | 'cargo-test' | 'rspec' | 'trx';
  summary: { tests: number; passed: number; failed: number; errored: number; skipped: number };
  tests: TestResult[];
}

export interface FindingReport {
  format: 'sarif' | 'eslint' | 'clippy' | 'mypy' | 'tsc';
  summary: { errors: number; warnings: number; notes: number };
  findings: Finding[];
}

export interface CoverageReport {
  format: 'lcov' | 'cobertura' | 'istanbul';
  summary: { linesCovered: number; linesTotal: number };
}

export type Report = (TestReport | FindingReport | CoverageReport) & {
  /** What the report itself says went wrong with its run: the tool failed, or tests could not be loaded. */
  fault?: string;
};

export interface SourceLocation {
  file?: string;
  line?: number;
}

export const MAX_MESSAGE_CHARACTERS = 2000;

export function unknownFormat(): Error {
  return new Error(
    `it is not JUnit XML, SARIF 2, LCOV or another of the formats in ${installedPath('docs/reference/reports.md')}. Have its tool write one of those`,
  );
}

export function testReport(format: TestReport['format'], tests: TestResult[], fault?: string): Report {
  const summary = { tests: tests.length, passed: 0, failed: 0, errored: 0, skipped: 0 };
  for (const { status } of tests) summary[status] += 1;
  return { format, summary, tests, ...(fault && { fault }) };
}

/** The files that these tests lie in, where their report says. */
export function filesOf(tests: readonly TestResult[] = []): Set<string> {
  const files = new Set<string>();
  for (const { file } of tests) if (file !== undefined) files.add(file);
  return files;
}

/** Every failure of a failing test. */
export function failuresWithin({ subfailures, message = '', detail, file, line }: TestResult): Subfailure[] {
  return subfailures?.length
    ? subfailures
    : [{ message, ...(detail && { detail }), ...(file && { file }), ...(line && { line }) }];
}

/** Leaves out what is not known, so that a result holds no `undefined`. */
export function sourceLocation(file: string | undefined, line: number | undefined): SourceLocation {
  const location: SourceLocation = {};
  if (file) location.file = file.replace(/^\.\//, '');
  if (line !== undefined && line > 0) location.line = line;
  return location;
}

// "already declared on line 12", "first used at a.ts:12:5", "(12:5)"
const POSITION =
  /(\b(?:lines?|columns?|col|rows?)[ :]{1,2}|\.[a-z]{1,6}[:(]|\((?=\d+:\d+\)))\d+(?:[:,-]\d+)*/gi;

export function findingReport(
  format: FindingReport['format'],
  found: Omit<Finding, 'id'>[],
  fault: string | undefined,
): Report {
  const findings = found.map((finding) => ({ id: idOf(finding), ...finding }));
  const count = (level: Finding['level']) => findings.filter((finding) => finding.level === level).length;
  const summary = { errors: count('error'), warnings: count('warning'), notes: count('note') };
  return { format, summary, findings, ...(fault && { fault }) };
}

function idOf({ file, rule, message }: Omit<Finding, 'id'>): string {
  // Some rules append an excerpt of the source, with its line numbers.
  const headline = message.replace(/\n.*/s, '');
  return [file, rule, headline.replace(POSITION, '$1#')].filter(Boolean).join(' > ');
}

/** A test's name without the groups that a runner puts before it, or the case that it puts after. */
export function ownName(reported: string): string {
  return (
    reported
      .replace(/\[.*\]$/s, '')
      .split(/ > |::|\//)
      .at(-1) ?? reported
  );
}
