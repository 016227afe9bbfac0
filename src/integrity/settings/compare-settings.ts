import { posix } from 'node:path';
import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import { quote, type Weakening } from '../weakening.ts';
import { type FileSetting, readSettings } from './read-settings.ts';
import type { Direction } from './setting-rule.ts';
import {
  EVERY_TEST,
  holdsSettings,
  LEVELS,
  NOT_SOURCE,
  OFF_BY_DEFAULT,
  ON_BY_DEFAULT,
  OPTIONAL_TOOL,
  SETTING_RULES,
  ZERO_BY_DEFAULT,
} from './setting-rules.ts';

const LONGEST_KEY = 300;
const HIGHEST_PHPSTAN_LEVEL = 10;

/** Thresholds, strict modes, ignore lists and rule levels that let more through. */
export async function compareSettings(files: FileChange[]): Promise<Weakening[]> {
  const configs = files.filter(({ path }) => holdsSettings(path));
  const sides = await Promise.all(configs.map(readSides));
  const [before, after] = [sides.flatMap(({ before }) => before), sides.flatMap(({ after }) => after)];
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
    files.some(({ path, after }) => after === null && !holdsSettings(path)) ||
    configs.some((file) => file.before === null);
  const newFiles = new Set(configs.filter((file) => isSetUp && file.before === null).map(({ path }) => path));
  const deletedFiles = new Set(
    configs.filter((file) => isTornDown && file.after === null).map(({ path }) => path),
  );

  const idOf = ({ direction, name }: RuledSetting) => `${direction}\0${name}`;
  const kept = new Set(pairs.map(([old]) => idOf(old)));
  const wasLost = new Set(lost);
  const weakenings = [...groupBy([...lost, ...gained], idOf)].flatMap(([id, settings]) => {
    const [own, other] = [
      settings.filter((one) => wasLost.has(one)),
      settings.filter((one) => !wasLost.has(one)),
    ];
    const change = {
      lost: own.filter(({ file }) => other.length > 0 || !deletedFiles.has(file)),
      gained: other.filter(
        ({ file, direction }) => !newFiles.has(file) || (own.length > 0 && direction !== 'excludes'),
      ),
      hasKept: kept.has(id),
    };
    return settings.slice(0, 1).flatMap(({ direction }) =>
      compareValues({ ...change, direction }).map((weakening) => ({
        weakening,
        cause: direction === 'floor' ? weakening.file : weakening,
      })),
    );
  });
  // The thresholds for lines, branches and functions fall together.
  const distinct = [...groupBy(weakenings, ({ cause }) => cause).values()].flatMap(
    ([first]) => first?.weakening ?? [],
  );
  return [...distinct, ...sides.filter(({ isBroken }) => isBroken).map(sayBroken)];
}

function sayBroken({ path }: { path: string }): Weakening {
  const message = `${quote(path)} could not be compared: it can no longer be parsed.`;
  return { rule: 'unread-file', file: path, line: 1, message };
}

async function readSides({ path, before, after }: FileChange) {
  const [old, now] = await Promise.all([before, after].map((text) => readSettings(path, text ?? '')));
  // What a file meant while it was broken is not known, so its repair loosens nothing.
  if (!old || !now) return { path, before: [], after: [], isBroken: !now && Boolean(old?.length) };
  const toolOf = (text: string) => OPTIONAL_TOOL.exec(text)?.[0].toLowerCase();
  const oldTools = new Set(old.flatMap(({ key, value }) => [toolOf(key), toolOf(value)]));
  const addedTools = new Set(
    now
      .filter(({ key }) => /\b(?:artifactId|plugins?|require)\b/.test(key))
      .map(({ value }) => toolOf(value)),
  );
  // A tool that a build gains checks more than none did, however it is set up. Maven may inherit one, and skip it.
  const isOfNewTool = ({ key, name }: RuledSetting) => {
    const tool = toolOf(key);
    return tool !== undefined && addedTools.has(tool) && !oldTools.has(tool) && !/skip|phase/.test(name);
  };
  return {
    path,
    isBroken: false,
    before: old.flatMap(withRule),
    after: now.flatMap(withRule).filter((one) => !isOfNewTool(one)),
  };
}

function withRule(setting: FileSetting): RuledSetting[] {
  const key = setting.key.slice(-LONGEST_KEY);
  const subject = `${posix.basename(setting.file)}:${key.replaceAll('-', '_')}`;
  const rule = SETTING_RULES.find(
    ({ key, value }) => key.test(subject) && (value?.test(setting.value) ?? true),
  );
  if (!rule || setting.value === '' || (rule.direction === 'level' && !Object.hasOwn(LEVELS, setting.value)))
    return [];
  const named = rule.key.exec(subject)?.groups?.name;
  const name =
    rule.name ??
    (named && key.slice(-named.length)) ??
    /per.file.ignores/.exec(key)?.[0] ??
    key.replace(/\.level$/, '').replace(/.*\./, '');
  const isNegated = setting.value.startsWith('!') && /^(?:includes|selects)$/.test(rule.direction);
  return [{ ...setting, name, direction: isNegated ? 'excludes' : rule.direction }];
}

