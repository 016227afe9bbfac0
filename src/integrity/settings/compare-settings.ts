import { posix } from 'node:path';
import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import type { Weakening } from '../weakening.ts';
import { judgeShift, type Ruled } from './judge-shift.ts';
import { readSettings, type Setting } from './read-settings.ts';
import { LEVELS, SETTING_FILES, SETTING_RULES } from './setting-rules.ts';

const LONGEST_KEY = 300;

/** Thresholds, strict modes, ignore lists and rule levels that let more through. */
export function compareSettings(files: FileChange[]): Weakening[] {
  const configs = files.filter(({ path }) => SETTING_FILES.test(path));
  const [before = [], after = []] = (['before', 'after'] as const).map((side) =>
    configs.flatMap(({ path, [side]: text }) => readSettings(path, text ?? '').flatMap(withRule)),
  );
  const { pairs, lost, gained } = match(
    before,
    after,
    ({ file, key, value }) => `${file}\0${key}\0${value}`,
    ({ direction, name, value }) =>
      `${direction}\0${direction === 'excludes' || direction === 'includes' ? '' : name}\0${value.toLowerCase()}`,
  );
  // A tool or a package that comes or goes brings or takes its settings along.
  const isSetUp = configs.length > 1 || files.filter((file) => file.before === null).length > 1;
  const isTornDown =
    files.some(({ path, after }) => after === null && !SETTING_FILES.test(path)) ||
    configs.some((file) => file.before === null);
  const born = new Set(configs.filter((file) => isSetUp && file.before === null).map(({ path }) => path));
  const buried = new Set(configs.filter((file) => isTornDown && file.after === null).map(({ path }) => path));

  const idOf = ({ direction, name }: Ruled) => `${direction}\0${name}`;
  const kept = new Set(pairs.map(([old]) => idOf(old)));
  const wasLost = new Set(lost);
  const weakenings = [...groupBy([...lost, ...gained], idOf)].flatMap(([id, settings]) => {
    const [own, other] = [
      settings.filter((one) => wasLost.has(one)),
      settings.filter((one) => !wasLost.has(one)),
    ];
    const shift = {
      lost: own.filter(({ file }) => other.length > 0 || !buried.has(file)),
      gained: other.filter(
        ({ file, direction }) => !born.has(file) || (own.length > 0 && direction !== 'excludes'),
      ),
      hasKept: kept.has(id),
    };
    return settings.slice(0, 1).flatMap(({ direction }) =>
      judgeShift({ ...shift, direction }).map((weakening) => ({
        weakening,
        cause: direction === 'floor' ? weakening.file : weakening,
      })),
    );
  });
  // The thresholds for lines, branches and functions fall together.
  return [...groupBy(weakenings, ({ cause }) => cause).values()].flatMap(([first]) => first?.weakening ?? []);
}

function withRule(setting: Setting): Ruled[] {
  const key = setting.key.slice(-LONGEST_KEY);
  const subject = `${posix.basename(setting.file)}:${key.replaceAll('-', '_')}`;
  const rule = SETTING_RULES.find(({ pattern }) => pattern.test(subject));
  if (!rule || setting.value === '' || (rule.direction === 'level' && !Object.hasOwn(LEVELS, setting.value)))
    return [];
  const name = /per.file.ignores/.exec(key)?.[0] ?? key.replace(/\.level$/, '').replace(/.*\./, '');
  const isNegated = setting.value.startsWith('!') && /^(?:includes|selects)$/.test(rule.direction);
  return [{ ...setting, name, direction: isNegated ? 'excludes' : rule.direction }];
}
