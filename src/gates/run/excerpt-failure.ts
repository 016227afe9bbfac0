import { usefulEnd, visibleLines } from '../../process/plain-text.ts';

/** How runners and compilers open a failure. */
const FAILING =
  /^\W*(?:not ok|FAIL|[✖✗×✕]|E {3}|panic|Traceback|fatal\b)|\b(?:\w*(?:Error|Exception)|error)(?:\[\w+\]| TS\d+)?:|\bFAILED\b|^\s*[✖✗×✕]/;
/** A passing test may have any of those words in its name. */
const PASSING = /^\s*(?:ok\b|[✓✔√]|(?:--- )?PASS|# Subtest:|=== RUN)|(?:\.\.\. ok|\bPASSED\b.{0,10})$/;
const STACK_FRAME = /^\s+at .*\bnode:|^\s*(?:async )?\S+ \(node:/;

const [LINES_BEFORE, LINES_AFTER] = [4, 16];
const MOST_LINES = 40;
const LAST_LINES = 8;
const LONGEST_LINE = 300;

/** The end of a failed command's output. If its first failure lies before that, the failures come first. */
export function excerptFailure(output: string): string {
  const end = usefulEnd(output);
  const lines = visibleLines(output).map((line) => line.slice(0, LONGEST_LINE));
  const isFailing = (line: string) => FAILING.test(line) && !PASSING.test(line);
  const first = lines.findIndex(isFailing);
  if (first < 0 || first >= lines.length - end.split('\n').length) return end;

  const lastLines = lines.length - LAST_LINES;
  const shown = new Set<number>();
  for (let at = first; at < lastLines && shown.size < MOST_LINES - LAST_LINES; at++) {
    if (!isFailing(lines[at] ?? '')) continue;
    const isAbout = (near: number) => near >= 0 && near < lastLines && !PASSING.test(lines[near] ?? '');
    let from = at;
    while (from > at - LINES_BEFORE && isAbout(from - 1)) from--;
    for (let near = from; near <= at + LINES_AFTER && isAbout(near); near++)
      if (!STACK_FRAME.test(lines[near] ?? '')) shown.add(near);
  }
  const failures = [...shown].slice(0, MOST_LINES - LAST_LINES).map((at) => lines[at]);
  return [...failures, '…', ...lines.slice(Math.max(0, lastLines))].join('\n');
}
