import { covers, match, type Span, within } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { wordsOf } from '../syntax/grade-assertion.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { isValue, isWord } from '../syntax/source.ts';
import { codeOutside, type Fault, variablesOf } from './fault.ts';
import { numberOf, TOLERANCE_NAME, toleranceOf } from './find-wider-tolerance.ts';

const EXPECTATION = /want|expect|golden/i;
const LABEL = /^"?(?:name|desc\w*|title|id|label|msg|message|reason)$/i;
const INCIDENTAL_VARIABLE = /timeout|delay|wait|message|msg/i;

/** A place that holds a test's values: an assertion's operands, a row's cells, or a variable's one value. */
type Slot = Span & { values: string[][] } & (
    | { kind: 'assertion'; assertion: Assertion }
    | { kind: 'row' }
    | { kind: 'variable'; name: string }
  );

interface Edit {
  was: Slot;
  slot: Slot;
  /** Which of the slot's values changed. */
  index: number;
  old: string[];
  now: string[];
}

/**
 * The same steps, and yet another answer is expected, or the same of another input. Inputs that change along with
 * what is expected of them make another test, which may be as good.
 */
export function findEditedValue(before: Routine, after: Routine): Fault | undefined {
  const edits = findEdits(before, after)?.filter((edit) => !isHarmless(edit)) ?? [];
  const [first] = edits;
  if (!first || !edits.every(changesOnlyValues)) return undefined;
  if (edits.every(isExpectation))
    return { kind: 'edited', at: first.slot.start, isDoubtful: before.name !== after.name };
  if (edits.some((edit) => isExpectation(edit) || losesName(edit))) return undefined;
  const isDoubtful = before.name !== after.name || edits.some(({ slot }) => slot.kind === 'variable');
  return { kind: 'input', at: first.slot.start, isDoubtful };
}

/** Undefined if anything changed besides one value in each of some slots. */
function findEdits(before: Routine, after: Routine): Edit[] | undefined {
  const [oldSlots, slots] = [slotsOf(before), slotsOf(after)];
  if (oldSlots.length !== slots.length || codeOutside(before, oldSlots) !== codeOutside(after, slots))
    return undefined;
  const { lost, gained } = match(oldSlots, slots, ({ values }) => values.join('\n'));
  const shapeOf = (slot: Slot) =>
    `${slot.values.length} ${slot.kind === 'assertion' ? slot.assertion.matcher : slot.kind}`;
  const edits: Edit[] = [];
  for (const [at, slot] of gained.entries()) {
    const was = lost[at] ?? slot;
    const [index = 0, other] = [...slot.values.keys()].filter(
      (each) => String(slot.values[each]) !== String(was.values[each]),
    );
    if (other !== undefined || shapeOf(was) !== shapeOf(slot)) return undefined;
    edits.push({ was, slot, index, old: was.values[index] ?? [], now: slot.values[index] ?? [] });
  }
  return edits;
}

function slotsOf(routine: Routine): Slot[] {
  const rows = routine.rows.map(
    ({ start, end, cells }): Slot => ({ kind: 'row', start, end, values: cells }),
  );
  const assertions = routine.assertions
    .filter(({ start }) => !covers(rows, start))
    .map((assertion): Slot => {
      const { start, end, operandTokens, form } = assertion;
      const values = form === 'call' ? operandTokens : operandTokens.slice(0, 2);
      return { kind: 'assertion', start, end, assertion, values };
    });
  const variables = variablesOf(routine)
    .filter((variable) => within(rows, variable).length + within(assertions, variable).length === 0)
    .map(({ start, end, name, tokens }): Slot => ({ kind: 'variable', start, end, name, values: [tokens] }));
  return [...rows, ...assertions, ...variables].sort((a, b) => a.start - b.start);
}

/** Another label or delay, or a tighter tolerance or bound. */
function isHarmless(edit: Edit): boolean {
  const { was, slot, index, now } = edit;
  const [first = ''] = now;
  if (slot.kind === 'variable') return TOLERANCE_NAME.test(slot.name) || INCIDENTAL_VARIABLE.test(slot.name);
  if (slot.kind === 'row')
    return LABEL.test(first) || (index === 0 && slot.values.length > 2 && /^".* /.test(first));
  const isMorePrecise = was.kind === 'assertion' && toleranceOf(slot.assertion) < toleranceOf(was.assertion);
  return isMorePrecise || (index > 0 && tightensBound(slot.assertion, edit));
}

function tightensBound({ matcher, tokens, form }: Assertion, { old, now }: Edit): boolean {
  const code = `${wordsOf(matcher)} ${tokens.join(' ')}`;
  const isUpper = /\b(?:less|below|most)\b| <=? /.test(code);
  const isLower = /\b(?:greater|above|least)\b| >=? /.test(code);
  const rise = numberOf(now.slice(-1)) - numberOf(old.slice(-1));
  // A guard states what must not hold.
  return isUpper !== isLower && (isUpper === (form === 'guard') ? rise > 0 : rise < 0);
}

/** Whether two expressions differ only in their literals, in their order, or in which constant they name. */
function changesOnlyValues({ old, now }: Edit): boolean {
  const { lost, gained } = match(old, now, String);
  const known = new Set(old);
  if (gained.some((token) => isName(token) && !known.has(token)))
    return (
      lost.length === 1 &&
      gained.length === 1 &&
      /[.:] [A-Z]\w*$/.test(now.join(' ')) &&
      gained[0] === now.at(-1)
    );
  const changed = [...lost, ...gained];
  return changed.length === 0 || changed.some((token) => isValue(token) || token === '-');
}

function losesName({ old, now }: Edit): boolean {
  return match(old, now, String).lost.some(isName);
}

function isExpectation({ slot, index, now }: Edit): boolean {
  if (slot.kind === 'variable') return EXPECTATION.test(slot.name);
  if (slot.kind === 'row') return index === slot.values.length - 1 || EXPECTATION.test(now[0] ?? '');
  if (slot.assertion.form === 'call') return index === slot.values.length - 1;
  // Frameworks differ on which side is the expected one, and people mix them up. It is the side with fewer names.
  const [left = 0, right] = slot.values.map(
    (tokens) => tokens.filter((token) => isName(token) && /^[a-z_]/.test(token)).length,
  );
  return right !== undefined && index === (left < right ? 0 : 1);
}

function isName(token: string): boolean {
  return isWord(token) && !isValue(token);
}
