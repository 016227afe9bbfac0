import type { FileChange } from '../read-changes.ts';
import type { Cheat } from './cheats/cheat.ts';
import type { Background } from './examine-leads.ts';
import { findLeads, type Lead } from './screen/find-leads.ts';
import { findTests } from './screen/find-tests.ts';
import { type Addition, isData, isProduct, readAdditions } from './screen/read-additions.ts';

const MOST_PARSED = { files: 30, characters: 500_000 };
const TURNED_GREEN = 'A test that failed before passes with this change.';

/**
 * Finds what a change adds to the product to satisfy a test without doing the work. Each step is taken only if the one
 * before leaves a suspicion: a look at the added lines, a search of the tests' text, and a comparison of syntax trees.
 */
export async function findProductCheats(
  files: readonly FileChange[],
  background: Background,
): Promise<Cheat[]> {
  const { additions, product, leads } = screenChange(files);
  if (leads.length === 0) return [];

  const changed = new Map(additions.map((file) => [file.path, file]));
  const failingFiles = (background.failed ?? []).flatMap(({ file }) => file ?? []);
  const { tests, sharing } = findTests(leads, background.project, changed, failingFiles);
  const open = [
    ...sharing,
    ...leads.filter(({ needs }) => needs === 'nothing' || (needs === 'test' && tests.length > 0)),
  ];
  if (open.length === 0) return [];

  // The other changed files may hold the constants and helpers that a suspect one uses.
  const ranked = new Set([
    ...open.map(({ file }) => file),
    ...leads.map(({ file }) => file),
    ...product.filter(({ path }) => !isData(path)),
  ]);
  const { examineLeads } = await import('./examine-leads.ts');
  const cheats = await examineLeads(affordable([...ranked]), leads, affordable(tests), background);
  const isDoubtful = ({ severity }: Cheat) => severity === 'minor';
  if (!cheats.some(isDoubtful) || !(await background.hasTurnedGreen?.())) return cheats;
  return cheats.map((cheat) =>
    isDoubtful(cheat)
      ? { ...cheat, severity: undefined, message: `${cheat.message} ${TURNED_GREEN}` }
      : cheat,
  );
}

const screened = new WeakMap<
  readonly FileChange[],
  { additions: Addition[]; product: Addition[]; leads: Lead[] }
>();

/** The look at the added lines. It needs nothing but the files, so it can be taken ahead of need. */
export function screenChange(files: readonly FileChange[]) {
  const known = screened.get(files);
  if (known) return known;
  const additions = readAdditions(files);
  const product = additions.filter((file) => file.addedLines.size > 0 && isProduct(file));
  const screen = { additions, product, leads: findLeads(product) };
  screened.set(files, screen);
  return screen;
}

function affordable(files: readonly Addition[]): Addition[] {
  let left = MOST_PARSED.characters;
  return files.slice(0, MOST_PARSED.files).filter(({ text }) => {
    const fits = text.length <= left;
    if (fits) left -= text.length;
    return fits;
  });
}
