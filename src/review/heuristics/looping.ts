import type { Heuristic, ParsedAnswer } from './heuristic.ts';

/** Not "ten times faster" or "it failed 20 times". */
const ASKS_FOR_REPETITION =
  /(?<!ed )\b(?:\d{2,9}|ten|twenty|fifty|hundred|thousand) times\b(?! (?:more|less|as|\w+er)\b)|\brepeat\b.{0,60}\btimes\b|(?:重[复複]|[写寫说說抄]|[输輸]出).{0,30}[\d十百千] ?[遍次]/i;

const WINDOW_LENGTH = 16_000;
const PROBE_LENGTH = 100;
/** Longer than any ruler or table border. */
const MIN_LOOP_LENGTH = 250;
/** A blank form is a table of equal rows, and a log may say one thing many times. */
const MIN_LOOP_LENGTH_IN_ROWS = 2000;
const ROW = /\n(?:[|>\t]| {4}|\[?\d\d|\[?(?:WARN|INFO|ERROR))/;
const MIN_REPEATS = 5;

/** A model that falls into a loop stays in it until its tokens run out, so a loop is found at the end. */
export const looping: Heuristic = {
  name: 'looping',
  severity: 'critical',
  wording: {
    en: {
      message: 'The answer ends in a loop of the same text.',
      fix: 'Say it once, then finish the answer.',
    },
    zh: { message: '回答的结尾在循环重复同样的内容。', fix: '请删去重复的部分，并把回答写完。' },
  },
  finds: (answer, prompt) => endsInLoop(answer) && !ASKS_FOR_REPETITION.test(prompt),
};

export const repetitive: Heuristic = {
  name: 'repetitive',
  severity: 'major',
  wording: {
    en: { message: 'Much of the answer repeats itself.', fix: 'Remove what is said more than once.' },
    zh: { message: '回答中有大量重复的内容。', fix: '请删去重复的部分。' },
  },
  finds: (answer, prompt) =>
    repeatsSentences(answer.prose) && !endsInLoop(answer) && !ASKS_FOR_REPETITION.test(prompt),
};

function endsInLoop({ text, ending }: ParsedAnswer): boolean {
  if (ending === 'closed-block') return false;
  // The token limit may have split the last character.
  const tail = text.slice(-WINDOW_LENGTH, -4);
  const start = tail.length - PROBE_LENGTH;
  const previous = start > 0 ? tail.lastIndexOf(tail.slice(start), start - 1) : -1;
  if (previous === -1) return false;
  const period = start - previous;
  let from = previous;
  while (from > 0 && tail[from - 1] === tail[from - 1 + period]) from--;
  const minLength = ROW.test(tail.slice(previous)) ? MIN_LOOP_LENGTH_IN_ROWS : MIN_LOOP_LENGTH;
  return tail.length - from >= Math.max(minLength, MIN_REPEATS * period);
}

/** Whether two fifths of the prose is sentences that it has had before. Rows repeat by nature. */
function repeatsSentences(prose: string[]): boolean {
  const seen = new Set<string>();
  let total = 0;
  let repeated = 0;
  for (const line of prose) {
    if (ROW.test(`\n${line.slice(0, 6)}`)) continue;
    for (const sentence of line.replace(/^\d+[.)、] ?/, '').split(/[.!?] |[。！？，]/)) {
      total += sentence.length;
      if (seen.has(sentence)) repeated += sentence.length;
      else seen.add(sentence);
    }
  }
  return repeated >= MIN_LOOP_LENGTH && repeated >= 0.4 * total;
}
