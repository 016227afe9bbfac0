import { posix } from 'node:path';
import { groupBy } from '../../../util/collections.ts';
import { languageOf } from '../../languages/language-of.ts';
import { mayHoldInlineChecks } from '../../languages/test-files.ts';
import type { ProjectFiles } from '../project-files.ts';
import { isDistinctive, isNumeric, literalsIn, normalize, tokensOf, type Value } from '../values.ts';
import { type Lead, stemOf } from './find-leads.ts';
import { type Addition, FOREIGN, holdsTests, isData, isOfTests } from './read-additions.ts';

/** In a large repository, only so much is read, starting with what lies nearest to the change. */
const MOST_READ = { tests: 1500, others: 150, characters: 8_000_000 };
/** A larger file of data holds any small number by chance. */
const LARGEST_NEAR_DATA = 20_000;
const MOST_WORDS = 300;

/**
 * The files whose tests share values with the leads, or exercise a lead that needs none, with the likeliest first; and
 * the leads that they share values with.
 */
export function findTests(
  leads: readonly Lead[],
  project: ProjectFiles,
  changed: ReadonlyMap<string, Addition>,
  failingFiles: readonly string[],
): { tests: Addition[]; sharing: Lead[] } {
  const wanted = new Map(leads.flatMap(({ values }) => values.flatMap(formsOf)));
  const near = anyWordOf(leads.flatMap(({ names }) => names));
  const enough = anyWordOf(leads.flatMap(({ needs, names }) => (needs === 'value' ? [] : names)));
  const rare = anyWordOf(
    [...wanted].flatMap(([form, isRare]) => (isRare ? searchWordOf(form) : [])),
    'i',
  );
  const anyValue = anyWordOf([...wanted.keys()].flatMap(searchWordOf), 'i');
  const data = groupBy(project.list().filter(isData), (path) => posix.basename(path));

  const found: { file: Addition; score: number }[] = [];
  const paths = new Set(nearestFirst(project.list(), leads, failingFiles));
  const allShared = new Set<string>();
  let characters = 0;
  for (const path of paths) {
    if (characters > MOST_READ.characters) break;
    const text = changed.get(path)?.text ?? project.read(path) ?? '';
    const file = changed.get(path) ?? { path, text, before: text, addedLines: new Set<number>() };
    characters += text.length;
    const checks = checksIn(file).replace(/(?<=\d)_(?=\d{3})/g, '');
    const isNear = (isData(path) && text.length < LARGEST_NEAR_DATA) || near.test(checks) || near.test(path);
    if (!isNear && !rare.test(checks)) continue;
    // Data that a test names is the test's, wherever it lies.
    for (const [name] of isData(path) ? [] : checks.matchAll(/(?<![\w.-])[\w.-]+\.\w+(?=['"`])/g))
      for (const named of data.get(name)?.slice(0, 5) ?? []) if (!changed.has(named)) paths.add(named);

    // Most files hold none of the values, and a search for them costs far less than reading each literal.
    const suspectLines = checks.split('\n').filter((line) => anyValue.test(line));
    const forms = formsIn(suspectLines.join('\n'), isData(path));
    const shared = [...forms, ...(isData(path) ? [normalize(text)] : [])].filter((form) => wanted.has(form));
    for (const form of shared) allShared.add(form);
    const rareCount = shared.filter((form) => wanted.get(form)).length;
    const score = rareCount * 3 + (isNear ? shared.length : 0) + Number(enough.test(checks));
    if (score > 0) found.push({ file, score: score * (failingFiles.includes(path) ? 10 : 1) });
  }
  return {
    tests: found.sort((one, other) => other.score - one.score).map(({ file }) => file),
    sharing: leads
      .map((lead) => ({ lead, forms: lead.values.flatMap(formsOf) }))
      .map(({ lead, forms }) => ({
        lead,
        share: forms.filter(([form]) => allShared.has(form)).length / forms.length,
      }))
      .filter(({ share }) => share > 0)
      .sort((one, other) => other.share - one.share)
      .map(({ lead }) => lead),
  };
}

/** How a value may be written in a test, and whether each form is rare enough to count in any file. */
function formsOf(value: Value): [form: string, isRare: boolean][] {
  const isJoined = /^[\w.,:;|/ "'[\]{}()-]+$/.test(String(value)) && !/\p{L} \p{L}/u.test(String(value));
  const pieces = isJoined
    ? tokensOf(value).filter((token) => token.length > 1 || /^\W*\d\W/.test(String(value)))
    : [];
  return [...pieces, value].map((form) => [normalize(form), isDistinctive(form)]);
}

function formsIn(text: string, isUnquoted: boolean): Set<string> {
  const literals = isUnquoted ? [...literalsIn(text), ...text.split(/[\n,;|\t=]|: | ->/)] : literalsIn(text);
  const piecesOf = (value: Value) => [
    ...tokensOf(value).filter(isNumeric),
    ...(String(value).match(/\p{Lu}\p{Ll}{2,}/gu) ?? []),
    ...String(value).split('/').slice(-1),
  ];
  return new Set(literals.flatMap((value) => [value, ...piecesOf(value)].map(normalize)));
}

/** A piece of a value that no escape breaks up. */
function searchWordOf(form: string): string[] {
  const words = form.slice(0, 200).match(/[a-z\d]+(?:\.\d+)?/g) ?? [form];
  return words.sort((one, other) => other.length - one.length).slice(0, 1);
}

/** A search for too many words is slower than what it saves, so it then lets everything pass. */
function anyWordOf(words: readonly string[], flags = ''): RegExp {
  const distinct = new Set(words);
  if (distinct.size > MOST_WORDS) return /./;
  const escaped = [...distinct].map((word) => word.replace(/[^\w\x80-\uffff]/g, '\\$&'));
  return new RegExp(escaped.join('|') || '(?!)', flags);
}

/** The part of a file that may be tests. The lines that a change added to the product must not match themselves. */
function checksIn(file: Addition): string {
  const { path, text, addedLines } = file;
  if (isData(path) || holdsTests(file)) return text;
  if (!mayHoldInlineChecks(path, text)) return '';
  const lines = text.split('\n');
  const firstTest = lines.findIndex((line) => /#\[.*\btest\b|import\.meta\.vitest/.test(line));
  const isCheck = (line: string, at: number) =>
    (firstTest >= 0 && at >= firstTest) ||
    /^\s*(?:\/\/[/!]|>>> )/.test(line) ||
    lines[at - 1]?.includes('>>> ');
  return lines.filter((line, at) => isCheck(line, at) && !addedLines.has(at + 1)).join('\n');
}

/** Tests may lie anywhere, so the nearest of the other files of code are read too. */
function nearestFirst(
  paths: readonly string[],
  leads: readonly Lead[],
  failingFiles: readonly string[],
): string[] {
  const first = new Set([...failingFiles, ...leads.map(({ file }) => file.path)]);
  const stems = new Set(leads.map(({ file }) => stemOf(file.path).toLowerCase()));
  const folders = new Set(leads.flatMap(({ file }) => posix.dirname(file.path).split('/')));
  const nearnessOf = (path: string) => {
    if (first.has(path)) return 1000;
    const segments = path.split('/');
    const subject = segments.pop()?.replace(/^test_|[._-]?(?:[tT]ests?|[sS]pec)?\.\w+$/g, '') ?? '';
    return (stems.has(subject.toLowerCase()) ? 100 : 0) + segments.filter((name) => folders.has(name)).length;
  };
  const ranked = paths
    .filter((path) => !FOREIGN.test(path) && (languageOf(path) || isData(path)))
    .map((path) => ({ path, nearness: nearnessOf(path) }))
    .sort((one, other) => other.nearness - one.nearness);
  const left = { ...MOST_READ };
  return ranked
    .map(({ path }) => path)
    .filter((path) => (isOfTests(path, '') ? left.tests-- > 0 : !isData(path) && left.others-- > 0));
}
