import { isDeepStrictEqual } from 'node:util';
import { match } from '../../collections.ts';

/** A piece of a manifest: an XML element, a statement of a script, or a section of an INI file. */
export type Part = {
  /** By this it is known on the other side, among the parts beside it. */
  id: string;
  text: string;
} & (
  | { role: 'product' }
  /** Says what its group is, as a plugin's name does, so a group that is put back needs it. */
  | { role: 'label' }
  /** `meaning` is the same for two texts that differ only in layout. */
  | { role: 'check'; meaning: string; isHarmlessIfNew?: boolean }
  | { role: 'group'; parts: Part[]; opening: string; closing: string; isHarmlessIfNew?: boolean }
);

/** The new parts with the old checks in place of their own, or undefined if the checks are the same. */
export function restoreParts(before: Part[], after: Part[]): string | undefined {
  const oldPlaces = new Set(before.flatMap((part) => placesIn(part, '')));
  const isNewAndHarmless = (part: Part, place: string) =>
    'isHarmlessIfNew' in part && part.isHarmlessIfNew && !oldPlaces.has(place);

  const checksIn = (parts: Part[], outer: string): string[] =>
    parts.flatMap((part) => {
      const place = `${outer}\0${part.id}`;
      if (isNewAndHarmless(part, place)) return [];
      if (part.role === 'check') return `${place}\0${part.meaning}`;
      return part.role === 'group' ? checksIn(part.parts, place) : [];
    });

  function merge(olds: Part[], nows: Part[], outer: string): string {
    const kindOf = ({ id, role }: Part) => `${role}\0${id}`;
    const { pairs, gained: lost } = match(nows, olds, (part) => `${kindOf(part)}\0${part.text}`, kindOf);
    const partners = new Map(pairs);
    const kept = nows.flatMap((part) => {
      const [old, place] = [partners.get(part), `${outer}\0${part.id}`];
      if (isNewAndHarmless(part, place)) return part.text;
      if (part.role === 'check') return old?.text ?? [];
      if (part.role !== 'group' || part.text === old?.text) return part.text;
      return wrap(part, merge(old?.role === 'group' ? old.parts : [], part.parts, place));
    });
    return [...kept, ...lost.filter(holdsChecks).map(onlyChecks)].join('\n');
  }

  const isSame = isDeepStrictEqual(checksIn(before, '').sort(), checksIn(after, '').sort());
  return isSame ? undefined : `${merge(before, after, '')}\n`;
}

function placesIn(part: Part, outer: string): string[] {
  const place = `${outer}\0${part.id}`;
  return [place, ...(part.role === 'group' ? part.parts.flatMap((inner) => placesIn(inner, place)) : [])];
}

function holdsChecks(part: Part): boolean {
  return part.role === 'check' || (part.role === 'group' && part.parts.some(holdsChecks));
}

function onlyChecks(part: Part): string {
  if (part.role !== 'group') return part.text;
  const needed = part.parts.filter((inner) => inner.role === 'label' || holdsChecks(inner));
  return wrap(part, needed.map(onlyChecks).join('\n'));
}

function wrap({ opening, closing }: { opening: string; closing: string }, inner: string): string {
  return `${opening}\n${inner}\n${closing}`;
}
