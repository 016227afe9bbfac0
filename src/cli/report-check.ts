import { check } from '../engine/check.ts';
import type { OutputOptions } from './print.ts';
import { reportDecision } from './report-decision.ts';

export interface CheckFlags extends OutputOptions {
  fix?: boolean;
  only?: string[];
  cache?: boolean;
  since?: string;
}

export function reportCheck(flags: CheckFlags): Promise<void> {
  const { fix = false, only = [], cache = true, since } = flags;
  return reportDecision(flags, (caller) => check({ ...caller, fix, only, cache, since }));
}
