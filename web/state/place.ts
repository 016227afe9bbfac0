/** Where a person was on a page. A browser cannot restore that by itself, since the content arrives after it has tried. */
interface Place {
  top: number;
  /** The first row in view. It leads, since rows may have arrived above it. */
  row?: { href: string; top: number };
  /** Of each list, as some scroll by themselves. */
  listTops: number[];
  /** Whether each `details` was open. */
  folds: boolean[];
}

const INPUTS = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

/** The entry of the history that is shown. By the time of `popstate`, `history.state` is already the next one's. */
let entryKey = '';
let returning: AbortController | undefined;

/** Notes the place in the entry that is being left. */
export function leavePlace(): void {
  // A place that has not been reached yet is still the one to come back to.
  if (returning?.signal.aborted === false) returning.abort();
  else sessionStorage.setItem(entryKey, JSON.stringify(readPlace()));
}

/** Goes to the place noted for the current entry, if any. It holds that until all has loaded, or the person moves. */
export function returnToPlace(): void {
  if (!history.state?.key) history.replaceState({ key: `qgate.place.${Math.random()}` }, '');
  entryKey = history.state.key;
  const place: Place | null = JSON.parse(sessionStorage.getItem(entryKey) ?? 'null');
  if (!place) return;

  const control = new AbortController();
  returning = control;
  const { signal } = control;
  for (const input of INPUTS) addEventListener(input, () => control.abort(), { signal, passive: true });
  let loadedFrames = 0;
  const hold = () => {
    if (signal.aborted) return;
    showPlace(place);
    loadedFrames = document.querySelector('.loading') ? 0 : loadedFrames + 1;
    // What is unfolded in one frame may be drawn only in the next.
    if (loadedFrames > 2) control.abort();
    else requestAnimationFrame(hold);
  };
  requestAnimationFrame(hold);
}

function readPlace(): Place {
  const first = rowLinks().find(
    (link) => link.offsetHeight > 0 && topOf(link) >= 0 && topOf(link) < innerHeight,
  );
  return {
    top: scrollY,
    // At the top of the page, it is the newest rows that a person expects.
    row: first && scrollY > 0 ? { href: first.href, top: topOf(first) } : undefined,
    listTops: lists().map(({ scrollTop }) => scrollTop),
    folds: folds().map(({ open }) => open),
  };
}

function showPlace(place: Place): void {
  const shown = folds();
  if (shown.length === place.folds.length)
    for (const [index, fold] of shown.entries()) fold.open = place.folds[index] === true;
  for (const [index, list] of lists().entries()) list.scrollTop = place.listTops[index] ?? 0;
  const link = rowLinks().find(({ href }) => href === place.row?.href);
  scrollTo(0, link && place.row ? scrollY + topOf(link) - place.row.top : place.top);
}

const lists = () => [...document.querySelectorAll('.rows')];
const rowLinks = () => [...document.querySelectorAll<HTMLAnchorElement>('.rows a')];
const folds = () => [...document.querySelectorAll('details')];
const topOf = (element: Element) => element.getBoundingClientRect().top;
