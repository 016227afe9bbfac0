import { check } from '../workflows/check/check.ts';
import { isInActions, type OutputOptions } from './print.ts';
import { printDecision, withCaller } from './report-decision.ts';

export interface CheckFlags extends OutputOptions {
  fix?: boolean;
  only?: string[];
  cache?: boolean;
  since?: string;
}

export async function reportCheck(flags: CheckFlags): Promise<void> {
  const { fix = false, only = [], cache = true, since } = flags;
  const decision = await withCaller((caller) => check({ ...caller, fix, only, cache, since }));
  printDecision(decision, flags);
  if (isInActions()) (await import('./render/github.ts')).reportToGithub(decision);
}
