import { isRecord } from '../../util/collections.ts';
import { type Fields, fieldsOf, numberOf } from '../json.ts';
import type { Report } from '../report.ts';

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
