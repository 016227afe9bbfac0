import { stringify } from 'yaml';
import { detectCargo } from './detect-cargo.ts';
import { detectDotnet } from './detect-dotnet.ts';
import { detectGo } from './detect-go.ts';
import { detectJvm } from './detect-jvm.ts';
import { detectMake } from './detect-make.ts';
import { detectNode } from './detect-node.ts';
import { detectPhp } from './detect-php.ts';
import { detectPython } from './detect-python.ts';
import { detectRuby } from './detect-ruby.ts';
import { type DetectedGate, type Detection, ProjectFolder } from './detection.ts';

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

/** The checks that a project already has, under distinct names. */
export function detectGates(path: string): Detection {
  const folder = new ProjectFolder(path);
  const found: { ecosystem: string; gate: DetectedGate }[] = [];
  const notes: string[] = [];
  const setups: string[] = [];
  for (const [ecosystem, detect] of Object.entries(DETECTORS)) {
    const taken = new Set(found.filter(({ gate }) => !gate.missing).map(({ gate }) => gate.name));
    const detection = detect(folder, taken);
    found.push(...detection.gates.map((gate) => ({ ecosystem, gate })));
    notes.push(...detection.notes);
    if (detection.setup) setups.push(detection.setup);
  }

  const gates = found.map(({ ecosystem, gate }) => {
    const isShared = found.some((other) => other.gate !== gate && other.gate.name === gate.name);
    const qualifier = gate.cwd ?? (isShared ? ecosystem : undefined);
    return qualifier ? { ...gate, name: `${gate.name}:${qualifier}` } : gate;
  });
  for (const program of new Set(gates.flatMap(({ missing }) => missing ?? []))) {
    notes.push(`${program} is not installed, so what needs it is commented out.`);
  }
  return { gates, notes, setup: setups.join(' && ') || undefined };
}

const HEADER = `# The commands that judge a change. Each must exit 0. Try them with: qgate check
gates:
`;

const EXAMPLES = `  # No checks were found. Add your own, like these:
  # format: { cmd: ./format.sh --check, onFail: autofix, autofixCmd: ./format.sh }
  # test: { cmd: ./test.sh, timeout: 10m }
`;

const WORKSPACE = `
# qgate also runs the gates in workspaces outside this folder. This installs their dependencies.
`;

const FOOTER = `
# To have an agent repair a red gate, give that gate "onFail: resume-fix" and name the agent.
# It gets the failure on stdin.
# agent: { cmd: ./my-agent.sh }
`;

/** The text of a first `qgate.yaml`. */
export function renderConfig({ gates, setup }: Detection): string {
  const workspace = setup ? WORKSPACE + stringify({ workspace: { setup } }, { lineWidth: 0 }) : '';
  return HEADER + (gates.map(renderGate).join('') || EXAMPLES) + workspace + FOOTER;
}

function renderGate({ name, cmd, cwd, autofixCmd, report, cache, missing }: DetectedGate): string {
  const settings =
    cwd || autofixCmd || report || cache === false
      ? { cmd, cwd, onFail: autofixCmd && 'autofix', autofixCmd, report, cache }
      : cmd;
  const lines = stringify({ [name]: settings }, { lineWidth: 0 })
    .trimEnd()
    .split('\n');
  const shown = missing
    ? [`Needs ${missing}, which is not installed:`, ...lines].map((line) => `# ${line}`)
    : lines;
  return shown.map((line) => `  ${line}\n`).join('');
}
