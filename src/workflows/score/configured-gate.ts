import { resolve } from 'node:path';
import type { ScoreConfig } from '../../config/schema/score.ts';
import { ConfigError } from '../../errors.ts';
import { prepareGates } from '../../gates/project-gate.ts';
import { gateChecker } from '../../gates/run/run-gates.ts';
import type { Job } from '../../pipeline/job.ts';
import {
  type Checker,
  createDurationChecker,
  createLintPassChecker,
  createProtagonistChecker,
  createThresholdChecker,
  QualityGate,
} from '../../score/index.ts';
import { moduleCheckers } from './module-checkers.ts';

const MODULE_TIMEOUT_MS = 60_000;

type Entry = ScoreConfig['checkers'][number];

/** The strict gate that a project's `score:` section describes. Abort `finished` when done with it. */
export async function configuredGate(job: Job, finished: AbortSignal): Promise<QualityGate> {
  const { threshold, aggregate, checkers = [] } = job.config.score ?? {};
  const gate = new QualityGate({ threshold, aggregate, strict: true });
  for (const entry of checkers) {
    const { name, weight, tags, required, timeout } = entry;
    const overrides = Object.entries({ name, weight, tags, required, timeout }).filter(
      ([, value]) => value !== undefined,
    );
    for (const checker of await checkersFor(entry, job, finished)) {
      gate.register({ ...checker, ...Object.fromEntries(overrides) });
    }
  }
  return gate;
}

async function checkersFor(entry: Entry, job: Job, signal: AbortSignal): Promise<Checker<never>[]> {
  switch (entry.use) {
    case 'protagonist':
      return [createProtagonistChecker(entry)];
    case 'duration':
      return [createDurationChecker(entry)];
    case 'threshold':
      return [createThresholdChecker(entry as Entry & { field: string; minValue: number })];
    case 'lint':
      return [createLintPassChecker(entry)];
    case 'gate': {
      const named = job.config.gates.filter(({ name }) => name === entry.gate);
      if (named.length === 0)
        throw new ConfigError(`score.checkers names the gate "${entry.gate}". Add it under gates.`);
      return prepareGates(job.project, named).map((gate) => gateChecker(gate));
    }
    default: {
      const checkers = await moduleCheckers(resolve(job.project.folder, entry.use), {
        loadTimeoutMs: Math.max(entry.timeout ?? 0, MODULE_TIMEOUT_MS),
        signal,
        onOutput: (chunk) => job.onProgress?.({ type: 'output', chunk }),
      });
      return checkers.map((checker) => ({ ...checker, timeout: checker.timeout ?? MODULE_TIMEOUT_MS }));
    }
  }
}
