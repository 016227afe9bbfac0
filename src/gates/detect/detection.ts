export interface DetectedGate {
  /** Its role, which is how detectors avoid doubling each other: `format`, `lint`, `types`, `test`… */
  name: string;
  cmd: string;
  cwd?: string;
  autofixCmd?: string;
  /** A program that it needs and that is not installed. */
  missing?: string;
}

export interface Detection {
  gates: DetectedGate[];
  /** What the person should know or do before the gates will run. */
  notes: string[];
}

export const NOTHING: Detection = { gates: [], notes: [] };
