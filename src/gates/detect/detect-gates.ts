import { posix } from 'node:path';
import { ConfigError } from '../../errors.ts';
import { detectCargo } from './detect-cargo.ts';
import { detectDotnet } from './detect-dotnet.ts';
import { detectGo } from './detect-go.ts';
import { detectJvm } from './detect-jvm.ts';
import { detectMake, recipeLines } from './detect-make.ts';
import { detectNode } from './detect-node.ts';
import { detectPhp } from './detect-php.ts';
import { detectPython } from './detect-python.ts';
import { detectRuby } from './detect-ruby.ts';
import { type DetectedGate, type Detection, listSome, ProjectFolder, quoteWord } from './detection.ts';
import { coversSubprojects, findSubprojects, isWithin, type Subproject, whenFor } from './find-projects.ts';

/** Make is last, because its targets mostly wrap the tools of the others. */
const DETECTORS = {
  node: detectNode,
  python: detectPython,
  go: detectGo,
  cargo: detectCargo,
  java: detectJvm,
  dotnet: detectDotnet,
  ruby: detectRuby,
  php: detectPhp,
  make: detectMake,
};

/** What one detector found in one folder. Its gates' `cwd` and its `members` are from the top. */
interface Found extends Detection {
  path: string;
  ecosystem: string;
  coversBelow: boolean;
}

/** The checks that a project and those in its subfolders already have, under distinct names. */
export function detectGates(path: string): Detection {
  const top = new ProjectFolder(path);
  const { projects, aside } = findSubprojects(top);
  const found: Found[] = [];
  for (const project of [{ path: '.', ecosystems: Object.keys(DETECTORS) }, ...projects])
    found.push(...detectIn(top, project, projects, found));

  const kept = found.flatMap((each) =>
    each.gates
      .filter((gate) => !isLeftToSubproject(gate, each, found, top))
      .map((gate) => ({ ...each, gate })),
  );
  // `run` stops at the first red gate, so the suites that are slow to start come last.
  const placed = kept.toSorted((a, b) => Number(Boolean(a.gate.needs)) - Number(Boolean(b.gate.needs)));
  const members = found.map((each) => (each.members?.length ? [each.path, ...each.members] : []));
  const folders = [...new Set(placed.flatMap(({ gate }) => gate.cwd ?? []))];
  const names = distinctNames(placed);
  const gates = placed.map(({ gate }, at) => ({
    ...gate,
    name: names[at] ?? gate.name,
    // A suite in a browser tries all the projects together.
    when: gate.cwd && gate.needs !== 'a browser' ? whenFor(gate.cwd, folders, members, top) : undefined,
  }));

  const notes = found.flatMap(({ path, notes }) =>
    notes.map((note) => (path === '.' ? note : `${path}: ${note}`)),
  );
  const skipped = aside.filter((each) => !members.flat().includes(each));
  if (skipped.length > 0)
    notes.push(
      `These folders look like examples, tests or third-party code, so the projects in them get no gates: ${listSome(skipped)}. If one needs a gate, add it to qgate.yaml.`,
    );
  for (const program of new Set(gates.flatMap(({ missing }) => missing ?? []))) {
    notes.push(`${program} is not installed, so the gates that need it are commented out in qgate.yaml.`);
  }
  const setups = found.flatMap(({ path, setup }) =>
    setup && path !== '.' ? `(cd ${quoteWord(path)} && ${setup})` : (setup ?? []),
  );
  const copy = found.flatMap(({ path, copy = [] }) => copy.map((each) => posix.join(path, each)));
  return { gates, notes, setup: setups.join(' && ') || undefined, copy };
}

