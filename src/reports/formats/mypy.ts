import { hasLine, linesOf } from '../lines.ts';
import type { Relativize } from '../relativizer.ts';
import { type Finding, findingReport, type Report, sourceLocation } from '../report.ts';

const CLOSING =
  /^(?:Success: no issues found in \d+ source files?|Found (\d+) errors? in \d+ files? \((.*)\))$/;
const ERROR = /^(.+?)(?::(\d+)(?::\d+){0,3})?: error: (.*?)(?: {2}\[([a-z-]+)\])?$/;

/** What mypy prints. Only its closing line shows that it ran to the end. */
export function isMypy(text: string): boolean {
  return /source file|errors prevented/.test(text) && hasLine(text, CLOSING);
}

export function readMypy(text: string, relativize: Relativize): Report {
  const findings: Omit<Finding, 'id'>[] = [];
  let stated = 0;
  let fault: string | undefined;
  for (const line of linesOf(relativize(text))) {
    const [, count = 0, scope] = CLOSING.exec(line) ?? [];
    stated += Number(count);
    if (scope?.startsWith('errors prevented')) fault = 'An error kept mypy from checking the rest.';
    const [, file, number, message, rule = null] = ERROR.exec(line) ?? [];
    if (message !== undefined)
      findings.push({ rule, level: 'error', message, ...sourceLocation(file, Number(number)) });
  }
  if (findings.length < stated) fault ??= `mypy counts ${stated} errors, and lists ${findings.length}.`;
  return findingReport('mypy', findings, fault);
}
