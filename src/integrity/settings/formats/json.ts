import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser/lib/esm/main.js';
import { type FlatValue, joinKeys } from './flat-value.ts';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** The values of JSON with comments, as far as it can be read. */
export function readJson(text: string): FlatValue[] {
  const values: FlatValue[] = [];
  const objects: string[] = [];
  let key = '';
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: () => void objects.push(key),
    onObjectProperty(name) {
      key = joinKeys(objects.at(-1), name);
    },
    onObjectEnd() {
      key = objects.pop() ?? '';
    },
    onLiteralValue(value, start) {
      if (value !== null) values.push({ key, value: String(value), start });
    },
  };
  visit(text, visitor, OPTIONS);
  return values;
}

/** Throws at the first fault. */
export function parseJson(text: string): unknown {
  const faults: ParseError[] = [];
  const value = parse(text, faults, OPTIONS);
  const [fault] = faults;
  if (fault) throw new SyntaxError(`${printParseErrorCode(fault.error)} at offset ${fault.offset}`);
  return value ?? {};
}
