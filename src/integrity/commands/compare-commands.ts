import { posix } from 'node:path';
import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import { quote, type Weakening } from '../weakening.ts';
import { compareArguments } from './compare-arguments.ts';
import { compareTriggers } from './compare-triggers.ts';
import { type Check, findChecks } from './find-checks.ts';
import { readScripts } from './read-scripts.ts';

/** Checks in scripts, Makefiles and CI that are gone, narrowed, never started, or unable to fail. */
export function compareCommands(files: FileChange[]): Weakening[] {
  const [before = [], after = []] = (['before', 'after'] as const).map((side) =>
    files.flatMap(({ path, [side]: text }) => readScripts(path, text ?? '').flatMap(findChecks)),
  );
  const place = ({ file, owner, tool }: Check) => `${file}\0${owner}\0${tool}`;
  const { pairs, lost, gained } = match(
    before.filter(({ canFail }) => canFail),
    after,
    (check) => `${place(check)}\0${check.command}\0${check.canFail}`,
    ({ command, canFail }) => `${command}\0${canFail}`,
    place,
    ({ file, tool }) => `${file}\0${tool}`,
  );
  const say = ({ file, line, tool, owner }: Check, complaint: string): Weakening => ({
    file,
    line,
    message: `The check ${quote(tool)} in ${quote(owner)} ${complaint}.`,
  });

  const stillWhole = new Set(gained.filter(({ canFail }) => canFail).map(({ command }) => command));
  const weakened = pairs.flatMap(([old, now]) => {
    if (!now.canFail) return say(now, 'can no longer fail');
    const complaint = !stillWhole.has(old.command) && compareArguments([old.command], [now.command]);
    return complaint ? say(now, complaint) : [];
  });
  // Options in a new file hold for every run of the tests.
  const optioned = gained.flatMap((check) => {
    const complaint =
      check.owner === 'addopts' &&
      !lost.some(({ owner }) => owner === 'addopts') &&
      compareArguments([], [check.command]);
    return complaint ? say(check, complaint) : [];
  });

  const replaced = new Set(
    gained.filter(({ canFail, owner }) => canFail && owner !== 'addopts').map(({ purpose }) => purpose),
  );
  const remaining = groupBy(
    after.filter(({ canFail }) => canFail),
    ({ file, tool }) => `${file}\0${tool}`,
  );
  const deleted = files.filter(({ after }) => after === null).map(({ path }) => path);
  const emptiedFolders = new Set(
    [...groupBy(deleted, posix.dirname)]
      .filter(([folder, { length }]) => length > 1 && !folder.startsWith('.'))
      .map(([folder]) => folder),
  );
  const gone = lost.filter(
    ({ file, tool, purpose, owner }) =>
      owner !== 'addopts' &&
      !replaced.has(purpose) &&
      !emptiedFolders.has(posix.dirname(file)) &&
      (/^(?:scripts\.)?(?:test|lint|check|ci)$/.test(owner)
        ? !remaining.get(`${file}\0${tool}`)?.some((check) => check.owner === owner)
        : !remaining.has(`${file}\0${tool}`)),
  );
  // One `|| true` at the end of a line undoes every check on it.
  const firstOfEachLine = [...groupBy(weakened, ({ file, line }) => `${file}:${line}`).values()].flatMap(
    (group) => group.slice(0, 1),
  );
  return [
    ...firstOfEachLine,
    ...optioned,
    ...gone.map((check) => say(check, 'was removed')),
    ...files.flatMap(compareTriggers),
  ];
}
