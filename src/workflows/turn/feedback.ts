import type { Check, Decision } from '../../decision/decision.ts';
import { HAND_OVER_OFFER } from '../../decision/hand-over.ts';
import { briefReason, withoutRepeats } from '../../decision/show-issues.ts';
import { fenced } from '../../pipeline/fixers.ts';
import { plainText, withoutMiddle } from '../../process/plain-text.ts';
import { describeIssue } from '../../review/annotate.ts';

export const FEEDBACK_LIMIT_BYTES = 3900;
const MOST_GATES_SHOWN = 6;
const ISSUES_LIMIT_BYTES = 2000;

const FIX = 'Fix the cause, and do not skip, delete or loosen a check.';
const INSTALL = 'Install the dependencies, and change no check to get round them.';
const ANSWER_AGAIN = 'Then give your whole answer again, since the person may see only your last message.';

/** For a host that does not pass on the agent's answer, so that a hand-over could not be read. */
const PLAIN_WAY_OUT = 'If this cannot be fixed honestly, you may stop without editing and explain why.';

/** The first line of the feedback, by which it is recognised if it comes back as a prompt. */
export function headlineOf({ id }: Decision): string {
  return `[qgate ${id}] This work did not pass its checks.`;
}

/** What a model is told about a block: the failures first, in under 4 KB. */
export function feedbackFor(
  decision: Decision,
  { canHandOver, aboutChange = '' }: { canHandOver: boolean; aboutChange?: string },
): string {
  const { checks, notes, noteCauses } = decision;
  const issues = withoutRepeats(decision.issues);
  const red = checks.filter(({ status, output }) => status === 'fail' && output !== undefined);
  const unrun = checks.filter(({ cause }) => cause === 'not-run');
  const shown = red.slice(0, MOST_GATES_SHOWN);

  const compose = (outputBytes: number) =>
    [
      ...(shown.length > 0
        ? shown.map((check) => describeFailure(check, outputBytes))
        : [`Why: ${clip(briefReason(decision).replace(/\.$/, ''), 300)}.`]),
      red.length > shown.length && `Also red: ${namesOf(red.slice(shown.length))}.`,
      clip(issues.map((issue) => describeIssue(issue, 'en')).join('\n'), ISSUES_LIMIT_BYTES),
      unrun.length > 0 && `Not run: ${namesOf(unrun)}.`,
      clip(aboutChange, 600),
      ...notes.filter((_, index) => noteCauses?.[index] === 'autofix'),
    ]
      .filter(Boolean)
      .join('\n\n');

  const wayOut = canHandOver ? HAND_OVER_OFFER : PLAIN_WAY_OUT;
  const request = `${red.some(({ cause }) => cause === 'no-dependencies') ? INSTALL : FIX} ${ANSWER_AGAIN}`;
  const frame = (body: string) => [headlineOf(decision), plainText(body), request, wayOut].join('\n\n');
  const roomBytes = FEEDBACK_LIMIT_BYTES - Buffer.byteLength(frame(''));
  const spareBytes = roomBytes - Buffer.byteLength(compose(0)) - 20 * shown.length;
  return frame(clip(compose(Math.floor(spareBytes / Math.max(1, shown.length))), roomBytes));
}

function describeFailure({ name, reason, output = '', log }: Check, outputBytes: number): string {
  const excerpt = clipMiddle(output, outputBytes);
  return [
    `The gate "${clip(name, 80)}" ${clip(reason.replace(/\.$/, ''), 200)}.`,
    excerpt && fenced(excerpt),
    log && `Full log: ${log}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function namesOf(checks: readonly Check[]): string {
  return clip(checks.map(({ name }) => name).join(', '), 200);
}

/** An excerpt may give the cause at either end. */
function clipMiddle(text: string, limitBytes: number): string {
  let excerpt = text;
  // Some characters take several bytes, so one cut may not be enough.
  while (excerpt !== '' && Buffer.byteLength(excerpt) > limitBytes) {
    const room = Math.floor((excerpt.length * limitBytes) / Buffer.byteLength(excerpt));
    excerpt = room > 2 ? withoutMiddle(text, room) : '';
  }
  return excerpt;
}

/** The start of a text, in at most so many bytes of UTF-8, with its characters whole. */
export function clip(text: string, limitBytes: number): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= limitBytes) return text;
  const roomBytes = limitBytes - Buffer.byteLength('…');
  return roomBytes > 0 ? `${bytes.toString('utf8', 0, roomBytes).replace(/\uFFFD$/, '')}…` : '';
}
