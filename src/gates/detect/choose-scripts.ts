import picomatch from 'picomatch';
import { findUnusableReason } from './unusable-scripts.ts';

/** For each role, the names that projects give its script, best first. */
const CANDIDATES = {
  format: ['format:check', 'format-check', 'fmt:check', 'check:format', 'prettier:check', 'format', 'fmt'],
  lint: ['lint:check', 'lint', 'lint:ci'],
  types: ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types'],
  check: ['check'],
  test: ['test', 'test:ci', 'test:run', 'test:unit'],
};
const FORMATTERS = [
  'format:write',
  'format:fix',
  'format',
  'fmt',
  'fix:format',
  'prettier:write',
  'prettier',
];
const SCRIPT_CALL = /\b(?:npm|pnpm|yarn|node --run|npm-run-all|run-[sp]|concurrently)\b[^;&|]*/g;
const CALLS_ELSEWHERE = /\s(--workspaces?|-ws?|-r|--recursive|--filter|--prefix|workspaces?)\b/;
const WATCHES_OUTSIDE_CI = /\b(vitest(?!.*\brun\b)|(react-scripts|craco) test)(?!\S)/;

type Scripts = Record<string, string>;

export interface ChosenScript {
  role: string;
  script: string;
  /** The script that repairs what this one finds. */
  fixer?: string;
  /** Whether it runs once, instead of watching, only when `CI` is set. */
  needsCi: boolean;
}

/** The scripts of a package that can serve as gates, the roles they cover, and why others cannot. */
export function chooseScripts(scripts: Scripts) {
  const textsOf = (script: string) => [...reach(scripts, script)].map((name) => scripts[name] ?? '');
  const unusableReasonOf = (script: string) => findUnusableReason(textsOf(script));
  const found: ChosenScript[] = [];
  const refusals: string[] = [];

  for (const [role, names] of Object.entries(CANDIDATES)) {
    const present = names.filter((name) => name in scripts);
    const script = present.find((name) => !unusableReasonOf(name));
    if (script) {
      const fixer =
        role === 'format'
          ? FORMATTERS.find((name) => unusableReasonOf(name) === 'rewrites files')
          : undefined;
      found.push({
        role,
        script,
        fixer,
        needsCi: textsOf(script).some((text) => WATCHES_OUTSIDE_CI.test(text)),
      });
    } else if (present[0]) {
      refusals.push(`"${present[0]}" ${unusableReasonOf(present[0])}`);
    }
  }

  // A script that a later gate runs anyway is dropped, unless it brings a repair.
  const chosen = new Set(found);
  for (const gate of found) {
    const isCalled = [...chosen].some(
      (other) => other !== gate && reach(scripts, other.script).has(gate.script),
    );
    if (isCalled && !gate.fixer) chosen.delete(gate);
  }
  return { chosen: [...chosen], roles: found.map(({ role }) => role), refusals };
}

/** A script and all that running it runs: its `pre` and `post` scripts, and those that it calls. */
function reach(scripts: Scripts, script: string): Set<string> {
  const reached = new Set([script]);
  for (const name of reached) {
    const calls = (scripts[name]?.match(SCRIPT_CALL) ?? []).filter((call) => !CALLS_ELSEWHERE.test(call));
    const words = calls.flatMap(
      (call) => call.replace(/\b(npm|pnpm|yarn):/g, '').match(/\w[\w:*.-]*/g) ?? [],
    );
    const isCalled = picomatch(words);
    for (const other of Object.keys(scripts)) {
      if (other === `pre${name}` || other === `post${name}` || isCalled(other)) reached.add(other);
    }
  }
  return reached;
}
