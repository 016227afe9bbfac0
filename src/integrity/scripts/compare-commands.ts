import { posix } from 'node:path';
import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import { readYamlSettings } from '../settings/read-settings.ts';
import { quote, type Weakening, type WeakeningRule } from '../weakening.ts';
import { compareArguments } from './compare-arguments.ts';
import { readScripts } from './read-scripts.ts';
import type { CheckCall } from './split-script.ts';

/** Checks in scripts, Makefiles and CI that are gone, narrowed, never started, or unable to fail. */
export async function compareCommands(files: FileChange[]): Promise<Weakening[]> {
  const [before, after] = [await findChecksOn('before', files), await findChecksOn('after', files)];
  const place = ({ file, owner, tool }: CheckCall) => `${file}\0${owner}\0${tool}`;
  const { pairs, lost, gained } = match(
    before.filter(({ canFail }) => canFail),
    after,
    (check) => `${place(check)}\0${check.command}\0${check.canFail}`,
    ({ command, canFail }) => `${command}\0${canFail}`,
    (check) => `${place(check)}\0${check.canFail}`,
    place,
    ({ file, tool }) => `${file}\0${tool}`,
  );
  const say = (rule: WeakeningRule, { file, line, tool, owner }: CheckCall, complaint: string) => ({
    rule,
    file,
    line,
    message: `The check ${quote(tool)} in ${quote(owner)} ${complaint}.`,
  });

  const stillWhole = new Set(gained.filter(({ canFail }) => canFail).map(({ command }) => command));
  const weakened = pairs.flatMap(([old, now]) => {
    if (!now.canFail) return say('disabled-command', now, 'can no longer fail');
    const complaint = !stillWhole.has(old.command) && compareArguments([old.command], [now.command]);
    return complaint ? say('narrowed-command', now, complaint) : [];
  });
  // Options in a new file hold for every run of the tests.
  const optioned = gained.flatMap((check) => {
    const complaint =
      check.owner === 'addopts' &&
      !lost.some(({ owner }) => owner === 'addopts') &&
      compareArguments([], [check.command]);
    return complaint ? say('narrowed-command', check, complaint) : [];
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
  const checkingFiles = new Set(after.map(({ file }) => file));
  return [
    ...firstOfEachLine,
    ...optioned,
    ...gone.map((check) => say('removed-command', check, 'was removed')),
    ...(await Promise.all(files.filter(({ path }) => checkingFiles.has(path)).map(compareTriggers))).flat(),
  ];
}

async function findChecksOn(side: 'before' | 'after', files: FileChange[]): Promise<CheckCall[]> {
  const scripts = (await Promise.all(files.map((file) => readScripts(file.path, file[side] ?? '')))).flat();
  // The shell's parser is loaded only for a change that touches a script.
  return scripts.length > 0 ? scripts.flatMap((await import('./split-script.ts')).findChecks) : [];
}

const WORKFLOW = /(^|\/)\.github\/workflows\/[^/]+\.ya?ml$/;
/** The events through which a change reaches a workflow without anyone asking. */
const ON_CHANGE = /^(?:push|pull_request(?:_target)?|merge_group|workflow_(?:call|run))$/;

/** A GitHub workflow that keeps its checks, but that no change starts any more. */
async function compareTriggers({ path, before, after }: FileChange): Promise<Weakening[]> {
  if (!WORKFLOW.test(path) || before === null || after === null) return [];
  if ((await readTriggers(path, after)).length > 0) return [];
  const [lost] = await readTriggers(path, before);
  if (!lost) return [];
  const message = `The workflow no longer runs on ${quote(lost.event)}.`;
  return [{ rule: 'disabled-command', file: path, line: lost.line, message }];
}

async function readTriggers(path: string, text: string) {
  return (await readYamlSettings(path, text)).flatMap(({ key, value, line }) => {
    const [section, event = value] = key.split('.');
    return section === 'on' && ON_CHANGE.test(event) ? { event, line } : [];
  });
}
