import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import {
  MOST_TASKS,
  parseTasks,
  selectTasks,
  type Task,
  tooManyTasks,
} from '../workflows/tasks/parse-tasks.ts';
import { nameOfInput, readInput } from './read-input.ts';

const LIMIT_MEGABYTES = 4;
/** Hidden files, and what editors, git and file managers leave beside a person's own. */
const NOT_A_TASK =
  /^\.|^~\$|~$|^#.*#$|\.(?:bak|orig|rej|save|swp|tmp)$|:Zone\.Identifier$|^(?:Thumbs\.db|desktop\.ini|Icon\r)$/i;
const README = /^README(?:\.\w+)?$/i;

/** The tasks of a file, a folder or stdin. All are checked first, so that a bad one costs nothing. */
export async function readTasks(path: string): Promise<ReturnType<typeof selectTasks>> {
  const source = nameOfInput(path);
  const isFolder = path !== '-' && existsSync(path) && statSync(path).isDirectory();
  if (!isFolder) return selectTasks(parseTasks(await readInput(path, LIMIT_MEGABYTES), source), source);

  const { tasks, remarks } = selectTasks(await readFolder(path), source);
  // Files are named after their tasks, so this one may well ask for a better README.
  const readmes = readdirSync(path)
    .filter((name) => README.test(name) && !NOT_A_TASK.test(name))
    .map((name) => `Left out, as the folder's README: ${join(path, name)}. If it is a task, rename it.`);
  return { tasks, remarks: [...remarks, ...readmes] };
}

async function readFolder(folder: string): Promise<Task[]> {
  const files = readdirSync(folder)
    .filter((name) => !NOT_A_TASK.test(name) && !README.test(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(folder, name))
    .filter((file) => existsSync(file) && statSync(file).isFile());
  if (files.length > MOST_TASKS) throw tooManyTasks(folder);
  const tasks: Task[] = [];
  for (const file of files) {
    const text = (await readInput(file, LIMIT_MEGABYTES)).replace(/\r\n?/g, '\n').trim();
    tasks.push({ text, place: file, name: parse(file).name });
  }
  return tasks;
}
