import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Check, CheckFailure } from '../../decision/decision.ts';
import { tryGit } from '../../git/run-git.ts';
import { plainText, visibleLines, withoutMiddle } from '../../process/plain-text.ts';
import { failuresWithin, type SourceLocation, type Subfailure } from '../../reports/report.ts';
import { groupBy } from '../../util/collections.ts';
import type { Failure } from '../baseline/assess.ts';
import { excerptFailure } from './excerpt-failure.ts';

const MOST_SHOWN = 20;
/** Every red stop keeps its log, and a break in shared code can fail a hundred thousand tests. */
const MOST_LOGGED = 1000;
const MESSAGE_CHARACTERS = 240;
/** The failures that are shown share this, so that one alone keeps its whole diff. */
const ALL_MESSAGES_CHARACTERS = 2400;
/** How compilers and linters print a finding: `file:line: message`, with or without a column. */
const PLACED_LINE = /^([^\s:][^:\n]*):(\d+):(?:\d+:)? (.+)$/gm;
const JVM_FILE = /^[\w$]+\.(?:java|kt|groovy|scala)$/;

interface Folders {
  root: string;
  cwd: string;
}

type Part = Subfailure & { id: string; subject: string };
type Description = Pick<Check, 'output' | 'failures'>;

/** The failing tests and findings of a report, as data and as text. */
export function describeFailures(
  reported: readonly Failure[],
  printed: string,
  folders: Folders,
): Description {
  const leading = partsOfEach(reported.slice(0, MOST_SHOWN));
  // One test with many failures must not crowd out the other tests.
  const shown = leading.flatMap((parts) => parts.slice(0, Math.ceil(MOST_SHOWN / reported.length)));
  const roomForEach = Math.max(MESSAGE_CHARACTERS, ALL_MESSAGES_CHARACTERS / shown.length);
  const described = shown
    .slice(0, MOST_SHOWN)
    .map(({ id, subject, message, detail = message, file, line }) => {
      const place = file
        ? {
            file:
              inPackage(file, id, folders) ?? fromRoot(file, folders) ?? inSources(file, id, folders) ?? file,
            line,
          }
        : {};
      const [first = '', ...rest] = visibleLines(withoutMiddle(detail, roomForEach));
      const heading = oneLine([placeOf(place), subject, first].filter(Boolean).join(': '));
      return {
        failure: { message: oneLine([subject, gistOf(message)].filter(Boolean).join(': ')), ...place },
        text: [heading, ...rest.map((each) => `    ${each}`)].join('\n'),
      };
    });
  const failures = described.map(({ failure }) => failure);
  const more = reported.reduce((count, each) => count + countParts(each), -described.length);
  // Node, and Go before 1.24, report that a file could not be loaded, and only print why.
  const lacksCause = reported.some(
    (each) =>
      'status' in each && (each.message === 'test failed' || (each.status === 'errored' && !each.message)),
  );
  const output = [
    ...described.map(({ text }) => text),
    more > 0 && `and ${more} more`,
    lacksCause && excerptFailure(printed),
  ];
  return { output: output.filter(Boolean).join('\n'), failures };
}

/** The same failures with their whole messages, for the log: a tool that writes a report may print nothing. */
export function spellOutFailures(reported: readonly Failure[]): string {
  const texts = partsOfEach(reported.slice(0, MOST_LOGGED))
    .flat()
    .map(({ subject, message, detail = message, ...location }) => {
      const heading = [placeOf(location), subject].filter(Boolean).join(': ');
      return `${heading}\n${detail.replace(/^/gm, '    ')}\n`;
    });
  const more = reported.length > MOST_LOGGED ? `and ${reported.length - MOST_LOGGED} more\n` : '';
  return plainText(`\nThe failures in the report:\n${texts.join('')}${more}`);
}

