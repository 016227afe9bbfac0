import type { HistoryMessage } from '../context.ts';
import type { Finding, ParsedAnswer } from '../heuristics/heuristic.ts';

type CheckDemand = (
  sentences: string[],
  answer: ParsedAnswer,
) => Finding | undefined | Promise<Finding | undefined>;

const NUMBER = String.raw`(?:\d|\b(?:single|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand)|teen|ty\b|[一二两兩三四五六七八九十百千万萬])`;

/** A check's patterns take milliseconds to compile, which a hook would feel. So it is loaded only for a prompt with its cue. */
const DEMANDS: { cue: RegExp; load: () => Promise<CheckDemand> }[] = [
  { cue: /json/, load: async () => (await import('./json.ts')).checkJson },
  {
    cue: new RegExp(
      `bullet|(?:list|name|give|provide|suggest|recommend|generate|write|create|brainstorm|identify|share|up with|tell|show|outline|describe|what are|\\btop|[出举舉给給供荐薦写寫成结結]).{0,32}${NUMBER}`,
    ),
    load: async () => (await import('./items.ts')).checkItems,
  },
  {
    cue: new RegExp(`${NUMBER}.{0,20}(?:word|char|sentence|paragraph|[字词詞句段])`),
    load: async () => (await import('./length.ts')).checkLength,
  },
  {
    // The names of languages end in few ways.
    cue: /(?:in|to|using|use)(?: \w{1,11}){0,2} \w{1,9}(?:ish|ese|[aei]an|man|rin|ch|eek|bic|[abdhlst]i|[dg]u|ew|mil|ada|lam)\b|[用以成为為].{1,7}[语語文]/,
    load: async () => (await import('./language.ts')).checkLanguage,
  },
];

/** One finding for each plain demand of the prompt, or of the last system message where the prompt has none of that kind. */
export async function checkDemands(
  answer: ParsedAnswer,
  prompt: string,
  history: readonly HistoryMessage[] = [],
): Promise<Finding[]> {
  const system = history.filter(({ role }) => role === 'system').at(-1)?.content ?? '';
  const text = `${prompt}\n${system}`.toLowerCase();
  const cued = DEMANDS.filter(({ cue }) => cue.test(text));
  if (cued.length === 0) return [];

  const { demandingSentences } = await import('./demanding-sentences.ts');
  const [ofPrompt, ofSystem] = [demandingSentences(prompt), demandingSentences(system)];
  const findings: Finding[] = [];
  for (const { load } of cued) {
    const check = await load();
    const finding = (await check(ofPrompt, answer)) ?? (await check(ofSystem, answer));
    if (finding) findings.push(finding);
  }
  return findings;
}
