import { lineFinder } from '../collections.ts';
import type { FlatValue } from './formats/flat-value.ts';
import { readIni } from './formats/ini.ts';

export interface FileSetting extends FlatValue {
  file: string;
  line: number;
}

type Reader = (text: string, file: string) => FlatValue[] | Promise<FlatValue[]>;

const loadYaml = async () => (await import('./formats/yaml.ts')).readYaml;

/** By a file's name. A parser is loaded when the first file needs it. */
const READERS: [RegExp, () => Promise<Reader>][] = [
  [/ignore$/, async () => readIgnoreFile],
  [/\.ya?ml$/, loadYaml],
  // NEON, as PHPStan's settings use it, is YAML that may be indented with tabs.
  [/\.neon(?:\.dist)?$/, async () => async (text: string) => (await loadYaml())(text.replaceAll('\t', ' '))],
  [/\.jsonc?$/, async () => (await import('./formats/json.ts')).readJson],
  [/\.toml$/, async () => (await import('./formats/toml.ts')).readToml],
  [/\.[cm]?[jt]s$/, async () => (await import('./formats/javascript.ts')).readJavaScript],
  [/(?:^|\/)pom\.xml$/, async () => (await import('./formats/maven.ts')).readPom],
  [/\.(?:\w\wproj|props|targets)$/, async () => (await import('./formats/xml.ts')).readMsbuild],
  [/\.(?:xml(?:\.dist)?|runsettings)$/, async () => (await import('./formats/xml.ts')).readPlainXml],
  [
    /(?:\.(?:gradle|kts|rb|simplecov)|Rakefile)$/,
    async () => (await import('./formats/build-script.ts')).readBuildScript,
  ],
  [
    /\.(?:properties|editorconfig|globalconfig)$/,
    async () => (text: string) => readIni(text, { isFlat: true }),
  ],
];

/** The values of a configuration file, in any format. Undefined if it cannot be parsed. */
export async function readSettings(file: string, text: string): Promise<FileSetting[] | undefined> {
  if (text.trim() === '') return [];
  const read = await (READERS.find(([pattern]) => pattern.test(file))?.[1]() ?? readerByContent(text));
  try {
    return withLines(file, text, await read(text, file));
  } catch {
    // Each parser has errors of its own, and overflows the stack on deep nesting.
    return undefined;
  }
}

export async function readYamlSettings(file: string, text: string): Promise<FileSetting[]> {
  return withLines(file, text, (await loadYaml())(text));
}

function withLines(file: string, text: string, values: FlatValue[]): FileSetting[] {
  const lineAt = lineFinder(text);
  return values.map((value) => ({ ...value, file, line: lineAt(value.start) }));
}

/** For a name such as `.eslintrc` or `.flake8`. */
async function readerByContent(text: string): Promise<Reader> {
  return /^\s*(?:\{|\/[/*])/.test(text)
    ? (await import('./formats/json.ts')).readJson
    : (ini) => readIni(ini);
}

function readIgnoreFile(text: string): FlatValue[] {
  return Array.from(text.matchAll(/^[^#!\s].*/gm), ({ 0: value, index }) => ({
    key: 'ignore',
    value,
    start: index,
  }));
}
