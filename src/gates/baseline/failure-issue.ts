import type { Issue } from '../../decision/decision.ts';
import type { ProjectGate } from '../project-gate.ts';
import type { Failure } from './assess.ts';

const LONGEST_TEXT = 300;

/**
 * What a request says of a failure or, without one, of a gate that is red and lists none. A person's answer finds
 * its failure again by this file and message, so the message holds nothing that differs from run to run.
 */
export function issueOfFailure({ name }: ProjectGate, failure?: Failure): Issue {
  const gate = `gate ${JSON.stringify(name)}`;
  const { file, line } = failure ?? {};
  const issue = (rule: string, message: string): Issue => ({
    source: 'gates',
    rule,
    severity: 'major',
    message,
    ...(file && { file, line }),
  });
  if (!failure) return issue('red-gate', `The ${gate} is red, and no report says why.`);
  if ('status' in failure)
    return issue(
      'failing-test',
      `The test ${JSON.stringify(failure.name.slice(0, LONGEST_TEXT))} fails in the ${gate}.`,
    );
  const text = [failure.rule, failure.message].filter(Boolean).join(': ');
  return issue('failing-finding', `The ${gate} reports ${JSON.stringify(text.slice(0, LONGEST_TEXT))}.`);
}

export function identityOf({ file, message }: Issue): string {
  return `${file}\0${message}`;
}
