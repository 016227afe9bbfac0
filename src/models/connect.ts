import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Complete, ModelSettings } from './completion.ts';

export function connect({ provider, baseUrl, name, apiKeyEnv }: ModelSettings): Complete {
  const settings = { name: provider, baseURL: baseUrl ?? '', apiKey: process.env[apiKeyEnv ?? ''] ?? '' };
  const model = (provider === 'anthropic' ? createAnthropic(settings) : createOpenAICompatible(settings))(
    name,
  );
  return async ({ system, prompt, maxOutputTokens, signal }) => {
    const { content, finishReason, usage } = await model.doGenerate({
      prompt: [
        { role: 'system', content: system },
        { role: 'user', content: [{ type: 'text', text: prompt }] },
      ],
      maxOutputTokens,
      abortSignal: signal,
    });
    return {
      text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
      isCutOff: finishReason.unified === 'length',
      usage: { inputTokens: usage.inputTokens.total ?? 0, outputTokens: usage.outputTokens.total ?? 0 },
    };
  };
}
