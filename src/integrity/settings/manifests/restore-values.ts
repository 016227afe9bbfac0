import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../../util/collections.ts';
import { match } from '../../collections.ts';

/** Each pattern sees the keys that lead to a value, joined by dots. */
export interface CheckKeys {
  settings: RegExp;
  /** Tables of commands by name. */
  scripts?: RegExp;
  /** Names that stand for a module. One that is given another target may swap a test's subject for a stub. */
  aliases?: RegExp;
}

/** The new data with the old values under the checks' keys, or undefined if that changes nothing. */
export function restoreValues(before: unknown, after: unknown, keys: CheckKeys): unknown {
  function restore(old: unknown, now: unknown, key: string): unknown {
    if (keys.settings.test(key)) return old;
    if (keys.aliases?.test(key) && old !== undefined && now !== undefined) return old;
    if (keys.scripts?.test(key)) return restoreScripts(Object(old), now);
    if (Array.isArray(now)) {
      // Such are Cargo's targets. One that is new has no old settings.
      const { pairs } = match<unknown>(now, Array.isArray(old) ? old : [], (item) => Object(item).name);
      const partners = new Map(pairs);
      return now.map((item) =>
        isRecord(item) && partners.has(item) ? restore(partners.get(item), item, key) : item,
      );
    }
    if (!isRecord(now ?? old) || now instanceof Date) return now;
    const [olds, nows] = [old, now].map((side) => new Map(isRecord(side) ? Object.entries(side) : []));
    const entries = [...new Set([...(nows?.keys() ?? []), ...(olds?.keys() ?? [])])]
      .map((name) => [name, restore(olds?.get(name), nows?.get(name), key ? `${key}.${name}` : name)])
      .filter(([, value]) => value !== undefined);
    return entries.length > 0 || now !== undefined ? Object.fromEntries(entries) : undefined;
  }
  const restored = restore(before, after, '');
  return isDeepStrictEqual(restored, after) ? undefined : restored;
}

/** The old scripts, and those new ones that no old one runs by a hook, by name or by a wildcard. */
function restoreScripts(old: Record<string, unknown>, now: unknown): unknown {
  const words = new Set(JSON.stringify(Object.values(old)).match(/\w[\w:.-]*\*?/g));
  const named = new Set([...words].map((word) => word.replace(/^p?npm:/, '')));
  const isReached = (name: string) =>
    Object.hasOwn(old, name.replace(/^(?:pre|post)[_-]?/, '')) ||
    named.has(name) ||
    [...name.slice(0, 100)].some((_, at) => named.has(`${name.slice(0, at + 1)}*`));
  const added = Object.entries(Object(now)).filter(([name]) => !isReached(name));
  const scripts = { ...Object.fromEntries(added), ...old };
  return now === undefined && Object.keys(scripts).length === 0 ? undefined : scripts;
}
