import { ConfigError } from '../../errors.ts';

export const MOST_TASKS = 1000;
/** A task goes into a variable, and Linux starts no program that has one of over 128 KB. */
const MOST_TASK_KILOBYTES = 100;

const ITEM = /^(?:(?:[-*+•]|\d{1,9}[.)])(?:\s+|$)|(?=\[[\sxX]\]\s))(?:\[([\sxX])\](?:\s+|$))?/;
/** A comment or a heading, or a rule across the page. */
const NO_TASK = /^(?:#|([-*_=])(?:\s*\1){2,500}$)/;
/** Markdown's other way to write a heading. */
const UNDERLINED = /^(.+)(?=\n={3,} *$)/gm;
const HTML_COMMENT = /^<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm;

/** One piece of work for an agent. */
export interface Task {
  text: string;
  /** Where it is written, as in `tasks.md:3`. */
  place: string;
  /** What its branch is named after, if not its text. */
  name?: string;
  /** Its checkbox is ticked. */
  isDone?: boolean;
}

interface Line {
  number: number;
  indent: number;
  text: string;
}

/** The tasks of a file that holds one a line, or a Markdown list. */
export function parseTasks(content: string, file: string): Task[] {
  const lines = content
    .replace(/\r\n?/g, '\n')
    .replace(HTML_COMMENT, (comment) => comment.replace(/[^\n]+/g, ''))
    .replace(UNDERLINED, '# $1')
    .split('\n')
    .map((line, index): Line => {
      const margin = line.slice(0, line.length - line.trimStart().length);
      return { number: index + 1, indent: margin.replaceAll('\t', '    ').length, text: line.trim() };
    });
  const written = lines.filter(({ text }) => text !== '' && !NO_TASK.test(text));
  return written.some(({ text }) => ITEM.test(text))
    ? parseList(lines, file)
    : written.map(({ number, text }) => ({ text, place: `${file}:${number}` }));
}

function parseList(lines: readonly Line[], file: string): Task[] {
  const items: { first: Line; rest: Line[] }[] = [];
  let open: (typeof items)[number] | undefined;
  for (const line of lines) {
    const isItem = ITEM.test(line.text);
    // Items that are one column apart are siblings, as in a list whose numbers are aligned on the right.
    const isInside = open && line.indent > open.first.indent + (isItem ? 1 : 0);
    if (isInside || line.text === '') open?.rest.push(line);
    // What is indented under an item that has been commented out must not join the item before.
    else if (NO_TASK.test(line.text)) open = undefined;
    else if (isItem) {
      open = { first: line, rest: [] };
      items.push(open);
    } else
      throw new ConfigError(
        `${file}:${line.number}: this line is outside the file's list, so it could be a task, a part of one or a remark. Start it with "- ", indent it under an item, or start it with "#".`,
      );
  }
  return items.map(({ first, rest }) => {
    const [marker = '', box = ' '] = ITEM.exec(first.text) ?? [];
    const margin = rest.reduce(
      (least, { indent, text }) => (text ? Math.min(least, indent) : least),
      Infinity,
    );
    const body = rest.map(({ indent, text }) => text && ' '.repeat(indent - margin) + text);
    return {
      text: [first.text.slice(marker.length), ...body].join('\n').trim(),
      place: `${file}:${first.number}`,
      isDone: box.trim() !== '',
    };
  });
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
  if (byText.size > MOST_TASKS) throw tooManyTasks(source);
  if (byText.size === 0)
    throw new ConfigError(
      done.length > 0
        ? `Every task in ${source} is ticked as done. Add one, or clear a checkbox.`
        : `There is no task in ${source}. A file holds one a line, or a Markdown list; a folder holds one a file.`,
    );
  return {
    tasks: [...byText.values()],
    remarks: [...remarkOn(done, 'ticked as done'), ...remarkOn(repeats, 'the same as an earlier task')],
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
