import { checkOf, failedCheck, passedCheck } from '../decision/checks.ts';
import type { Check, Issue, Language, Severity } from '../decision/decision.ts';
import { QualityGate } from '../score/quality-gate.ts';
import type { Context } from './context.ts';
import { checkDemands } from './demands/check-demands.ts';
import { brokenFence, brokenJson, brokenJsonBlock } from './heuristics/broken-format.ts';
import { cutOff, unfinished } from './heuristics/cut-off.ts';
import { type Finding, type ParsedAnswer, readAnswer } from './heuristics/heuristic.ts';
import { looping, repetitive } from './heuristics/looping.ts';
import { empty, placeholder, refusal } from './heuristics/no-content.ts';

interface PromptAndAnswer extends Context {
  prompt: string;
  answer: string;
  language: Language;
  /** The answer tells of a change to files. What the prompt demands is then demanded of those. */
  reportsWork?: boolean;
}

const HEURISTICS = [
  empty,
  looping,
  cutOff,
  brokenJson,
  repetitive,
  unfinished,
  brokenFence,
  brokenJsonBlock,
  placeholder,
  refusal,
];

/** Only a critical issue takes an answer under the threshold of any preset. */
const SCORES: Record<Severity, number> = { critical: 0, major: 0.75, minor: 0.85 };

const gate = new QualityGate<ParsedAnswer, PromptAndAnswer>({ aggregate: 'min' });
for (const { name, severity, wording, finds } of HEURISTICS) {
  gate.register({
    name,
    fn: (answer, { prompt, language }) =>
      finds(answer, prompt)
        ? { pass: false, score: SCORES[severity], reason: wording[language].message }
        : { pass: true, score: 1 },
  });
}

/** Finds the faults that need no model. The score, from 0 to 100, is that of the worst one. */
export async function runHeuristics(
  turn: PromptAndAnswer,
): Promise<{ checks: Check[]; issues: Issue[]; score: number }> {
  const { language } = turn;
  const answer = readAnswer(turn.answer);
  const result = await gate.check(answer, turn);
  const checks = result.checks.map(checkOf);
  const issues: Issue[] = HEURISTICS.filter((_, index) => checks[index]?.status === 'fail').map(
    ({ name, severity, wording }) => ({ source: 'heuristics', rule: name, severity, ...wording[language] }),
  );
  // An answer that is empty or cut off misses its demands for that reason alone.
  const isBroken = issues.some(({ severity }) => severity === 'critical');
  // A demand can be misread, and a figure can be derived, so none of these faults is certain enough to block.
  for (const { name, fault, quote } of isBroken ? [] : await compareWithTurn(answer, turn)) {
    checks.push(
      fault ? { ...failedCheck(name, fault[language].message), score: SCORES.major } : passedCheck(name),
    );
    if (fault)
      issues.push({
        source: 'heuristics',
        rule: name,
        severity: 'major',
        ...fault[language],
        ...(quote && { quote }),
      });
  }
  const score = Math.min(result.score, ...issues.map(({ severity }) => SCORES[severity]));
  return { checks, issues, score: Math.round(score * 100) };
}

async function compareWithTurn(answer: ParsedAnswer, turn: PromptAndAnswer): Promise<Finding[]> {
  const { prompt, sources, history, reportsWork } = turn;
  const demands = reportsWork ? [] : await checkDemands(answer, prompt, history);
  if (!sources) return demands;
  const { checkGrounding } = await import('./grounding/check-grounding.ts');
  return [...demands, ...checkGrounding(answer, prompt, sources, history)];
}
