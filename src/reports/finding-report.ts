import type { Finding, FindingReport, Report } from './report.ts';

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
