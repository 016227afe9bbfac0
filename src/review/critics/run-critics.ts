import type { Check, Issue, Language, TaskType } from '../../decision/decision.ts';
import type { Complete, Usage } from '../../models/completion.ts';
import { type Critic, focusOf } from './critics.ts';

export type { Critic };

export interface CritiqueRequest {
  subject: 'answer' | 'diff';
  prompt: string;
  answer: string;
  language: Language;
  taskType: TaskType;
  reflect: boolean;
  critics: readonly Critic[];
  maxCharacters: number;
  maxOutputTokens: number;
}

export interface Critique {
  checks: Check[];
  issues: Issue[];
  score: number | null;
  gaps: string[];
  hadErrors: boolean;
  usage: Usage;
}

export async function runCritics(
  request: CritiqueRequest,
  call: { complete: Complete; timeoutMs: number; signal?: AbortSignal },
): Promise<Critique> {
  const signal = AbortSignal.timeout(call.timeoutMs);
  const issues: Issue[] = [];
  const checks = await Promise.all(
    request.critics.map(async (critic): Promise<Check> => {
      const check = { name: critic.name, cached: false, durationMs: 0 };
      try {
        const { text } = await call.complete({
          system: `You are the "${critic.name}" critic. Look for ${focusOf(critic)}.`,
          prompt: `${request.prompt}\n\n${request.answer}`,
          maxOutputTokens: request.maxOutputTokens,
          signal,
        });
        const verdict = JSON.parse(text) as { score: number; issues: Issue[] };
        issues.push(...verdict.issues.map((issue) => ({ ...issue, source: critic.name })));
        return { ...check, status: 'pass', score: verdict.score / 100, reason: `Scored ${verdict.score}.` };
      } catch {
        return { ...check, status: 'skip', score: null, reason: 'The model gave no verdict.' };
      }
    }),
  );
  const scores = checks.flatMap(({ score }) => score ?? []);
  return {
    checks,
    issues,
    score: scores.length ? Math.round((100 * scores.reduce((sum, one) => sum + one)) / scores.length) : null,
    gaps: scores.length ? [] : ['Every critic failed.'],
    hadErrors: scores.length < checks.length,
    usage: mostUsage(request),
  };
}

export function mostUsage({ critics, prompt, answer, maxOutputTokens }: CritiqueRequest): Usage {
  return {
    inputTokens: critics.length * Buffer.byteLength(prompt + answer),
    outputTokens: critics.length * maxOutputTokens,
  };
}
