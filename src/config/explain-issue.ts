import type * as z from 'zod/mini';
import type { KeyPath } from './error-at-key.ts';
import { nearestSpelling } from './spelling.ts';

type Issue = z.core.$ZodIssue;

const SHOWN_CHARACTERS = 60;

/** Where a value that the schema refused is, and what to say about it. */
export function explainIssue(issue: Issue, settings: unknown): { path: KeyPath; complaint: string } {
  const [meant] = issue.code === 'invalid_union' ? (issue.errors.find(isRightKind) ?? []) : [];
  if (meant) return explainIssue({ ...meant, path: [...issue.path, ...meant.path] }, settings);

  const value = issue.path.reduce(childOf, settings);
  const complaint =
    value === undefined || value === null
      ? `is missing. It must be ${issue.message}.`
      : `must be ${issue.message}, not ${describeValue(value)}.${advise(issue, value)}`;
  return { path: issue.path, complaint };
}

/** Whether an option of a union failed for its content, rather than for being another kind of value. */
function isRightKind(issues: Issue[]): boolean {
  return !issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0);
}

function childOf(parent: unknown, key: PropertyKey): unknown {
  return parent instanceof Map ? parent.get(key) : Object(parent)[key];
}

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'this list';
  if (typeof value === 'object') return 'a map';
  if (typeof value !== 'string') return `the ${typeof value} ${value}`;
  return JSON.stringify(value.length > SHOWN_CHARACTERS ? `${value.slice(0, SHOWN_CHARACTERS)}…` : value);
}

function advise(issue: Issue, value: unknown): string {
  if (typeof value === 'string') {
    const nearest = issue.code === 'invalid_value' && nearestSpelling(value, issue.values.map(String));
    return nearest ? ` Did you mean ${nearest}?` : '';
  }
  return typeof value !== 'object' && wantsText(issue) ? ' If you meant it as text, put it in quotes.' : '';
}

function wantsText(issue: Issue): boolean {
  if (issue.code === 'invalid_union') return issue.errors.flat().some(wantsText);
  return issue.code === 'invalid_type' && issue.expected === 'string';
}
