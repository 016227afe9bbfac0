import { type Fields, fieldsOf, listOf, numberOf, stringOf } from '../json.ts';
import type { Relativize } from '../relativizer.ts';
import { type Finding, findingReport, type Report, sourceLocation } from '../report.ts';

/** The output of `cargo clippy --message-format=json`. */
export function isClippy(text: string): boolean {
  return /^\{"reason":"(?:compiler-(?:artifact|message)|build-(?:script-executed|finished))"/.test(text);
}

/**
 * A warning counts as an error. `-D warnings` would do the same, but then a crate with an old finding would keep
 * the crates that depend on it from being checked.
 */
export function readClippy(text: string, relativize: Relativize): Report {
  // A file that is part of two targets is reported for each.
  const findings = new Map<string, Omit<Finding, 'id'>>();
  let hasFinished = false;
  for (const [line] of text.matchAll(/^\{"reason":"(?:compiler-message|build-finished)".*/gm)) {
    const { reason, success, message: diagnostic } = parseLine(line);
    if (reason === 'build-finished') hasFinished = success === true;
    const { level, code, message, spans } = fieldsOf(diagnostic);
    const span = listOf(spans)
      .map(fieldsOf)
      .find(({ is_primary }) => is_primary);
    if (!span || level === 'note' || level === 'help') continue;
    const finding = {
      rule: stringOf(fieldsOf(code).code) ?? null,
      level: 'error' as const,
      message: relativize([message, span.label].filter(Boolean).join('\n')),
      ...sourceLocation(relativize(stringOf(span.file_name) ?? ''), numberOf(span.line_start)),
    };
    findings.set(JSON.stringify([finding, span.column_start]), finding);
  }
  const fault = hasFinished ? undefined : 'A crate could not be compiled.';
  return findingReport('clippy', [...findings.values()], fault);
}

function parseLine(line: string): Fields {
  try {
    return fieldsOf(JSON.parse(line));
  } catch {
    throw new Error("it is truncated, or has a message of cargo's that is not whole. Write it again");
  }
}