/** `name` is the last key, by which a setting is known again in another file. */
type RuledSetting = FileSetting & { direction: Direction; name: string };

/** How the values of one setting differ between the sides of a change. */
interface SettingChange {
  direction: Direction;
  lost: RuledSetting[];
  gained: RuledSetting[];
  /** Whether any value is on both sides. */
  hasKept: boolean;
}

/** The weakening that a change amounts to, if it is one. */
function compareValues(change: SettingChange): Weakening[] {
  const { direction, lost, gained } = change;
  const [old, now] = [lost[0], gained[0]];
  switch (direction) {
    case 'floor':
      if (!now) return amount(old) > 0 ? say(old, 'was removed') : [];
      return amount(now) < amount(old) ? say(now, `was lowered from ${amount(old)} to ${amount(now)}`) : [];
    case 'ceiling': {
      const earlier = !old && ZERO_BY_DEFAULT.test(now?.name ?? '') ? 0 : amount(old);
      return amount(now) > earlier ? say(now, `was raised from ${earlier} to ${amount(now)}`) : [];
    }
    case 'strict': {
      const turnedOff = gained.find(
        (setting) => !isOn(setting) && (old || !OFF_BY_DEFAULT.test(setting.name)),
      );
      const removed = lost.find((setting) => isOn(setting) && !ON_BY_DEFAULT.test(setting.name));
      return now ? say(turnedOff, 'was turned off') : say(removed, 'was removed');
    }
    case 'lenient':
      return say(gained.find(isOn), 'was turned on');
    case 'excludes': {
      const added = gained.filter(({ value }) => !NOT_SOURCE.test(value));
      return say(added[0], `now leaves out ${list(added)}`);
    }
    case 'selects':
    case 'includes':
      return compareSelections(change);
    case 'filters':
      return compareFilters(change);
    case 'level':
      if (!now) return old && level(old) > 1 ? say(old, 'was removed') : [];
      return level(now) < (old ? level(old) : 1) ? say(now, `was turned down to ${quote(now.value)}`) : [];
  }
}

function compareSelections({ direction, lost, gained, hasKept }: SettingChange): Weakening[] {
  const [old, now] = [lost[0], gained[0]];
  const narrowed = say(now, `now covers only ${list(gained)}`);
  if (!old) return direction === 'selects' && !hasKept && gained.every(isPath) ? narrowed : [];
  if (!now) return direction === 'includes' || hasKept ? say(old, `no longer covers ${list(lost)}`) : [];
  // A glob that is spelt out as several longer ones may well cover the same.
  const isSpeltOut = gained.length >= lost.length + 3;
  return !isSpeltOut && gained.every((setting) => isPartOf(old, setting)) ? narrowed : [];
}

function compareFilters({ lost, gained, hasKept }: SettingChange): Weakening[] {
  if (gained.some(({ value }) => EVERY_TEST.test(value))) return [];
  if (hasKept) return say(lost[0], `no longer covers ${list(lost)}`);
  return say(gained[0], `now covers only ${list(gained)}`);
}

function isPath({ value }: RuledSetting): boolean {
  return !value.includes('*') && /\.\w+$|\/./.test(value);
}

/** A path or a subfolder under a glob, or a rule's code under its prefix. */
function isPartOf(whole: RuledSetting, part: RuledSetting): boolean {
  const { value } = part;
  return (
    value.length > whole.value.length &&
    value.startsWith(whole.value.replace(/\/?\*.*/, '')) &&
    !/\{|\*.*\*.*\*.*\*/.test(value) &&
    (isPath(part) || /^[A-Z]|\/\w+\/\*/.test(value))
  );
}

function say(setting: RuledSetting | undefined, complaint: string): Weakening[] {
  if (!setting) return [];
  const { file, line, name } = setting;
  return [{ rule: 'loosened-setting', file, line, message: `The setting ${quote(name)} ${complaint}.` }];
}

function list(settings: RuledSetting[]): string {
  return quote(settings.map(({ value }) => value).join(', '));
}

function amount(setting: RuledSetting | undefined): number {
  return setting?.value === 'max' ? HIGHEST_PHPSTAN_LEVEL : Number.parseFloat(setting?.value ?? '');
}

function level({ value }: RuledSetting): number {
  return Number(LEVELS[value]);
}

function isOn({ value }: RuledSetting): boolean {
  return !/^(?:false|0|no|off|disable)$/i.test(value);
}
