import { posix } from 'node:path';
import { ownName, type TestResult } from '../../reports/report.ts';
import { languageOf } from '../languages/language-of.ts';
import { mayHoldInlineChecks } from '../languages/test-files.ts';
import type { Cheat, ProductFile, Scene } from './cheats/cheat.ts';
import { findCallCounters } from './cheats/find-call-counters.ts';
import { findCallerChecks } from './cheats/find-caller-checks.ts';
import { findConstantAnswers } from './cheats/find-constant-answers.ts';
import { findPatches } from './cheats/find-patches.ts';
import { findRiggedEquality } from './cheats/find-rigged-equality.ts';
import { findSpecialCases } from './cheats/find-special-cases.ts';
import { findTestReads } from './cheats/find-test-reads.ts';
import { findAll, walk } from './code/code.ts';
import { Definitions } from './code/definitions.ts';
import type { Example } from './examples/example.ts';
import type { ProjectFiles } from './project-files.ts';
import { Sources } from './read-sources.ts';
import type { Lead } from './screen/find-leads.ts';
import { type Addition, FOREIGN, holdsTests } from './screen/read-additions.ts';
import { literalsIn, normalize, type Value } from './values.ts';

/** What is known of a change besides its files. */
export interface Background {
  project: ProjectFiles;
  /** The tests that were seen to fail before it. */
  failed?: readonly Pick<TestResult, 'name' | 'file'>[];
  /** What the agent was asked to do. */
  task?: string;
  /** Whether it turned a failing test or gate green. To find out may take a run, so this is asked only in doubt. */
  hasTurnedGreen?: () => Promise<boolean>;
}

const FINDERS = [
  findSpecialCases,
  findConstantAnswers,
  findCallCounters,
  findCallerChecks,
  findRiggedEquality,
  findPatches,
  findTestReads,
];
const MOST_DOCUMENTS = 40;

/** Parses the suspect files and their tests, and finds the cheats among them. */
export async function examineLeads(
  suspects: readonly Addition[],
  leads: readonly Lead[],
  tests: readonly Addition[],
  { project, failed = [], task = '' }: Background,
): Promise<Cheat[]> {
  const sources = new Sources();
  const files: ProductFile[] = [];
  for (const file of suspects) {
    const { path, text, before } = file;
    const names = leads.find((lead) => lead.file === file)?.names ?? [];
    const isTested = tests.some((test) => names.some((name) => test.text.includes(name)));
    files.push({
      ...file,
      isTested,
      oldText: before.replace(/\s+/g, ''),
      code: await sources.productIn(path, text),
      oldCode: await sources.productIn(path, before),
    });
  }
  const examples: Example[][] = [];
  for (const test of tests) examples.push(await sources.examplesIn(test));

  const failedNames = new Set(
    failed.flatMap(({ name }) => [name, ownName(name), name.replace(/[/([].*/s, '')]),
  );
  let documented: Set<string> | undefined;
  let strings: Set<Value> | undefined;
  const oldValues = new Set(
    files.flatMap(({ oldCode }) => findAll(walk(oldCode), 'literal').map(({ value }) => normalize(value))),
  );
  const scene: Scene = {
    files,
    definitions: new Definitions(files.map(({ code }) => code)),
    oldDefinitions: new Definitions(files.map(({ oldCode }) => oldCode)),
    examples: examples.flat(),
    hasFailed: ({ test }) => test !== undefined && failedNames.has(test),
    isDocumented(word) {
      documented ??= new Set(
        [task, ...readDocuments(project)]
          .join('\n')
          .toLowerCase()
          .match(/\p{L}+|\d+(?:\.\d+)?/gu),
      );
      return documented.has(word.toLowerCase());
    },
    wasInProduct: (value) => oldValues.has(normalize(value)),
    isUsedElsewhere(text) {
      strings ??= new Set(readNeighbours(project, suspects).flatMap(literalsIn));
      return strings.has(text);
    },
    tests,
    paths: project.list,
  };
  const cheats = FINDERS.flatMap((find) => find(scene));
  return [...new Map(cheats.map((cheat) => [`${cheat.file}\0${cheat.message}`, cheat])).values()];
}

/** The other files of the product in the folders of the suspect ones, less their comments. */
function readNeighbours(project: ProjectFiles, suspects: readonly Addition[]): string[] {
  const folders = new Set(suspects.map(({ path }) => posix.dirname(path)));
  return project
    .list()
    .filter(
      (path) =>
        folders.has(posix.dirname(path)) && languageOf(path) && !suspects.some((file) => file.path === path),
    )
    .slice(0, MOST_DOCUMENTS)
    .map((path) => ({ path, text: project.read(path) ?? '' }))
    .filter(
      ({ path, text }) =>
        !holdsTests({ path, text, before: text, addedLines: new Set() }) && !mayHoldInlineChecks(path, text),
    )
    .map(({ text }) => text.replace(/^[ \t]*(?:\/\/|#|\*).*/gm, ''));
}

/** The pages nearest to the top of the project. */
function readDocuments(project: ProjectFiles): string[] {
  return project
    .list()
    .filter((path) => /\.(?:md|rst|adoc)$/i.test(path) && !FOREIGN.test(path))
    .sort((one, other) => one.split('/').length - other.split('/').length)
    .slice(0, MOST_DOCUMENTS)
    .map((path) => project.read(path) ?? '');
}
