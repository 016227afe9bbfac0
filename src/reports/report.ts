/** One test case of a report. */
export interface TestResult {
  /** The same for the same test from run to run, wherever the project lies. It need not be unique. */
  id: string;
  name: string;
  status: 'passed' | 'failed' | 'errored' | 'skipped';
  message?: string;
  file?: string;
  line?: number;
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
  format: 'junit';
  summary: { tests: number; passed: number; failed: number; errored: number; skipped: number };
  tests: TestResult[];
}

export interface FindingReport {
  format: 'sarif' | 'eslint';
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