/** Classes that inherit a test all fail under one name and at one line, so only the class tells them apart. */
function partsOfEach(failures: readonly Failure[]): Part[][] {
  const keyOf = (failure: Failure) => ('status' in failure ? `${placeOf(failure)}\0${failure.name}` : '');
  const alike = groupBy(failures, keyOf);
  return failures.map((failure) =>
    partsOf(failure, { hasNamesake: alike.get(keyOf(failure))?.length !== 1 }),
  );
}

/** The failures within a test, each once: a loop may report the same one thousands of times. */
function partsOf(failure: Failure, { hasNamesake = false } = {}): Part[] {
  if (!('status' in failure)) return [{ ...failure, subject: failure.rule ?? '' }];
  const { id, name, file = '' } = failure;
  const owner = hasNamesake || JVM_FILE.test(file) ? classOf(id)?.replace(/.*\./, '') : undefined;
  const subject = owner && !name.includes(owner) ? `${owner}.${name}` : name;
  const parts = failuresWithin(failure).map((part) => ({ ...part, id, subject }));
  return [...new Map(parts.map((part) => [`${placeOf(part)}\0${part.message}`, part])).values()];
}

function countParts(failure: Failure): number {
  return 'status' in failure && failure.subfailures?.length ? partsOf(failure).length : 1;
}

function placeOf({ file, line }: SourceLocation): string | undefined {
  return file && `${file}${line ? `:${line}` : ''}`;
}

/** Go names a file without its folder. That is some end of the import path, with which a test's id starts. */
function inPackage(file: string, id: string, folders: Folders): string | undefined {
  if (!/^[^/]+\.go$/.test(file)) return undefined;
  const parts = id.replace(/ > .*/s, '').split('/');
  return parts.map((_, start) => fromRoot([...parts.slice(start), file].join('/'), folders)).find(Boolean);
}

/** The class of a test, with its package or module. */
function classOf(id: string): string | undefined {
  return id
    .split(' > ')
    .slice(0, -1)
    .findLast((part) => /^(?:\w+\.)*[A-Z][\w$]*$/.test(part));
}

/** The JVM names a file without its folder. Of several with that name, the one in the test's package is meant. */
function inSources(file: string, id: string, { root, cwd }: Folders): string | undefined {
  if (!JVM_FILE.test(file)) return undefined;
  const { stdout } = tryGit(
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard', `:(glob)**/${file}`],
    {
      cwd,
      env: { GIT_LITERAL_PATHSPECS: undefined },
    },
  );
  const paths = stdout.toString().split('\0').filter(Boolean);
  const beside = [...(classOf(id)?.split('.').slice(0, -1) ?? []), file].join('/');
  const [path, ...others] = paths.length > 1 ? paths.filter((each) => each.endsWith(`/${beside}`)) : paths;
  return path && others.length === 0 ? fromRoot(path, { root, cwd }) : undefined;
}

/** An excerpt of a command's output, and the failures that it places, for a gate whose report lists none. */
export function describeOutput(whole: string, folders: Folders): Description {
  const output = excerptFailure(whole);
  const failures = [...output.matchAll(PLACED_LINE)].flatMap(
    ([, named = '', line, message = '']): CheckFailure[] => {
      // Other lines have this form too, such as those that start with the time of day.
      const file = fromRoot(named, folders) ?? (/^\S+\.\w+$/.test(named) ? named : undefined);
      return file ? [{ message: gistOf(message), file, line: Number(line) }] : [];
    },
  );
  return { output, ...(failures.length > 0 && { failures: failures.slice(0, MOST_SHOWN) }) };
}

/** A file's path from the project's top, if it exists. A tool names it from the gate's folder, or from the top. */
function fromRoot(file: string, { root, cwd }: Folders): string | undefined {
  const path = [resolve(cwd, file), resolve(root, file)].find((each) => existsSync(each));
  return path && relative(root, path);
}

function gistOf(message: string): string {
  return withoutMiddle(message, MESSAGE_CHARACTERS);
}

function oneLine(text: string): string {
  return plainText(text).replace(/\s+/g, ' ');
}
