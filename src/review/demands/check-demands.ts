import type { HistoryMessage } from '../context.ts';
import type { Finding, ParsedAnswer } from '../heuristics/heuristic.ts';
import { demandingSentences } from './demanding-sentences.ts';
import { checkItems } from './items.ts';
import { checkJson } from './json.ts';
import { checkLanguage } from './language.ts';
import { checkLength } from './length.ts';

/** One finding for each plain demand of the prompt, or of the last system message where the prompt has none of that kind. */
export async function checkDemands(
  answer: ParsedAnswer,
  prompt: string,
  history: readonly HistoryMessage[] = [],
): Promise<Finding[]> {
  const system = history.filter(({ role }) => role === 'system').at(-1);
  const ofPrompt = demandingSentences(prompt);
  const ofSystem = system ? demandingSentences(system.content) : [];
  const findings: Finding[] = [];
  for (const check of [checkJson, checkItems, checkLength, checkLanguage]) {
    const finding = (await check(ofPrompt, answer)) ?? (system && (await check(ofSystem, answer)));
    if (finding) findings.push(finding);
  }
  return findings;
}
