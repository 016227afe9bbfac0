import type { Decision } from '../decision/decision.ts';

/** The sources whose messages are qgate's own words. A critic's may repeat the prompt or the answer. */
const OWN_WORDS = ['heuristics', 'integrity'];

/** A decision with nothing in it that a person, an agent, a model or a command wrote. */
export function withoutText({ text: _text, ...decision }: Decision): Decision {
  return {
    ...decision,
    task: null,
    checks: decision.checks.map(({ output: _output, ...check }) => check),
    issues: decision.issues.map(({ quote: _quote, fix: _fix, ...issue }) =>
      OWN_WORDS.includes(issue.source) ? issue : { ...issue, message: '' },
    ),
  };
}
