import { appendFileSync } from 'node:fs';
import type { Decision } from '../decision/decision.ts';
import { messageOf } from '../errors.ts';
import { printError } from './print.ts';
import { renderAnnotations, renderJobSummary } from './render/github.ts';

/** Annotates a workflow run and adds to its summary. The runner reads stderr too, which leaves stdout to `--json`. */
export function reportToGithub(decision: Decision): void {
  for (const line of renderAnnotations(decision)) process.stderr.write(`${line}\n`);
  const path = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (path) appendFileSync(path, renderJobSummary(decision));
  } catch (error) {
    printError(`The decision stands, but the job summary was not written: ${messageOf(error)}`);
  }
}
