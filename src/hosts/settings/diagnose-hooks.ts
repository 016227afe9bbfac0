import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { parseDuration } from '../../config/duration.ts';
import { programExists } from '../../process/environment.ts';
import { about, type Diagnosis, type DiagnosisDetail } from '../../workflows/setup/diagnosis.ts';
import { HOST_MARGIN_MS, type Installation } from '../host.ts';
import { neededFallbackPath } from './fallback.ts';
import type { HookEntry } from './hook-entries.ts';
import { launcherFor, launcherPath, readLauncher, usesLauncher } from './launcher.ts';
import { eventsOf, readEntries, type SettingsDialect } from './read-settings.ts';

export function diagnoseHooks(dialect: SettingsDialect, installation: Installation): Diagnosis[] {
  const { folder } = installation;
  const path = dialect.pathIn(folder);
  const entries = readEntries(path, dialect).filter(({ command }) => !command.flags.includes('--fallback'));
  if (entries.length === 0) return [];

  const cure = `Run \`qgate init --host ${dialect.host}${folder === null ? ' --global' : ''}\`.`;
  return about(dialect.host, [
    { status: 'ok', finding: `Hooks are installed in ${path}.` },
    ...[...findHookProblems(dialect, installation, entries)].map((flaw) => ({ ...flaw, cure })),
    ...(dialect.diagnoseHost?.(folder) ?? []),
  ]);
}

function* findHookProblems(
  dialect: SettingsDialect,
  installation: Installation,
  entries: HookEntry[],
): Generator<DiagnosisDetail> {
  // What 0.1.0 installed has neither the flag nor the events of tools and subagents, and still works.
  const isPlain = !entries.some(({ command }) => command.flags.includes('--tools'));
  if (isPlain && dialect.toolEvent) {
    const finding =
      'These hooks see no tool calls or subagents, so a session is judged on every edit in its working tree, whoever made it.';
    yield { status: 'ok', finding };
  }
  for (const event of isPlain ? [...dialect.earlyEvents, dialect.stopEvent] : eventsOf(dialect)) {
    const { length } = entries.filter((entry) => entry.event === event);
    if (length === 0) yield { status: 'problem', finding: `The ${event} hook is missing.` };
    if (length > 1) yield { status: 'problem', finding: `The ${event} hook is there ${length} times.` };
  }

  yield* findProgramProblems(entries);

  const stop = entries.find(({ event }) => event === dialect.stopEvent);
  if (stop) yield* findTimeoutProblems(dialect, stop, installation.deadlineMs);

  const fallback = isPlain ? null : neededFallbackPath(dialect, installation.folder);
  if (fallback && [fallback, dialect.pathIn(null)].every((path) => readEntries(path, dialect).length === 0)) {
    yield { status: 'warning', finding: 'The settings are not committed, so a new worktree has no hooks.' };
  }
}

function* findProgramProblems(entries: HookEntry[]): Generator<DiagnosisDetail> {
  const programs = entries.map(({ command }) => command.qgate).filter((words) => !usesLauncher(words));
  if (programs.length < entries.length) {
    const launcher = readLauncher();
    if (launcher && launcher.text !== launcherFor(launcher.program)) {
      yield { status: 'warning', finding: `${launcherPath()} is edited, or from another version of qgate.` };
    }
    programs.push(launcher?.program ?? [launcherPath()]);
  }

  const missing = programs.flatMap((words) =>
    words.filter((word, index) => {
      if (isAbsolute(word)) return !existsSync(word);
      return index === 0 && /^[\w.-]+$/.test(word) && !programExists(word, '.');
    }),
  );
  for (const word of new Set(missing)) {
    yield { status: 'problem', finding: `The hooks run ${word}, which does not exist.` };
  }
}

function* findTimeoutProblems(
  dialect: SettingsDialect,
  { command, handler }: HookEntry,
  neededMs: number,
): Generator<DiagnosisDetail> {
  const { defaultTimeoutMs } = dialect.adapter;
  const { timeout } = handler;
  const timeoutMs = typeof timeout === 'number' ? timeout * dialect.timeoutUnitMs : defaultTimeoutMs;
  const deadlineMs = command.deadline ? parseDuration(command.deadline) : defaultTimeoutMs - HOST_MARGIN_MS;
  if (!deadlineMs) {
    yield { status: 'problem', finding: `The deadline ${command.deadline} is not a time.` };
  } else if (timeoutMs <= deadlineMs) {
    const finding = `The host gives up after ${seconds(timeoutMs)}, and qgate only after ${seconds(deadlineMs)}, so a slow turn would pass unnoticed.`;
    yield { status: 'problem', finding };
  } else if (deadlineMs < neededMs) {
    const finding = `The hook's deadline is ${seconds(deadlineMs)}, and the checks may take ${seconds(neededMs)}.`;
    yield { status: 'warning', finding };
  }
}

function seconds(durationMs: number): string {
  return `${Math.ceil(durationMs / 1000)}s`;
}
