import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';
import { findNeed, findUnusableReason } from './unusable-scripts.ts';

const RULE =
  /^([^\s:=#][^:=#\n]*)::?(?![:=])([^;#\n]*)(?:;(.*))?.*((?:\n(?:\t.*|#.*|if.*|else.*|endif|$))*)/gm;

interface MakeRule {
  prerequisites: string[];
  recipe: string;
}

/** The usual targets of a Makefile, for the roles that no other gate has taken. */
export function detectMake(folder: ProjectFolder, taken: Set<string>): Detection {
  const makefile = ['GNUmakefile', 'makefile', 'Makefile'].find((file) => folder.has(file));
  if (!makefile) return NOTHING;
  const rules = parseRules(folder.read(makefile));
  const { gates, notes }: Detection = { gates: [], notes: [] };
  const covered = new Set<string>();

  // `check` is GNU's name for the tests. They come first because they often include the linter.
  for (const [name, target] of [
    ['test', 'test'],
    ['test', 'check'],
    ['lint', 'lint'],
  ] as const) {
    if (!rules.has(target) || taken.has(name) || covered.has(name)) continue;
    const reached = reach(rules, target);
    // A target that the file does not define may be a program that a pattern rule builds and runs.
    const recipes = [...reached].map((step) => rules.get(step)?.recipe ?? step);
    const unusableReason = findUnusableReason(recipes);
    if (unusableReason) {
      notes.push(`"make ${target}" ${unusableReason}, so it is not a gate.`);
    } else {
      gates.unshift({ name, cmd: `make ${target}`, needs: findNeed(recipes), missing: firstMissing('make') });
      for (const step of [name, ...reached]) covered.add(step);
    }
  }
  return { gates, notes };
}

function parseRules(makefile: string): Map<string, MakeRule> {
  const rules = new Map<string, MakeRule>();
  for (const match of makefile.replaceAll('\\\n', ' ').matchAll(RULE)) {
    const [, targets = '', prerequisites = '', inline = '', body = ''] = match;
    const lines = [inline, ...body.split('\n').filter((line) => line.startsWith('\t'))];
    const recipe = lines.map((line) => line.replace(/^[\s@+]*(#.*)?/, '')).join('\n');
    for (const target of words(targets)) {
      const earlier = rules.get(target);
      rules.set(target, {
        prerequisites: [...(earlier?.prerequisites ?? []), ...words(prerequisites)],
        recipe: `${earlier?.recipe ?? ''}${recipe}`,
      });
    }
  }
  return rules;
}

/** A target and all that it makes, as prerequisites or by calling make again. */
function reach(rules: Map<string, MakeRule>, target: string): Set<string> {
  const reached = new Set([target]);
  for (const step of reached) {
    const { prerequisites = [], recipe = '' } = rules.get(step) ?? {};
    const calls = recipe.match(/(?<=(\bmake|\$[({]MAKE[)}]) )[\w -]+/g)?.flatMap(words) ?? [];
    for (const next of [...prerequisites, ...calls]) reached.add(next);
  }
  return reached;
}

function words(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** The commands that `make` runs for a target, in order. It stops at the first that fails. */
export function recipeLines(makefile: string, target: string): string[] {
  const rules = parseRules(makefile);
  const made = new Set<string>();
  const linesOf = (name: string): string[] => {
    const rule = made.has(name) ? undefined : rules.get(name);
    made.add(name);
    const own = rule?.recipe.split('\n').map((line) => line.trim().replace(/^[@+]+/, '')) ?? [];
    return [...(rule?.prerequisites.flatMap(linesOf) ?? []), ...own.filter((line) => /^[^#]/.test(line))];
  };
  return linesOf(target);
}
