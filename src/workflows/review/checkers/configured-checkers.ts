import { parseJson } from '../../../config/parse-json.ts';
import type { CheckerEntry } from '../../../config/schema/review-checkers.ts';
import { ConfigError, messageOf } from '../../../errors.ts';
import { prepareGates } from '../../../gates/project-gate.ts';
import { locateModule, readSchema } from '../../../pipeline/checker-files.ts';
import type { Job } from '../../../pipeline/job.ts';
import { describeEnding } from '../../../process/describe.ts';
import { isDryRun } from '../../../process/environment.ts';
import { usefulEnd } from '../../../process/plain-text.ts';
import { type Command, runCommand } from '../../../process/run-command.ts';
import type { ReviewChecker } from '../../../review/checkers/answer-checker.ts';
import { createJsonSchemaChecker } from '../../../review/checkers/json-schema.ts';
import { createLanguageChecker } from '../../../review/checkers/language.ts';
import { createLengthChecker } from '../../../review/checkers/length.ts';
import { createPatternChecker } from '../../../review/checkers/pattern.ts';
import { createSecretsChecker } from '../../../review/checkers/secrets.ts';

export const DEFAULT_TIMEOUT_MS = 60_000;
/** From here up, a shell says that a command could not be run, or that a signal ended it. */
const FIRST_SHELL_CODE = 126;

/** A schema is read and compiled once, however many answers a batch, a server or a reviewer is given. */
const made = new WeakMap<CheckerEntry, ReviewChecker>();

/** The checkers of one entry. One that cannot be made throws when it is called, so the others still run. */
export async function configuredCheckers(
  entry: CheckerEntry,
  job: Job,
  finished: AbortSignal,
): Promise<ReviewChecker[]> {
  try {
    const ready = made.get(entry) ?? readyChecker(entry, job);
    if (!ready) return await programCheckers(entry, job, finished);
    made.set(entry, ready);
    return [ready];
  } catch (error) {
    return [{ name: entry.name ?? entry.gate ?? entry.use, fn: () => Promise.reject(error) }];
  }
}

function readyChecker(entry: CheckerEntry, job: Job): ReviewChecker | undefined {
  const { use, schema, language = '' } = entry;
  if (schema !== undefined)
    return createJsonSchemaChecker({
      ...entry,
      schema: typeof schema === 'string' ? loadSchema(job, schema) : schema,
    });
  if (use === 'pattern') return createPatternChecker(entry);
  if (use === 'length') return createLengthChecker(entry);
  if (use === 'language') return createLanguageChecker({ ...entry, language });
  return use === 'secrets' ? createSecretsChecker(entry) : undefined;
}

function loadSchema(job: Job, path: string): object {
  const text = readSchema(job, path);
  try {
    return parseJson(text.replace(/^\uFEFF/, '')) as object;
  } catch (cause) {
    throw new ConfigError(`${path} cannot be read: ${messageOf(cause)}`, { cause });
  }
}

async function programCheckers(
  entry: CheckerEntry,
  job: Job,
  finished: AbortSignal,
): Promise<ReviewChecker[]> {
  const { use, name, timeout, cmd, gate: gateName } = entry;
  if (job.startsNoProgram) throw new Error('`qgate serve` runs no command or module; use `qgate review`');
  // The person's own command may name a script of the project, which a stranger may have written.
  if (cmd !== undefined || gateName !== undefined) refuseUntrusted(job);
  if (cmd !== undefined) return [commandChecker(name ?? use, cmd, job.project.folder, timeout)];
  if (gateName !== undefined) {
    const named = job.config.gates.filter((gate) => gate.name === gateName);
    const [gate] = prepareGates(job.project, named);
    if (!gate) throw new ConfigError(`there is no gate "${gateName}"; add it under gates`);
    return [commandChecker(name ?? gateName, gate.cmd, gate.cwd, timeout)];
  }

  const { moduleCheckers } = await import('../../score/module-checkers.ts');
  const checkers = await moduleCheckers(locateModule(job, use), {
    loadTimeoutMs: Math.max(timeout ?? 0, DEFAULT_TIMEOUT_MS),
    signal: finished,
    onOutput: (chunk) => job.onProgress?.({ type: 'output', chunk }),
  });
  return checkers.map((checker) => ({
    ...checker,
    name: name ?? checker.name,
    timeout: timeout ?? checker.timeout,
  }));
}

function refuseUntrusted({ project }: Job): void {
  if ('trust' in project && project.trust === 'untrusted')
    throw new ConfigError('this project is not trusted; read its qgate.yaml, then run `qgate trust`');
}

function commandChecker(
  name: string,
  cmd: Command,
  cwd: string,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): ReviewChecker {
  return {
    name,
    timeout: timeoutMs,
    async fn(given, _context, { signal }) {
      if (isDryRun()) throw new Error('this was a dry run');
      const stdin = { text: `${JSON.stringify(given)}\n` };
      const result = await runCommand(cmd, { cwd, timeoutMs, signal, stdin });
      if (result.ending.kind !== 'exited' || result.exitCode >= FIRST_SHELL_CODE)
        throw new Error(`the command ${describeEnding(result)}`);
      return { pass: result.exitCode === 0, reason: usefulEnd(result.output) || describeEnding(result) };
    },
  };
}
