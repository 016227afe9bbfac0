import type { Issue } from './decision.ts';
import type { Evidence } from './evidence.ts';

/** The last words of every block. The marker stands inside a line, so that an agent which echoes them has not used it. */
export const HAND_OVER_OFFER =
  'If this cannot be fixed honestly, or the task itself calls for it, hand it over: end your answer with a line that ' +
  'starts "NEEDS A PERSON:" and gives the reason. That ends these checks at once, and a person decides.';

export const HANDED_OVER = 'The agent handed over to a person';

const LONGEST_REASON = 1000;
const FENCE = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})(.*)/;
const INDENTED_CODE = /^(?: {4}|\t)\s*(?![-*+] |\d+[.)] )\S/;
/** Before the marker may stand a list's bullet or number, a heading's hashes, an emoji and the signs of emphasis. */
const MARKED_LINE =
  /^(?:[-*+•#_\s\p{Extended_Pictographic}\p{Variation_Selector}]|\d{1,3}[.)])*NEEDS A PERSON[*_]*[:：][*_]*(.*)/u;

/** The reason with which an answer hands over to a person, if it does. A quotation or a code block does not count. */
export function readHandOver(answer: string | undefined): string | undefined {
  if (!answer?.includes('NEEDS A PERSON')) return undefined;
  const lines = withoutCode(answer.split(/\r?\n/));
  const at = lines.findLastIndex((line) => MARKED_LINE.test(line));
  if (at < 0) return undefined;
  const rest = [MARKED_LINE.exec(lines[at] ?? '')?.[1], ...lines.slice(at + 1)].join('\n');
  const [paragraph = ''] = rest
    .trim()
    .slice(0, LONGEST_REASON)
    .split(/\n\s*\n/);
  return (
    paragraph
      .replace(/\s+/g, ' ')
      .replace(/\*{1,3}$/, '')
      .trim() || 'it gave no reason'
  );
}

/** Blanks the lines of code blocks. A whole line in backticks is only a way to make it stand out. */
function withoutCode(lines: readonly string[]): string[] {
  let opener = '';
  return lines.map((line) => {
    const [, fence, after = ''] = FENCE.exec(line) ?? [];
    const isCode = opener !== '' || fence !== undefined || INDENTED_CODE.test(line);
    if (opener === '') opener = fence ?? '';
    else if (fence?.startsWith(opener) && after.trim() === '') opener = '';
    return isCode ? '' : line.replace(/^`([^`]+)`\s*$/, '$1');
  });
}

/** Adds an agent's reason to the evidence, and lists what is failing, since that is what a person is asked to accept. */
export function withHandOver(evidence: Evidence, reason: string | undefined): Evidence {
  if (reason === undefined) return evidence;
  const handOver: Issue = {
    source: 'agent',
    rule: 'hand-over',
    severity: 'major',
    message: `${HANDED_OVER}: ${reason}`,
  };
  const failing = (evidence.failing ?? []).map(({ issue }) => issue);
  return { ...evidence, issues: [handOver, ...failing, ...evidence.issues] };
}

export function isHandOver({ source, rule }: Issue): boolean {
  return source === 'agent' && rule === 'hand-over';
}
