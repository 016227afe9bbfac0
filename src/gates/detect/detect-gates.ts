import { detectCargo } from './detect-cargo.ts';
import { detectGo } from './detect-go.ts';
import { detectMake } from './detect-make.ts';
import { detectNode } from './detect-node.ts';
import { detectPython } from './detect-python.ts';
import type { DetectedGate, Detection } from './detection.ts';
import { Folder } from './folder.ts';

/** Make is last, because its targets mostly wrap the tools of the others. */
const DETECTORS = {
  node: detectNode,
  python: detectPython,
  go: detectGo,
  cargo: detectCargo,
  make: detectMake,
};

/** The checks that a project already has, under distinct names. */
export function detectGates(path: string): Detection {
  const folder = new Folder(path);
  const found: { ecosystem: string; gate: DetectedGate }[] = [];
  const notes: string[] = [];
  for (const [ecosystem, detect] of Object.entries(DETECTORS)) {
    const taken = new Set(found.filter(({ gate }) => !gate.missing).map(({ gate }) => gate.name));
    const detection = detect(folder, taken);
    found.push(...detection.gates.map((gate) => ({ ecosystem, gate })));
    notes.push(...detection.notes);
  }

  const gates = found.map(({ ecosystem, gate }) => {
    const isShared = found.some((other) => other.gate !== gate && other.gate.name === gate.name);
    const qualifier = gate.cwd ?? (isShared ? ecosystem : undefined);
    return qualifier ? { ...gate, name: `${gate.name}:${qualifier}` } : gate;
  });
  for (const program of new Set(gates.flatMap(({ missing }) => missing ?? []))) {
    notes.push(`${program} is not installed, so what needs it is commented out.`);
  }
  return { gates, notes };
}
