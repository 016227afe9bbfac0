import type { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Completion, CompletionRequest, Usage } from './completion.ts';

export type LanguageModel = ReturnType<ReturnType<typeof createOpenAICompatible>>;
type CallOptions = Parameters<LanguageModel['doGenerate']>[0];
type Result = Awaited<ReturnType<LanguageModel['doGenerate']>>;

/** How the AI SDK, OpenRouter, vLLM and DeepSeek say that a reply stopped because something failed. */
const BROKEN_OFF = ['error', 'interrupted', 'abort', 'insufficient_system_resource'];

/** One exchange. The model is called directly: the SDK's own layer above it retries and prints warnings. */
export async function generate(
  model: LanguageModel,
  { system, prompt, maxOutputTokens, signal }: CompletionRequest,
  options: Partial<CallOptions>,
): Promise<Completion> {
  const result = await model.doGenerate({
    prompt: [
      { role: 'system', content: system },
      { role: 'user', content: [{ type: 'text', text: prompt }] },
    ],
    maxOutputTokens,
    abortSignal: signal,
    ...options,
  });
  const { unified, raw = '' } = result.finishReason;
  const usage = readUsage(result.usage);
  return {
    text: result.content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    isCutOff: unified === 'length',
    ...(unified === 'content-filter' && { isWithheld: true }),
    ...((BROKEN_OFF.includes(unified) || BROKEN_OFF.includes(raw)) && { isBroken: true }),
    // Some servers that count nothing report zeros.
    ...(usage.inputTokens > 0 && usage.outputTokens > 0 && { usage }),
  };
}

/**
 * OpenAI counts reasoning inside `completion_tokens`. xAI and Gemini count it on top, and only `total_tokens`
 * shows the difference. Reasoning that is more than the whole output cannot be inside it either.
 */
function readUsage({ inputTokens: input, outputTokens: output, raw }: Result['usage']): Usage {
  const inputTokens = input.total ?? 0;
  const { total = 0, reasoning = 0 } = output;
  const byTotal = typeof raw?.total_tokens === 'number' ? raw.total_tokens - inputTokens : 0;
  return { inputTokens, outputTokens: Math.max(byTotal, reasoning > total ? total + reasoning : total) };
}
