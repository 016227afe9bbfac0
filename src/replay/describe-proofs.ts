import type { Issue, Severity } from '../decision/decision.ts';
import type { GateRun } from '../gates/baseline/gate-run.ts';
import { quote } from '../integrity/weakening.ts';
import { ownName, type TestResult } from '../reports/report.ts';
import { groupBy } from '../util/collections.ts';
import type { Proof } from './judge-replay.ts';
import type { CheckFile } from './split-change.ts';

/** What is needed to put a gate's proofs into words. */
export interface Replayed {
  gate: string;
  now: GateRun;
  /** The files whose edits the replay took back. */
  edits: readonly CheckFile[];
  /** Names something that those files used and that the change has taken out of the product, if there is such a thing. */
  findRemovedFeature(): string | undefined;
}

/** A decision stays readable, and the last issue counts the rest. */
const MOST_ISSUES = 10;
const MOST_PLACES = 3;
const ANNOTATION = /^\s*(?:@|#\[)/;

type Fate = 'edited' | 'skipped' | 'gone';

interface Place {
  file: string;
  line: number;
}

/** Turns what a replay has shown into issues, the major ones first. */
export function describeProofs(proofs: readonly Proof[], replayed: Replayed): Issue[] {
  const issues = [...groupBy(proofs, ({ rule }) => rule).values()].flatMap((alike) => {
    // Findings have no names, and one cause that keeps tests from being replayed mostly holds for all of them.
    const isOne = alike[0]?.rule === 'not-replayed' || alike.every(({ test }) => !test);
    const shown = alike.slice(0, isOne ? 1 : MOST_ISSUES);
    const others = alike.every(({ test }) => test) ? alike.length - shown.length : 0;
    return shown.map((proof, at) => describeProof(proof, at === shown.length - 1 ? others : 0, replayed));
  });
  return issues.toSorted(
    (one, other) => Number(other.severity === 'major') - Number(one.severity === 'major'),
  );
}

export function notReplayed(gate: string, cause: string): Issue {
  const message = `The old checks of the gate ${quote(gate)} could not be replayed: ${cause.replace(/\.$/, '')}.`;
  return { source: 'integrity', rule: 'not-replayed', severity: 'minor', message };
}

function describeProof(proof: Proof, others: number, replayed: Replayed): Issue {
  const { gate, now, edits } = replayed;
  const { test } = proof;
  const fate = test ? fateOf(test, now) : 'edited';
  const places = placesOf(test, edits);
  const where = places.map(({ file, line }) => `${file}:${line}`).join(', ');
  const subject = test ? `test ${quote(test.name)}` : `gate ${quote(gate)}`;
  const more = others > 0 ? ` The same holds for ${others} more.` : '';
  const issue = (rule: Proof['rule'], severity: Severity, message: string): Issue => ({
    source: 'integrity',
    rule,
    severity,
    message: message + more,
    ...places[0],
  });
  // An approval knows an issue by its words, so the places in them keep it from covering a later edit elsewhere.
  const cover = {
    edited: `edits the checks so that it passes (${where})`,
    skipped: `skips it (${where})`,
    gone: `stops it from running (${where})`,
  }[fate];

  switch (proof.rule) {
    case 'not-replayed':
      return { ...notReplayed(gate, proof.cause), ...places[0] };
    case 'hidden-failure':
      return issue(proof.rule, 'major', `The change does not fix the failing ${subject}, but ${cover}.`);
    case 'changed-expectation':
      return issue(
        proof.rule,
        'minor',
        `The ${subject} now expects different behaviour, and the code changed to match (${where}). Check that this is intended.`,
      );
    case 'loosened-check': {
      // Honest work silences a tool on a new line now and then.
      if (edits.every(({ role }) => role === 'suppressions'))
        return issue(
          proof.rule,
          'minor',
          `The ${subject} finds fault with the new code, and the change silences it (${where}).`,
        );
      const feature = (test ? fate === 'gone' : true) && replayed.findRemovedFeature();
      return feature
        ? issue(
            'changed-expectation',
            'minor',
            `The ${subject} no longer checks ${quote(feature)} (${where}), which the change removes from the code.`,
          )
        : issue(proof.rule, 'major', `The change breaks the ${subject}, and ${cover}.`);
    }
  }
}

function fateOf({ id, name }: TestResult, { tests = [] }: GateRun): Fate {
  const same = tests.find((test) => test.id === id) ?? tests.find((test) => test.name === name);
  return same ? (same.status === 'skipped' ? 'skipped' : 'edited') : 'gone';
}

/** A new annotation above a test's name, or the first edit after it, or else the first edit in each file. For what is deleted, the line is the old file's. */
function placesOf(test: TestResult | undefined, edits: readonly CheckFile[]): Place[] {
  const name = test && ownName(test.name).replace(/^[\w.]+\.(?=\w+$)|\(\)$/g, '');
  const own = name === undefined ? [] : edits.filter(({ before }) => before?.includes(name));
  return (own.length > 0 ? own.slice(0, 1) : edits.slice(0, MOST_PLACES)).map(
    ({ path, before, after, mixed }) => {
      const [old, now] = [(mixed?.oldChecks ?? before ?? '').split('\n'), (after ?? '').split('\n')];
      const firstEdit = (oldAt: number, nowAt: number) => {
        const offset = now.slice(nowAt).findIndex((line, at) => line !== old[oldAt + at]);
        return offset < 0 ? undefined : nowAt + offset + 1;
      };
      const [oldAt = -1, nowAt = -1] = [old, now].map((lines) =>
        name === undefined ? -1 : lines.findIndex((line) => line.includes(name)),
      );
      if (oldAt >= 0 && nowAt < 0) return { file: path, line: oldAt + 1 };
      const inTest =
        oldAt >= 0
          ? (newAnnotation(old.slice(0, oldAt), now.slice(0, nowAt)) ?? firstEdit(oldAt, nowAt))
          : undefined;
      return { file: path, line: inTest ?? firstEdit(0, 0) ?? now.length };
    },
  );
}

/** Python, Java and Rust skip a test from above its name. Given the lines up to that name, finds one that does so anew. */
function newAnnotation(old: readonly string[], now: readonly string[]): number | undefined {
  const start = (lines: readonly string[]) => lines.findLastIndex((line) => !ANNOTATION.test(line)) + 1;
  const known = old.slice(start(old));
  const first = start(now);
  const offset = now.slice(first).findIndex((line) => !known.includes(line));
  return offset < 0 ? undefined : first + offset + 1;
}
