import type { CoverageReport } from './report.ts';

/** Counts each line of each file once, however many records hold it. It is covered if any of them hit it. */
export class LineCoverage {
  readonly #files = new Map<string, Map<number, boolean>>();

  add(file: string, line: number, hits: number): void {
    if (!Number.isInteger(line) || Number.isNaN(hits)) {
      throw new Error(`a line of ${file} has no number, or no count of hits`);
    }
    const lines = this.#files.get(file) ?? new Map<number, boolean>();
    this.#files.set(file, lines.set(line, hits > 0 || lines.get(line) === true));
  }

  summary(): CoverageReport['summary'] {
    const lines = [...this.#files.values()].flatMap((file) => [...file.values()]);
    return { linesCovered: lines.filter(Boolean).length, linesTotal: lines.length };
  }
}
