import { isRecord } from '../../util/collections.ts';
import { type Fields, fieldsOf, numberOf } from '../json.ts';
import { type CoverageReport, type Report, unknownFormat } from '../report.ts';
import { childrenNamed, detached, type XmlReader } from '../xml.ts';

export function isLcov(text: string): boolean {
  return /^(?:TN|SF):(?! )/m.test(text);
}

export function readLcov(text: string): Report {
  const coverage = new LineCoverage();
  let file: string | undefined;
  let isComplete = false;
  for (const [untrimmed] of text.matchAll(/[^\r\n]+/g)) {
    const line = untrimmed.trim();
    if (line === 'end_of_record') {
      file = undefined;
      isComplete = true;
    } else if (line.startsWith('SF:')) {
      if (file !== undefined)
        throw new Error(`it is truncated: the record of ${file} has no end_of_record. Write it again`);
      file = line.slice(3);
      isComplete = false;
    } else if (line.startsWith('TN:')) {
      isComplete = false;
    } else if (line.startsWith('DA:') && file !== undefined) {
      const [number, hits] = line.slice(3).split(',');
      if (hits) coverage.add(file, Number(number), Number(hits));
    }
  }
  if (!isComplete) throw new Error('it is truncated: its last record has no end_of_record. Write it again');
  return { format: 'lcov', summary: coverage.summary() };
}

export function coberturaReader(): XmlReader {
  const coverage = new LineCoverage();
  return {
    take(element) {
      if (element.name !== 'class') return false;
      const file = detached(element.attributes.filename ?? element.attributes.name ?? '');
      // The lines under `methods` are copies of these.
      const lines = childrenNamed(element, 'lines').flatMap((list) => childrenNamed(list, 'line'));
      for (const { attributes } of lines)
        coverage.add(file, Number(attributes.number), Number(attributes.hits ?? 0));
      return true;
    },
    finish(root) {
      // Clover's root is `coverage` too.
      if (childrenNamed(root, 'project').length > 0) throw unknownFormat();
      return { format: 'cobertura', summary: coverage.summary() };
    },
  };
}

export function isIstanbul(data: unknown): data is Fields {
  const entries = isRecord(data) ? Object.values(data) : [];
  return entries.length > 0 && entries.every((entry) => numberOf(linesOf(entry).covered) !== undefined);
}

export function readIstanbul({ total: _header, ...files }: Fields): Report {
  const lines = Object.values(files).map(linesOf);
  const sum = (key: string) => lines.reduce((sum, counts) => sum + (numberOf(counts[key]) ?? 0), 0);
  return { format: 'istanbul', summary: { linesCovered: sum('covered'), linesTotal: sum('total') } };
}

function linesOf(entry: unknown): Fields {
  return fieldsOf(fieldsOf(entry).lines);
}

/** Counts each line of each file once, however many records hold it. It is covered if any of them hit it. */
class LineCoverage {
  readonly #files = new Map<string, { hit: number[]; missed: number[] }>();

  add(file: string, line: number, hits: number): void {
    if (!Number.isInteger(line) || Number.isNaN(hits)) {
      throw new Error(`a line of ${file} has no number, or no count of hits`);
    }
    const lines = this.#files.get(file) ?? { hit: [], missed: [] };
    (hits > 0 ? lines.hit : lines.missed).push(line);
    this.#files.set(file, lines);
  }

  summary(): CoverageReport['summary'] {
    const summary = { linesCovered: 0, linesTotal: 0 };
    for (const { hit, missed } of this.#files.values()) {
      const lines = new Set(hit);
      summary.linesCovered += lines.size;
      for (const line of missed) lines.add(line);
      summary.linesTotal += lines.size;
    }
    return summary;
  }
}
