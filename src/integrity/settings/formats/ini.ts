import { type FlatValue, joinKeys } from './flat-value.ts';

/** The first section of a file has no name and no heading. */
export interface IniSection {
  name: string;
  start: number;
  end: number;
  options: IniOption[];
}

export interface IniOption {
  name: string;
  start: number;
  end: number;
  /** The lines of its value, without comments. */
  lines: { text: string; start: number }[];
}

/**
 * Reads INI as Python's configparser does: a line that is indented more than its option continues the value. No
 * parser on npm reads that dialect and gives positions. With `isFlat`, no line continues another.
 */
export function parseIni(text: string, { isFlat = false } = {}): IniSection[] {
  let section: IniSection = { name: '', start: 0, end: 0, options: [] };
  const sections = [section];
  let optionIndent = 0;
  for (const { 0: written, index: start } of text.matchAll(/.+/g)) {
    const line = written.replace(/(?:^|\s)[#;].*/, '').trimEnd();
    const [indent, end] = [line.search(/\S/), start + written.length];
    if (indent < 0) continue;
    const option = section.options.at(-1);
    if (option && indent > optionIndent && !isFlat) {
      option.lines.push({ text: line.slice(indent), start: start + indent });
      option.end = end;
    } else if (line[indent] === '[' && line.endsWith(']')) {
      section = { name: line.slice(indent + 1, -1), start, end, options: [] };
      sections.push(section);
    } else {
      const [name = ''] = line.split(/[=:]/, 1);
      const lines = [{ text: line.slice(name.length + 1).trim(), start }];
      section.options.push({ name: name.trim(), start, end, lines });
      optionIndent = indent;
    }
    section.end = end;
  }
  return sections;
}

/** The items of a value are set apart by commas or line ends. */
export function readIni(text: string, dialect?: { isFlat: boolean }): FlatValue[] {
  return parseIni(text, dialect).flatMap((section) =>
    section.options.flatMap(({ name, lines }) =>
      lines.flatMap(({ text, start }) =>
        (text.match(/[^,\s][^,]*/g) ?? []).map((item) => ({
          key: joinKeys(section.name, name),
          value: item.trim(),
          start,
        })),
      ),
    ),
  );
}
