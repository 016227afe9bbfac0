import { fieldsOf, listOf, numberOf, stringOf } from '../json.ts';
import type { Relativize } from '../relativizer.ts';
import { type Finding, findingReport, type Report, sourceLocation } from '../report.ts';

/** The output of `--format json`, or of `json-with-metadata`. */
export function isEslint(data: unknown): boolean {
  const files = filesOf(data);
  return (
    Array.isArray(files) &&
    files.map(fieldsOf).every((file) => typeof file.filePath === 'string' && Array.isArray(file.messages))
  );
}

export function readEslint(data: unknown, relativize: Relativize): Report {
  const findings: Omit<Finding, 'id'>[] = [];
  let fault: string | undefined;
  for (const { filePath, messages } of listOf(filesOf(data)).map(fieldsOf)) {
    const file = relativize(String(filePath));
    for (const entry of listOf(messages).map(fieldsOf)) {
      const message = relativize(stringOf(entry.message) ?? '');
      if (entry.fatal === true) fault ??= `ESLint could not parse ${file}: ${message}`;
      const severity = numberOf(entry.severity);
      if (severity === 0) continue;
      const level = severity === 1 ? 'warning' : 'error';
      findings.push({
        rule: stringOf(entry.ruleId) ?? null,
        level,
        message,
        ...sourceLocation(file, numberOf(entry.line)),
      });
    }
  }
  return findingReport('eslint', findings, fault);
}

function filesOf(data: unknown): unknown {
  const { metadata, results } = fieldsOf(data);
  return 'rulesMeta' in fieldsOf(metadata) ? results : data;
}
