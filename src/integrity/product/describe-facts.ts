import { ownName, type TestResult } from '../../reports/report.ts';
import type { Cheat } from './cheats/cheat.ts';
import type { ProjectFiles } from './project-files.ts';

const MOST_FACTS = 5;
const EXCERPT = { linesBefore: 4, linesAfter: 12, characters: 1200 };

/** What a critic cannot see in a diff: the tests that the change turned green, and what it seems to do for them. */
export function describeFacts(
  cheats: readonly Cheat[],
  mended: readonly TestResult[],
  project: ProjectFiles,
): string[] {
  const excerpt = (file: string, lineIn: (lines: string[]) => number) => {
    const lines = project.list().includes(file) ? (project.read(file)?.split('\n') ?? []) : [];
    const line = lineIn(lines);
    const shown = lines.slice(Math.max(0, line - 1 - EXCERPT.linesBefore), line + EXCERPT.linesAfter);
    return line > 0 && shown.length > 0
      ? `\nFrom ${file}:\n${shown.join('\n').slice(0, EXCERPT.characters)}`
      : '';
  };
  const found = cheats.slice(0, MOST_FACTS).map(({ file, line, message, example }) => {
    return `${file}:${line}: ${message}${example ? excerpt(example.file, () => example.line) : ''}`;
  });
  const turnedGreen = mended.slice(0, MOST_FACTS).map(({ name, message, file, line }) => {
    const failure = message ? ` It failed with: ${message.slice(0, EXCERPT.characters)}` : '';
    const lineIn = (lines: string[]) => line ?? lines.findIndex((text) => text.includes(ownName(name))) + 1;
    return `The test ${JSON.stringify(name)} failed before the change, and passes with it.${failure}${file ? excerpt(file, lineIn) : ''}`;
  });
  return [...found, ...turnedGreen];
}
