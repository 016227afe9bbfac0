import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ConfigError, readReport } from 'qgate';

export const title = 'Reports (reports/expected.json)';

export function* evaluate({ folder }) {
  const expected = JSON.parse(readFileSync(join(folder, 'reports/expected.json'), 'utf8'));
  const results = Object.entries(expected).map(([file, entry]) => ({
    file,
    lang: entry.format,
    credit: isReadRight(join(folder, 'reports', file), entry),
  }));
  yield { label: 'right counts or error', results, atLeast: 100 };
  for (const { file } of results.filter(({ credit }) => !credit)) yield { note: `misread: ${file}` };
}

function isReadRight(path, { format, valid, counts }) {
  try {
    const report = readReport(path);
    return (
      valid &&
      report.format === format &&
      isDeepStrictEqual(report.summary, summaryOf(format, counts)) &&
      (counts.execution_successful !== false || report.fault !== undefined)
    );
  } catch (error) {
    if (error instanceof ConfigError) return !valid;
    throw error;
  }
}

function summaryOf(format, counts) {
  if (format === 'junit') return counts;
  if (format === 'eslint') return { errors: counts.errors, warnings: counts.warnings, notes: 0 };
  if (format !== 'sarif') return { linesCovered: counts.lines_covered, linesTotal: counts.lines_total };
  const { error, warning, note } = counts.unsuppressed_by_level;
  return { errors: error, warnings: warning, notes: note };
}
