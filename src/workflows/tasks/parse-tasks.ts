import { findStrayLine, lineAt } from '../../config/find-slip.ts';
import { ConfigError } from '../../errors.ts';

export const MOST_TASKS = 1000;
/** A task goes into a variable, and Linux starts no program that has one of over 128 KB. */
const MOST_TASK_KILOBYTES = 100;

/** Markdown's bullets and numbers, and those that come with a list pasted from a word processor or a notes app. */
const BULLET = /(?:[-*+•◦‣▪■●○·–—\uF0B7]|\(?\d{1,9}[.)]|\(?[a-z]\))(?:\s+|$)|\d{1,9}[、．](?!\d)\s*/u;
/** Brackets that start a link are no checkbox. */
const CHECKBOX = /(?:\[\s?[xX✓✔-]?\s?\](?![([:])|[☐☑☒✅]\uFE0F?)\s*/u;
const ITEM = new RegExp(`^(?:${BULLET.source}|[-*]?(?=${CHECKBOX.source}))(${CHECKBOX.source})?`, 'u');
const TICK = /[xX✓✔☑☒✅-]/u;
const STRUCK_OUT = /^~~[^~]+~~$/;
/** A comment or a heading, or a rule across the page. `#123` is the number of an issue. */
const NO_TASK = /^(?:#(?!\d)|([-*_=])(?:\s*\1){2,500}$)/;
const HTML_COMMENT = /^<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm;
const OUTSIDE_LIST = `is outside the file's list, so it could be a task, a part of one or a remark. Start it with "- ", indent it under an item, or start it with "# "`;

/** One piece of work for an agent. */
export interface Task {
  text: string;
  /** Where it is written, as in `tasks.md:3`. */
  place: string;
  /** What its branch is named after, if not its text. */
  name?: string;
  /** Its checkbox is ticked, or it is struck out. */
  isDone?: boolean;
}

interface Line {
  number: number;
  indent: number;
  text: string;
}

interface Item {
  first: Line;
  rest: Line[];
}

/** The tasks of a file that holds one a line, or a Markdown list. */
export function parseTasks(content: string, file: string): Task[] {
  const text = withoutComments(content.replace(/\r\n?/g, '\n'), file);
  const stray = findStrayLine(text);
  if (stray) throw new ConfigError(`${file}:${stray.line}: this line ${stray.problem}.`);
  const lines = text.split('\n').map((line, index): Line => {
    const margin = line.slice(0, line.length - line.trimStart().length);
    return { number: index + 1, indent: margin.replaceAll('\t', '    ').length, text: line.trim() };
  });
  return gatherItems(lines, file).map((item) => toTask(item, file));
}

/** Empties the lines of each HTML comment, so that the others keep their numbers. */
function withoutComments(text: string, file: string): string {
  return text.replace(HTML_COMMENT, (comment, offset: number) => {
    if (comment.endsWith('-->')) return comment.replace(/[^\n]+/g, '');
    throw new ConfigError(
      `${file}:${lineAt(text, offset)}: this line opens a comment that never ends, which would hide every task after it. End it with "-->".`,
    );
  });
}

function gatherItems(lines: readonly Line[], file: string): Item[] {
  const isList = lines.some(({ text }) => ITEM.test(text) && !NO_TASK.test(text));
  const title = lines.find(({ text }) => text !== '' && !NO_TASK.test(text));
  // Markdown may underline a heading with `===`, but people also put that between tasks.
  const isHeading = (line: Line) =>
    (isList ? !ITEM.test(line.text) : line === title) && /^={3,}$/.test(lines[line.number]?.text ?? '');
  const items: Item[] = [];
  let open: Item | undefined;
  for (const line of lines) {
    const isItem = !isList || ITEM.test(line.text);
    // Items that are one column apart are siblings, as in a list whose numbers are aligned on the right.
    const isInside = open && line.indent > open.first.indent + (isItem ? 1 : 0);
    if (isInside || line.text === '') open?.rest.push(line);
    // What is indented under an item that has been commented out must not join the item before.
    else if (NO_TASK.test(line.text) || isHeading(line)) open = undefined;
    else {
      const doubt = isList ? !isItem && OUTSIDE_LIST : doubtAbout(line, lines[line.number]);
      if (doubt) throw new ConfigError(`${file}:${line.number}: this line ${doubt}.`);
      open = { first: line, rest: [] };
      items.push(open);
    }
  }
  return items;
}

/** Why a line of a file that has no list may not be a task. */
function doubtAbout({ text }: Line, next: Line | undefined): string | undefined {
  if (!/[\p{L}\p{N}]/u.test(text))
    return 'has no words, as in JSON or a table. Write one task a line, or a Markdown list';
  if (/^(?:-{3,}|={3,})$/.test(next?.text ?? ''))
    return 'stands right above dashes or equals signs, so it could be a heading or a task. Start it with "# ", or put a blank line under it';
  return undefined;
}

function toTask({ first, rest }: Item, file: string): Task {
  const [marker = '', box = ''] = ITEM.exec(first.text) ?? [];
  const title = first.text.slice(marker.length);
  const margin = rest.reduce((least, { indent, text }) => (text ? Math.min(least, indent) : least), Infinity);
  const body = rest.map(({ indent, text }) => text && ' '.repeat(indent - margin) + text);
  return {
    text: [title, ...body].join('\n').trim(),
    place: `${file}:${first.number}`,
    isDone: TICK.test(box) || STRUCK_OUT.test(title),
  };
}

/** The tasks that are to be run, each once, with a remark on those left out. Throws if there are none, or too many. */
export function selectTasks(written: readonly Task[], source: string): { tasks: Task[]; remarks: string[] } {
  const byText = new Map<string, Task>();
  const repeats: Task[] = [];
  for (const task of written.filter(({ text, isDone }) => text !== '' && !isDone)) {
    if (task.text.includes('\0')) throw new ConfigError(`${task.place} is not text. Save it as UTF-8.`);
    if (Buffer.byteLength(task.text) > MOST_TASK_KILOBYTES * 1024)
      throw new ConfigError(
        `${task.place}: a task may have at most ${MOST_TASK_KILOBYTES} KB. Commit the details in a file, and name that in the task.`,
      );
    if (byText.has(task.text)) repeats.push(task);
    else byText.set(task.text, task);
  }
  const done = written.filter(({ isDone }) => isDone);
  const empty = written.filter(({ text, isDone }) => text === '' && !isDone);
  if (byText.size > MOST_TASKS) throw tooManyTasks(source);
  if (byText.size === 0)
    throw new ConfigError(
      done.length > 0
        ? `Every task in ${source} is ticked as done. Add one, or clear a checkbox.`
        : `There is no task in ${source}. A file holds one a line, or a Markdown list; a folder holds one a file.`,
    );
  return {
    tasks: [...byText.values()],
    remarks: [
      ...remarkOn(done, 'ticked as done'),
      ...remarkOn(repeats, 'the same as an earlier task'),
      ...remarkOn(empty, 'empty'),
    ],
  };
}

export function tooManyTasks(source: string): ConfigError {
  return new ConfigError(`${source} holds more than ${MOST_TASKS} tasks. Split it.`);
}

function remarkOn(tasks: readonly Task[], why: string): string[] {
  const named = tasks.slice(0, 3).map(({ place }) => place);
  const more = tasks.length > named.length ? ` and ${tasks.length - named.length} more` : '';
  return tasks.length > 0 ? [`Left out, as ${why}: ${named.join(', ')}${more}.`] : [];
}
