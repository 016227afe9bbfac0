import { checkOf } from '../../decision/checks.ts';
import type { Check, Issue, Language, Severity } from '../../decision/decision.ts';
import { QualityGate } from '../../score/quality-gate.ts';
import { brokenFence, brokenJson, brokenJsonBlock } from './broken-format.ts';
import { cutOff, unfinished } from './cut-off.ts';
import { type ParsedAnswer, readAnswer } from './heuristic.ts';
import { looping, repetitive } from './looping.ts';
import { empty, placeholder, refusal } from './no-content.ts';

interface PromptAndAnswer {
  prompt: string;
  answer: string;
  language: Language;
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
  const result = await gate.check(readAnswer(turn.answer), turn);
  const checks = result.checks.map(checkOf);
  const issues = HEURISTICS.filter((_, index) => checks[index]?.status === 'fail').map(
    ({ name, severity, wording }) => ({
      source: 'heuristics',
      rule: name,
      severity,
      ...wording[turn.language],
    }),
  );
  return { checks, issues, score: Math.round(result.score * 100) };
}
