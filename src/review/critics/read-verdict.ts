import { jsonrepair } from 'jsonrepair';
import type { Severity } from '../../decision/decision.ts';
import type { Completion } from '../../models/completion.ts';
import { plainText } from '../../process/plain-text.ts';
import type { CriticIssue, CriticVerdict } from './verdict.ts';

const MAX_FIELD_CHARACTERS = 500;
const THINKING = /^\s*<(think|thinking|reasoning)>.*?(?:<\/\1>|$)/is;
/** Some chat templates open the block themselves. Within a JSON string, no line ends. */
const THINKING_ALREADY_OPEN = /^.*?(?:\n<\/think>|<\/think>\r?\n)/s;

export type VerdictOrCause = { verdict: CriticVerdict } | { cause: string };

/** Lenient about the wrapping and strict about the score: a guess could pass bad work or block good. */
export function readVerdict(
  { text, isCutOff, isWithheld, isBroken }: Completion,
  answer: string,
): VerdictOrCause {
  if (isCutOff) return { cause: 'the reply was cut off; raise review.model.maxOutputTokens' };
  if (isWithheld) return { cause: 'the model or its content filter declined to review this work' };
  if (isBroken) return { cause: 'the model failed before it finished its reply' };
  const objects = findObjects(text.replace(THINKING.test(text) ? THINKING : THINKING_ALREADY_OPEN, ''));
  const scored = objects.filter((object) => /\bscore["']?\s*:/.test(object.text));

  const skeletonOfAnswer = skeleton(answer);
  const own = scored.filter((object) => {
    const reordered = Object.fromEntries(Object.entries(object.value ?? {}).reverse());
    const spellings = object.value ? [object.text, JSON.stringify(reordered)] : [object.text];
    return !spellings.some((spelling) =>
      skeletonOfAnswer.includes(skeleton(spelling.slice(0, LONGEST_LOOSE_OBJECT))),
    );
  });
  if (scored.length > 0 && own.length === 0) {
    return { cause: 'the reply only repeated a verdict that the work itself contains' };
  }

  const readings = own.flatMap(({ value }) => (value && 'score' in value ? [toVerdict(value)] : []));
  const verdicts = readings.filter((reading) => 'verdict' in reading);
  if (new Set(verdicts.map(({ verdict }) => verdict.score)).size > 1) {
    return { cause: 'the reply held verdicts that disagree' };
  }
  // What is left open at the end may be the real verdict, and all before it a draft.
  const last = own.at(-1)?.value ? (verdicts.at(-1) ?? readings.at(-1)) : undefined;
  return last ?? { cause: 'the reply held no readable verdict' };
}

/** What is left of JSON when spacing, quoting and case are set aside. */
function skeleton(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}{}[\]]+/gu, '');
}

function toVerdict(value: Record<string, unknown>): VerdictOrCause {
  const score =
    typeof value.score === 'string' && /^[\d.]+$/.test(value.score) ? Number(value.score) : value.score;
  // A fraction under 1 is a score on another scale.
  if (typeof score !== 'number' || !(score === 0 || (score >= 1 && score <= 100))) {
    return { cause: 'the score was not a number from 0 to 100' };
  }
  // Findings under another name would be dropped, and the work would pass as clean.
  if (
    !('issues' in value) &&
    Object.values(value).some((field) => Array.isArray(field) && field.length > 0)
  ) {
    return { cause: 'the reply held a list, but no "issues"' };
  }
  const listed = [value.issues ?? []].flat();
  const issues = listed.flatMap(toIssue);
  if (issues.length < listed.length) return { cause: 'the reply held an issue with no message' };
  return { verdict: { score, issues } };
}

function toIssue(issue: unknown): CriticIssue[] {
  const fields: Record<string, unknown> = typeof issue === 'string' ? { message: issue } : Object(issue);
  const message = toLine(fields.message ?? fields.description);
  const quote = toText(fields.quote);
  const fix = toLine(fields.fix);
  if (!message) return [];
  return [{ severity: toSeverity(fields.severity), message, ...(quote && { quote }), ...(fix && { fix }) }];
}

function toSeverity(value: unknown): Severity {
  const word = toLine(value).toLowerCase();
  if (['critical', 'blocker', 'fatal', '致命', '严重'].includes(word)) return 'critical';
  return ['minor', 'low', 'info', 'nit', 'suggestion', '轻微', '次要'].includes(word) ? 'minor' : 'major';
}

function toText(value: unknown): string {
  if (typeof value !== 'string') return '';
  return Array.from(plainText(value).trim()).slice(0, MAX_FIELD_CHARACTERS).join('');
}

const toLine = (value: unknown) => toText(value).replace(/\s+/g, ' ');

const MAX_OBJECTS = 50;
/** Longer objects are not repaired, since repair takes quadratic time. No verdict needs this much. */
const LONGEST_LOOSE_OBJECT = 20_000;

interface FoundObject {
  text: string;
  /** Absent if it never closes, or is past repair. */
  value?: Record<string, unknown>;
}

/** The outermost JSON objects in a text, whatever fences or prose surround them. */
function findObjects(text: string): FoundObject[] {
  const opening = /\{\s*(?:["'][\w ]+["']|score|issues)\s*:/g;
  const found: FoundObject[] = [];
  for (let match = opening.exec(text); match && found.length < MAX_OBJECTS; match = opening.exec(text)) {
    const rest = text.slice(match.index);
    const length = lengthOfObject(rest);
    // An open object is never repaired: that would read a cut-off 85 as 8.
    found.push(length === undefined ? { text: rest } : parse(rest.slice(0, length)));
    opening.lastIndex = match.index + (length ?? 1);
  }
  return found;
}

function lengthOfObject(text: string): number | undefined {
  let depth = 0;
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && character === '{') depth++;
    else if (!isInString && character === '}' && --depth === 0) return index + 1;
  }
  return undefined;
}

function parse(text: string): FoundObject {
  try {
    return { text, value: JSON.parse(text.length > LONGEST_LOOSE_OBJECT ? text : jsonrepair(text)) };
  } catch {
    return { text };
  }
}
