import { isRecord } from '../../util/collections.ts';
import { type Fields, fieldsOf, numberOf } from '../json.ts';
import type { CoverageReport, Report } from '../report.ts';
import { childElements, childrenNamed, type XmlElement } from '../xml.ts';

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

export function readCobertura(root: XmlElement): Report {
  const coverage = new LineCoverage();
  for (const element of classesIn(root)) {
    const file = element.attributes.filename ?? element.attributes.name ?? '';
    // The lines under `methods` are copies of these.
    const lines = childrenNamed(element, 'lines').flatMap((list) => childrenNamed(list, 'line'));
    for (const { attributes } of lines)
      coverage.add(file, Number(attributes.number), Number(attributes.hits ?? 0));
  }
  return { format: 'cobertura', summary: coverage.summary() };
}

function classesIn(element: XmlElement, found: XmlElement[] = []): XmlElement[] {
  if (element.name === 'class') found.push(element);
  else for (const child of childElements(element)) classesIn(child, found);
  return found;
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
