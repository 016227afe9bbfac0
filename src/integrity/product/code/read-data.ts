import { isRecord } from '../../../util/collections.ts';
import { LITERAL, readLiteral, type Value } from '../values.ts';
import { type Code, linkParents, type Shape } from './code.ts';

const DEEPEST = 30;
const BETWEEN_CELLS = /\s*(?:=>|->|[,;|\t=]|:\s)\s*/;

/** Reads JSON as the lists and pairs that it holds, and any other text as a list of rows, one for each line. */
export function readData(text: string): Code {
  const lines = text.split('\n');
  const rows = () => lines.flatMap((line, at) => (line.trim() ? readRow(line, at + 1) : []));
  return linkParents(readJson(text, 1) ?? { kind: 'list', parts: rows(), line: 1, text });
}

export function readRow(text: string, line: number): Code {
  const json = readJson(text, line);
  if (json) return json;
  const quoted = /["']/.test(text) ? text.match(LITERAL) : null;
  const cells = quoted && quoted.length > 1 ? quoted : text.trim().split(BETWEEN_CELLS);
  const parts = cells.map((cell): Code => ({ kind: 'literal', value: readCell(cell), line, text: cell }));
  return { kind: 'list', parts, line, text };
}

function readCell(cell: string): Value {
  return cell.match(LITERAL)?.[0] === cell && !/^\d+[a-z]/i.test(cell) ? readLiteral(cell) : cell;
}

function readJson(text: string, firstLine: number): Code | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return undefined;
  }
  // `JSON.parse` keeps no places. Each list and object opens with the next bracket that is outside a string.
  let line = firstLine;
  const openings = Array.from(text.matchAll(/"(?:[^"\\]|\\.)*"|[[{\n]/g), ([token]) => token).flatMap(
    (token) => {
      if (token === '\n') line++;
      return token === '[' || token === '{' ? line : [];
    },
  );
  let opened = 0;
  const read = (value: unknown, outerLine: number, depth: number): Code => {
    const line = typeof value === 'object' && value !== null ? (openings[opened++] ?? outerLine) : outerLine;
    const make = (shape: Shape): Code => ({ ...shape, line, text: '' });
    const inner = (each: unknown) => read(depth < DEEPEST ? each : null, line, depth + 1);
    if (Array.isArray(value)) return make({ kind: 'list', parts: value.map(inner) });
    if (!isRecord(value)) return make({ kind: 'literal', value: value as Value });
    const parts = Object.entries(value).map(([key, each]) =>
      make({
        kind: 'pair',
        key: inner(key),
        value: inner(each),
        isLabel: depth > 0 && /^[a-z_]+$/i.test(key),
      }),
    );
    return make({ kind: 'list', parts });
  };
  return read(data, firstLine, 0);
}
