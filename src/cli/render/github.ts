import { appendFileSync } from 'node:fs';
import type { Check, Decision } from '../../decision/decision.ts';
import { withoutRepeats } from '../../decision/show-issues.ts';
import { messageOf } from '../../errors.ts';
import { plainText } from '../../process/plain-text.ts';
import { escapeForActions, printError } from '../print.ts';
import { renderDecision } from './decision.ts';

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

/** GitHub drops a summary of more than 1 MiB. */
const SUMMARY_CHARACTERS = 100_000;

interface Annotation {
  title: string;
  message: string;
  file?: string;
  line?: number;
}

/** Workflow commands for a decision. GitHub shows only the first few, so the outcome leads. */
function renderAnnotations({ outcome, reason, enforced, checks, issues }: Decision): string[] {
  const isRed = enforced && outcome !== 'pass' && outcome !== 'suggest';
  const annotations: Annotation[] = [
    ...(outcome === 'pass' ? [] : [{ title: `qgate: ${outcome}`, message: reason }]),
    ...withoutRepeats(issues).map(({ source, message, file, line }) => ({
      title: source,
      message,
      file,
      line,
    })),
    ...checks.filter(({ status }) => status === 'fail').flatMap(annotateFailure),
  ];
  return annotations.map(({ message, ...properties }) => {
    const pairs = Object.entries(properties)
      .filter(([, value]) => value)
      .map(([key, value]) => `${key}=${encode(String(value), /[%\n:,]/g)}`);
    return `::${isRed ? 'error' : 'warning'} ${pairs.join(',')}::${encode(message, /[%\n]/g)}`;
  });
}

/** The decision as the terminal shows it, inside a fence that nothing in it can close. */
function renderJobSummary(decision: Decision): string {
  const lines = renderDecision(decision, (text) => plainText(text));
  const body = lines.join('\n').slice(-SUMMARY_CHARACTERS);
  const longestRun = (body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `### qgate: ${decision.outcome}\n\n${fence}text\n${body}\n${fence}\n`;
}

/** An annotation for each failure, and one with the whole output if that has other lines too. */
function annotateFailure({ name: title, reason, output = '', failures = [] }: Check): Annotation[] {
  const hasOtherLines = failures.length < output.split('\n').length;
  return [
    ...failures.map((failure) => ({ title, ...failure })),
    ...(hasOtherLines ? [{ title, message: `${reason}\n${output}`.trimEnd() }] : []),
  ];
}

function encode(text: string, special: RegExp): string {
  return escapeForActions(plainText(text)).replace(special, encodeURIComponent);
}
