/**
 * Which way a setting weakens the checks:
 * - `floor` when it is lowered or removed, `ceiling` when it is raised
 * - `strict` when it stops being true, `lenient` when it becomes true
 * - `excludes` when its list grows, `includes` when its list shrinks
 * - `selects` when its list shrinks, or paths appear where everything was selected
 * - `filters` when it appears, changes or shrinks, unless to a pattern that all tests match
 * - `level` when a rule's severity falls
 */
export type Direction =
  'floor' | 'ceiling' | 'strict' | 'lenient' | 'excludes' | 'includes' | 'selects' | 'filters' | 'level';

export interface SettingRule {
  /**
   * Sees `name:key`: the file's name, and the setting's keys with `_` in place of `-`. A setting is called by its last
   * key, or by the group `name` if the pattern ends in one.
   */
  key: RegExp;
  /** Where only some items of a list concern the checks. */
  value?: RegExp;
  /** Where the keys differ with the way that the setting is written. */
  name?: string;
}

export type Rules = Partial<Record<Direction, (RegExp | SettingRule)[]>>;