function detectIn(
  top: ProjectFolder,
  { path, ecosystems }: Subproject,
  all: Subproject[],
  earlier: Found[],
): Found[] {
  const found: Found[] = [];
  const fromTop = (below = '.') => posix.join(path, below);
  for (const [ecosystem, detect] of Object.entries(DETECTORS)) {
    const outer = earlier.filter((each) => each.ecosystem === ecosystem && isWithin(path, each.path));
    if (outer.some(({ coversBelow, members }) => coversBelow || members?.includes(path))) continue;
    if (!ecosystems.includes(ecosystem)) continue;

    // Python and Go are recognised by their files of tests, and those of a project further down are not theirs.
    const inner = /^(?:python|go)$/.test(ecosystem)
      ? all.filter((each) => each.ecosystems.includes(ecosystem))
      : [];
    const whole = top.subfolder(path);
    const coversBelow = coversSubprojects(ecosystem, whole);
    const folder = coversBelow ? whole : whole.without(inner.map((each) => posix.relative(path, each.path)));
    const taken = new Set(
      found.flatMap(({ gates }) => gates.flatMap(({ name, missing }) => (missing ? [] : name))),
    );
    const detection = detectOrNote(path, () => detect(folder, taken));
    found.push({
      ...detection,
      path,
      ecosystem,
      coversBelow: coversBelow && detection.gates.length > 0,
      members: detection.members?.map(fromTop),
      gates: detection.gates.map((gate) => ({
        ...gate,
        cwd: fromTop(gate.cwd) === '.' ? undefined : fromTop(gate.cwd),
      })),
    });
  }
  return found;
}

/** A broken manifest in a subfolder must not cost the other projects their gates. */
function detectOrNote(path: string, detect: () => Detection): Detection {
  try {
    return detect();
  } catch (error) {
    if (path === '.' || !(error instanceof ConfigError)) throw error;
    return { gates: [], notes: [`${error.message} That project gets no gates.`] };
  }
}

/** Whether a gate of an outer project only calls into one that has a gate of that role itself. */
function isLeftToSubproject(
  gate: DetectedGate,
  { path, ecosystem }: Found,
  all: Found[],
  top: ProjectFolder,
): boolean {
  const rivals = all.filter(
    (each) => each.path !== path && each.gates.some(({ name, missing }) => name === gate.name && !missing),
  );
  if (ecosystem !== 'make')
    return rivals.some((each) => each.path === gate.cwd && each.ecosystem === ecosystem);
  const lines = recipeLines(top.read('GNUmakefile', 'makefile', 'Makefile'), gate.cmd.replace('make ', ''));
  const enters = (line: string) => /(?:^cd|-C|--prefix|--directory)[ =](?:\.\/)?([\w./-]*\w)/.exec(line)?.[1];
  return lines.length > 0 && lines.every((line) => rivals.some((each) => each.path === enters(line)));
}

/** A role, then the folder, and then the ecosystem or a word of the command where that is not enough. */
function distinctNames(placed: { gate: DetectedGate; ecosystem: string }[]): string[] {
  const inFolder = ({ name, cwd }: DetectedGate) => (cwd ? `${name}:${cwd}` : name);
  const names = placed.map(({ gate, ecosystem }) =>
    placed.some((other) => other.ecosystem !== ecosystem && inFolder(other.gate) === inFolder(gate))
      ? `${inFolder(gate)}:${ecosystem}`
      : inFolder(gate),
  );
  const taken = new Set(names);
  return names.map((name, at) => {
    const namesakes = placed.filter((_, other) => other < at && names[other] === name);
    if (namesakes.length === 0) return name;
    const shared = new Set(namesakes.flatMap(({ gate }) => [gate.name, ...tellingWordsOf(gate.cmd)]));
    const word = tellingWordsOf(placed[at]?.gate.cmd ?? '').find(
      (each) => !shared.has(each) && !taken.has(`${name}:${each}`),
    );
    const distinct = `${name}:${word ?? namesakes.length + 1}`;
    taken.add(distinct);
    return distinct;
  });
}

/** The tools, scripts and files that a command names, without its launcher, flags, variables and file endings. */
function tellingWordsOf(command: string): string[] {
  return command
    .split(/[\s:]+/)
    .filter((word) => /^[\w.][\w./-]*$/.test(word))
    .flatMap((word) => word.replace(/\.\w+$/, '').split('/'))
    .filter(
      (word) => /^[a-z]/i.test(word) && !/^(?:npm|npx|pnpm|yarn|bunx?|run|exec|true|false)$/.test(word),
    );
}
