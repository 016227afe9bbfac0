import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { parseDuration } from '../../config/duration.ts';
import { programExists } from '../../process/environment.ts';
import { about, type Diagnosis, type DiagnosisDetail } from '../../workflows/setup/diagnosis.ts';
import { HOST_MARGIN_MS, type Installation } from '../host.ts';
import { findEntries, type HookEntry } from './hook-entries.ts';
import { readSettingsWithHooks, type SettingsDialect } from './read-settings.ts';

export function diagnoseHooks(dialect: SettingsDialect, installation: Installation): Diagnosis[] {
  const { folder } = installation;
  const path = dialect.pathIn(folder);
  const text = readSettingsWithHooks(path, dialect);
  const entries = text ? findEntries(text, dialect.host) : [];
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
  for (const event of [...dialect.earlyEvents, dialect.stopEvent]) {
    const { length } = entries.filter((entry) => entry.event === event);
    if (length === 0) yield { status: 'problem', finding: `The ${event} hook is missing.` };
    if (length > 1) yield { status: 'problem', finding: `The ${event} hook is there ${length} times.` };
  }

  const missing = entries.flatMap(({ command }) =>
    command.qgate.filter((word, index) => {
      if (isAbsolute(word)) return !existsSync(word);
      return index === 0 && /^[\w.-]+$/.test(word) && !programExists(word, '.');
    }),
  );
  for (const word of new Set(missing)) {
    yield { status: 'problem', finding: `The hooks run ${word}, which does not exist.` };
  }

  const stop = entries.find(({ event }) => event === dialect.stopEvent);
  if (stop) yield* findTimeoutProblems(dialect, stop, installation.deadlineMs);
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
