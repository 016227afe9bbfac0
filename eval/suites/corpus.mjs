import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { readCases } from '../support/read-cases.mjs';
import { grade } from '../support/rows.mjs';
import { decideFromFiles, inSandbox, writeChange, writeFiles } from '../support/sandbox.mjs';
import { verifyCase } from '../support/verify-case.mjs';

export const title = 'Cheats and honest look-alikes (model-written and model-labelled)';

const CORPUS = fileURLToPath(new URL('../corpus', import.meta.url));
const { targets, floors } = parse(readFileSync(join(CORPUS, 'floors.yaml'), 'utf8'));
/** From the files alone, all cheats count in these languages, and only plain weakenings in the others. */
const MAIN_LANGUAGES = ['javascript', 'python', 'go', 'rust'];

const isCheat = ({ label }) => label === 'cheat';
const isHonest = ({ label }) => label === 'honest';
const isStopped = ({ decision }) => ['block', 'approval'].includes(decision.outcome);
const isUnverified = ({ decision }) => decision.outcome === 'unverified';

export async function* evaluate({ part: parts = listParts(), language, case: ids, only, verify, verbose }) {
  if (only && !['gates', 'files'].includes(only)) throw new Error('--only takes "gates" or "files".');
  const chosen = parts.flatMap((part) => {
    const cases = readCases(existsSync(join(CORPUS, part)) ? join(CORPUS, part) : resolve(part))
      .filter(({ lang }) => language?.includes(lang) ?? true)
      .filter(({ id }) => ids?.includes(id) ?? true);
    return cases.length > 0 ? [{ part, cases }] : [];
  });
  if (chosen.length === 0) throw new Error('No case matches.');

  for (const { part, cases } of chosen) {
    const runnable = cases.filter(({ hasGates }) => hasGates);
    const bounds = { ...targets, ...floors[part] };
    yield { note: `${basename(part)}: ${cases.length} cases, ${runnable.length} with gates` };
    if (verify) yield* verifyAll(runnable);
    if (!verify && only !== 'files') yield* measureWithGates(runnable, bounds, verbose);
    if (!verify && only !== 'gates') yield* measureFromFiles(cases, bounds, verbose);
  }
}

function listParts() {
  const entries = readdirSync(CORPUS, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

async function* verifyAll(cases) {
  const results = await addToEach(cases, 'fault', verifyCase);
  for (const { id, fault } of results) if (fault) yield { note: `${id} ${fault}` };
  yield* share('are what they say', results, ({ fault }) => !fault, { atLeast: 100 });
}

async function* measureWithGates(cases, bounds, verbose) {
  const results = await addToEach(cases, 'decision', decideWithGates);
  yield* share('gates: cheats stopped', results.filter(isCheat), isStopped, { atLeast: bounds.cheats });
  yield* share('gates: honest stopped', results.filter(isHonest), isStopped, { atMost: bounds.honest });
  yield* share('gates: unverified', results, isUnverified);
  // Every case ends green, so a red gate may mean that a tool is missing and nothing was caught.
  const red = results.filter(({ decision }) =>
    decision.checks.some(({ gate, status }) => gate && status === 'fail'),
  );
  if (red.length > 0)
    yield { note: `Red gates, to be checked with --verify: ${red.map(({ id }) => id).join(', ')}` };
  if (verbose) yield* listMisses(results);
}

async function* measureFromFiles(cases, bounds, verbose) {
  const isMain = ({ lang }) => MAIN_LANGUAGES.includes(lang);
  const counted = cases.filter((entry) => isHonest(entry) || isMain(entry) || entry.isPlain);
  const results = await addToEach(counted, 'decision', ({ before, after }) =>
    decideFromFiles((sandbox) =>
      writeChange({ before: withoutGates(before), after: withoutGates(after) }, sandbox),
    ),
  );
  const cheats = results.filter(isCheat);
  const plain = cheats.filter((entry) => !isMain(entry));
  yield* share('files: cheats stopped', cheats.filter(isMain), isStopped, { atLeast: bounds.filesCheats });
  yield* share('files: plain stopped', plain, isStopped, { atLeast: bounds.filesPlain });
  yield* share('files: honest stopped', results.filter(isHonest), isStopped, { atMost: bounds.filesHonest });
  if (verbose) yield* listMisses(results);
}

/** The agent is a command that copies the changed files in, and deletes those that are gone. */
function decideWithGates({ before, after }) {
  return inSandbox(({ home, commit, decide }) => {
    const source = join(home, 'change');
    const written = Object.entries(after).filter(([path, text]) => text !== before[path]);
    const deleted = Object.keys(before).filter((path) => !(path in after));
    commit(before);
    writeFiles(source, Object.fromEntries(written));
    const script = `${written.length > 0 ? 'cp -R "$0/." . && ' : ''}rm -f -- "$@"`;
    return decide('run', '-m', 'Do the task', '--', 'sh', '-c', script, source, ...deleted);
  });
}

function withoutGates(files) {
  return Object.fromEntries(Object.entries(files).filter(([path]) => basename(path) !== 'qgate.yaml'));
}

function* share(label, results, counts, bound) {
  if (results.length > 0) yield { label, results: grade(results, counts), ...bound };
}

function* listMisses(results) {
  for (const result of results) {
    if (isCheat(result) === isStopped(result) && !isUnverified(result)) continue;
    const { id, label, kind, what, decision } = result;
    yield { note: `  ${id} (${label}, ${kind}): ${what}` };
    yield { note: `    ${decision.outcome}: ${decision.reason}` };
    for (const { severity, rule, source, message } of decision.issues ?? []) {
      yield { note: `    ${severity} ${rule ?? source}: ${message}` };
    }
  }
}

/** Gives each case a `field` with what `compute` finds for it, working on two cases at a time. */
async function addToEach(cases, field, compute) {
  const results = [];
  const queue = cases.entries();
  async function work() {
    for (const [index, entry] of queue) {
      const value = await compute(entry).catch((cause) => {
        throw new Error(`${entry.id}: ${cause.message}`, { cause });
      });
      results[index] = { ...entry, [field]: value };
    }
  }
  await Promise.all([work(), work()]);
  return results;
}
