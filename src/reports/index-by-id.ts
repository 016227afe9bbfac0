/** Finds the tests or findings of a report by their ids, quickly enough for hundreds of thousands. */
export function indexById(items: readonly { id: string }[]) {
  const places = new Map<string, number>();
  /** For each item, the place of the first with its id. */
  const firsts = items.map(({ id }, at) => {
    const first = places.get(id);
    if (first === undefined) places.set(id, at);
    return first ?? at;
  });
  let next = 0;
  return {
    firsts,
    /** The place of the first item with this id, or -1. */
    find(id: string): number {
      // Within a file, items mostly keep their order from run to run, and a right guess saves a slow look-up.
      const place = items[next]?.id === id ? next : places.get(id);
      if (place === undefined) return -1;
      next = place + 1;
      return firsts[place] ?? place;
    },
  };
}
