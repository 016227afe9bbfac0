import { posix } from 'node:path';
import type { Config, GateConfig } from '../../config/config.ts';
import { PROJECT_FILE } from '../../config/locate.ts';
import { narrowsWhen } from '../../config/narrows-when.ts';
import { parseConfig } from '../../config/parse-config.ts';
import { ConfigError } from '../../errors.ts';
import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import { compareArguments } from '../scripts/compare-arguments.ts';
import { splitScript } from '../scripts/split-script.ts';
import { readYamlSettings } from '../settings/read-settings.ts';
import { quote, type Weakening } from '../weakening.ts';

type Loosens = (before: unknown, after: unknown) => boolean;

const lowered =
  (unset: number): Loosens =>
  (before, after) =>
    Number(after ?? unset) < Number(before ?? unset);
const raised =
  (unset: number): Loosens =>
  (before, after) =>
    Number(after ?? unset) > Number(before ?? unset);
const later =
  (order: string[], unset: string): Loosens =>
  (before, after) =>
    order.indexOf(String(after ?? unset)) > order.indexOf(String(before ?? unset));
const changed: Loosens = (before, after) => JSON.stringify(before) !== JSON.stringify(after);
const dropped: Loosens = (before, after) =>
  match([before ?? []].flat(), [after ?? []].flat(), (item) => JSON.stringify(item)).lost.length > 0;

/** For the entries of `review.checkers`, some of whose settings have namesakes elsewhere. */
const REVIEW_CHECKER_RULES: Record<string, Loosens> = {
  ...Object.fromEntries(
    ['schema', 'mustMatch', 'mustNotMatch', 'flags', 'language', 'cmd', 'gate'].map((key) => [key, changed]),
  ),
  minWords: lowered(0),
  minCharacters: lowered(0),
  maxWords: raised(Number.POSITIVE_INFINITY),
  maxCharacters: raised(Number.POSITIVE_INFINITY),
  allowFence: raised(0),
  keys: lowered(1),
  cards: lowered(1),
  allow: (before, after) => dropped(after, before),
};

/** By the name of a setting, at whatever depth it stands. */
const RULES: Record<string, Loosens> = {
  mode: later(['enforce', 'observe', 'off'], 'enforce'),
  integrity: later(['block', 'approval', 'suggest', 'off'], 'approval'),
  preset: later(['mature', 'stable', 'initial'], 'stable'),
  aggregate: later(['all-pass', 'min', 'weighted-mean'], 'weighted-mean'),
  threshold: lowered(0.6),
  scoreThreshold: lowered(60),
  minCoverage: lowered(0),
  minValue: lowered(0),
  minRatio: lowered(0.3),
  hook: lowered(1),
  replay: lowered(1),
  approvals: lowered(1),
  weight: lowered(1),
  // Only a gate's checker is required by default.
  required: (before, after) => before !== after && (before === true || after === false),
  diff: lowered(0),
  maxConsecutiveBlocks: lowered(3),
  maxIssues: raised(2),
  maxErrors: raised(0),
  tolerance: raised(0.3),
  retries: raised(0),
  cwd: changed,
  field: changed,
  errorsField: changed,
  gate: changed,
  report: dropped,
  env: dropped,
  approvalPhases: dropped,
  when: (before, after) => narrowsWhen(before as GateConfig['when'], after as GateConfig['when']),
  inputs: (before, after) =>
    after !== undefined &&
    (before === undefined ||
      dropped(before, after) ||
      String(after).split('!').length > String(before).split('!').length),
};

/** The ways in which a change to `qgate.yaml` lowers the bar. */
export async function compareOwnConfig({ path, before, after }: FileChange): Promise<Weakening[]> {
  const old = posix.basename(path) === PROJECT_FILE && before !== null && tryParse(path, before);
  if (!old) return [];
  const rule = 'loosened-config';
  if (after === null) return [{ rule, file: path, line: 1, message: `${PROJECT_FILE} was deleted.` }];
  const now = tryParse(path, after);
  if (!now) return [{ rule, file: path, line: 1, message: `${PROJECT_FILE} is no longer valid.` }];

  const sides = await Promise.all([after, before].map((text) => readYamlSettings(path, text)));
  const lines = sides.map((settings) => groupBy(settings, ({ key }) => spell(key)));
  const say = (key: string, message: string): Weakening => {
    const [found] = lines.flatMap(
      (byKey) =>
        byKey.get(spell(key)) ??
        byKey.get(spell(`${key}.cmd`)) ??
        byKey.get(spell(key.replace(/\.cmd$/, ''))) ??
        [],
    );
    return { rule, file: path, line: found?.line ?? 1, message };
  };
  const gates = match(old.gates, now.gates, ({ name }) => name, commandOf);
  const loosened = [
    ...findLoosened({ ...old, gates: [] }, { ...now, gates: [] }, []),
    ...gates.pairs.flatMap(([was, is]) => [
      ...(keepsCommand(was, is) && (namesBase(was) || !namesBase(is)) ? [] : [`gates.${is.name}.cmd`]),
      ...findLoosened(was, is, ['gates', is.name]),
    ]),
  ];
  return [
    ...gates.lost.map(({ name }) => say(`gates.${name}`, `The gate ${quote(name)} was removed.`)),
    ...loosened.map((key) => say(key, `The setting ${quote(key)} was loosened.`)),
  ];
}

function tryParse(path: string, text: string): Config | undefined {
  try {
    return parseConfig([{ path, text }]);
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

function spell(key: string): string {
  return key.replaceAll('_', '').toLowerCase();
}

function findLoosened(before: unknown, after: unknown, keys: string[]): string[] {
  const [old, now] = [Object(before), Object(after)];
  return Object.keys({ ...old, ...now }).flatMap((key) => {
    const here = [...keys, key];
    const rules = keys.join('.') === 'review.checkers' ? REVIEW_CHECKER_RULES : RULES;
    if (Object.hasOwn(rules, key)) return rules[key]?.(old[key], now[key]) ? here.join('.') : [];
    if (key === 'checkers') {
      const { pairs, lost } = match<object>(
        old[key] ?? [],
        now[key] ?? [],
        (checker) => JSON.stringify(checker),
        (checker) => Object(checker).use,
      );
      return lost.length > 0 ? here.join('.') : pairs.flatMap(([was, is]) => findLoosened(was, is, here));
    }
    return typeof (old[key] ?? now[key]) === 'object' ? findLoosened(old[key], now[key], here) : [];
  });
}

/** A gate that is given the base may choose to run only some of its tests. */
function namesBase({ cmd, env }: GateConfig): boolean {
  return `${cmd} ${env}`.includes('QGATE_BASE');
}

function commandOf({ cmd }: GateConfig): string {
  return [cmd].flat().join(' ');
}

/** Whether all that a gate ran still runs and can fail. Another program may be as good, but that is for a person to say. */
function keepsCommand(before: GateConfig, after: GateConfig): boolean {
  const [old = [], now = []] = [before, after].map((gate) =>
    splitScript({ text: commandOf(gate), line: 1 })
      .filter(({ canFail }) => canFail)
      .map(({ command }) => command),
  );
  const program = (command: string) =>
    command
      .split(' ')
      .filter((word) => !/^-|^[\d.]+$/.test(word))
      .join(' ');
  const { pairs, lost } = match(old, now, String, program);
  return lost.length === 0 && pairs.every(([was, is]) => !compareArguments([was], [is]));
}
